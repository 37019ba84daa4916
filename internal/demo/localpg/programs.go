package localpg

import (
	"cmp"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// ErrNotInstalled is returned by Start on a machine without PostgreSQL's server programs.
var ErrNotInstalled = errors.New("no PostgreSQL server programs found: install the package " +
	"postgresql (Debian, Ubuntu), postgresql-server (Fedora, RHEL) or postgresql@17 (Homebrew), " +
	"or put the folder that holds initdb and postgres on PATH")

// packageFolders are where packages put the server programs when they keep them off PATH.
// scripts/install.sh looks in the same places.
var packageFolders = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	"/usr/local/pgsql/bin",
}

// findPrograms returns the folder of the server on PATH, or else of the newest that a pattern matches.
func findPrograms(patterns []string) (string, error) {
	var folders []string
	for _, pattern := range patterns {
		matches, err := filepath.Glob(pattern)
		if err != nil {
			return "", err
		}
		folders = append(folders, matches...)
	}
	slices.SortStableFunc(folders, func(a, b string) int { return cmp.Compare(majorVersion(b), majorVersion(a)) })
	if postgres, err := exec.LookPath("postgres"); err == nil {
		// A folder of links may lack some of the programs, such as pg_basebackup.
		if postgres, err = filepath.EvalSymlinks(postgres); err != nil {
			return "", err
		}
		folders = slices.Insert(folders, 0, filepath.Dir(postgres))
	}
	if i := slices.IndexFunc(folders, holdsServer); i >= 0 {
		return folders[i], nil
	}
	return "", ErrNotInstalled
}

// holdsServer tells a server's folder from a client package's, which may have initdb too.
func holdsServer(folder string) bool {
	for _, program := range []string{"initdb", "postgres", "pg_ctl"} {
		if _, err := exec.LookPath(filepath.Join(folder, program)); err != nil {
			return false
		}
	}
	return true
}

var versionInFolder = regexp.MustCompile(`(\d+)[.\d]*/bin$`)

func majorVersion(folder string) int {
	match := versionInFolder.FindStringSubmatch(folder)
	if match == nil {
		return 0
	}
	version, _ := strconv.Atoi(match[1])
	return version
}
