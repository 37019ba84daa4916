package localpg

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFindPrograms(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	patterns := []string{filepath.Join(root, "*", "bin")}
	install := func(version string, programs ...string) string {
		folder := filepath.Join(root, version, "bin")
		must(t, os.MkdirAll(folder, 0o755))
		for _, program := range programs {
			must(t, os.WriteFile(filepath.Join(folder, program), nil, 0o755))
		}
		return folder
	}
	t.Setenv("PATH", install("18", "initdb", "pg_ctl"))
	if _, err := findPrograms(patterns); !errors.Is(err, ErrNotInstalled) {
		t.Errorf("with only a client: got %v, want ErrNotInstalled", err)
	}

	old := install("9.6", "initdb", "pg_ctl", "postgres")
	newest := install("16", "initdb", "pg_ctl", "postgres")
	if got, err := findPrograms(patterns); got != newest {
		t.Errorf("got %q, %v, want the newest server", got, err)
	}

	t.Setenv("PATH", old)
	if got, err := findPrograms(patterns); got != old {
		t.Errorf("got %q, %v, want the server on PATH", got, err)
	}

	links := t.TempDir()
	must(t, os.Symlink(filepath.Join(old, "postgres"), filepath.Join(links, "postgres")))
	t.Setenv("PATH", links)
	if got, err := findPrograms(patterns); got != old {
		t.Errorf("got %q, %v, want the server that PATH links to", got, err)
	}
}
