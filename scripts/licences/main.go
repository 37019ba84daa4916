// Command licences copies the licence texts of Go, and of each module that is linked into hotelsync, to a folder.
// It is not a shell script, because the image that builds the container needs no shell.
//
//	go run ./scripts/licences [-os linux] [-arch amd64] FOLDER
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

var (
	// legalText matches the names of the files that must ship with a module.
	legalText = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice|patents)`)
	// moduleLicence matches the path of the one that a module must have at its top.
	moduleLicence = regexp.MustCompile(`(?i)^(licen[sc]e|copying)[^/]*$`)
)

func main() {
	log.SetFlags(0)
	goos := flag.String("os", runtime.GOOS, "the binary's GOOS")
	goarch := flag.String("arch", runtime.GOARCH, "the binary's GOARCH")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: licences [-os GOOS] [-arch GOARCH] FOLDER")
	}
	if err := copyAll(*goos, *goarch, flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func copyAll(goos, goarch, to string) error {
	goCommand := func(args ...string) (string, error) {
		cmd := exec.Command("go", args...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w", args[0], err)
		}
		return strings.TrimSpace(string(out)), nil
	}

	goroot, err := goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	if err := copyFile(filepath.Join(goroot, "LICENSE"), filepath.Join(to, "go", "LICENSE")); err != nil {
		return err
	}

	// A module has a line for each of its packages.
	modules, err := goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "hotelsync/cmd/hotelsync")
	if err != nil {
		return err
	}
	copied := map[string]bool{}
	for line := range strings.SplitSeq(modules, "\n") {
		module, dir, _ := strings.Cut(line, " ")
		if copied[module] {
			continue
		}
		copied[module] = true
		if err := copyModule(dir, filepath.Join(to, module)); err != nil {
			return fmt.Errorf("%s: %w", module, err)
		}
	}
	return nil
}

// copyModule looks in all of the module's folders, as its parts may have licences of their own.
func copyModule(dir, to string) error {
	licensed := false
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() || strings.HasSuffix(path, ".go") || !legalText.MatchString(entry.Name()) {
			return nil
		}
		licensed = licensed || moduleLicence.MatchString(path)
		return copyFile(filepath.Join(dir, path), filepath.Join(to, path))
	})
	if err != nil {
		return err
	}
	if !licensed {
		return fmt.Errorf("no licence text in %s; it cannot be shipped without one", dir)
	}
	return nil
}

func copyFile(from, to string) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, text, 0o644)
}
