package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestModuleWithALicenceOnlyForAPartIsRefused(t *testing.T) {
	module := t.TempDir()
	files := fstest.MapFS{"license.go": {}, "NOTICE": {}, "licenses/LICENSE": {}}
	if err := os.CopyFS(module, files); err != nil {
		t.Fatal(err)
	}
	if err := copyModule(module, t.TempDir()); err == nil || !strings.Contains(err.Error(), "no licence text") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestLicencesOfAModulesPartsAreCopiedToo(t *testing.T) {
	module, to := t.TempDir(), t.TempDir()
	files := fstest.MapFS{"Licence.md": {Data: []byte("whole")}, "part/COPYING": {Data: []byte("part")}}
	if err := os.CopyFS(module, files); err != nil {
		t.Fatal(err)
	}
	if err := copyModule(module, to); err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(to, name))
		if err != nil || string(got) != string(want.Data) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
