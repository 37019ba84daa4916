// Package e2e tests hotelsync as its users meet it: real processes, a real
// PostgreSQL and the simulator on loopback. What needs no process of its own is
// tested in internal/run.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"hotelsync/internal/testkit/pgtest"
)

var binary string

func TestMain(m *testing.M) { os.Exit(buildAndTest(m)) }

func buildAndTest(m *testing.M) int {
	folder, err := os.MkdirTemp("", "hotelsync-e2e")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(folder)
	binary = filepath.Join(folder, "hotelsync")
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	if output, err := exec.Command("go", "build", fmt.Sprint("-race=", race), "-o", binary, "../cmd/hotelsync").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "go build: %v\n%s", err, output)
		return 1
	}
	return pgtest.Main(m)
}
