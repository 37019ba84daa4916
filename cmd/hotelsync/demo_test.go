package main

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
)

func init() { demoHotels = 300 }

// watcher keeps what is printed, and shows each piece to seen.
type watcher struct {
	all  strings.Builder
	seen func(string)
}

func (w *watcher) Write(p []byte) (int, error) {
	w.seen(string(p))
	return w.all.Write(p)
}

// watchDemo runs the demo until it ends or prints the cue, at which it calls act
// and interrupts. It checks that the demo's temporary folder is left empty.
func watchDemo(t *testing.T, cue string, act func(printed string), args ...string) (string, error) {
	t.Helper()
	// Not t.TempDir, which root's unprivileged PostgreSQL could not enter.
	folder, err := os.MkdirTemp("", "hotelsync-demo-test-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	if err := os.Chmod(folder, 0o711); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", folder)
	// The demo must ignore these. The empty ones make the test undo what it sets.
	onlySettings(t, "DATABASE_URL=not a URL", "SCHEMA=mine", "UPSTREAM_URL=", "API_KEY=", "RATE=", "RETRY_WAIT=", "LOG_FORMAT=", "LOG_LEVEL=", "LISTEN=",
		"SUPPLIERS=", "CATALOGUE=theirs", "NORTH_SUPPLIER=", "NORTH_UPSTREAM_URL=", "NORTH_API_KEY=", "NORTH_SCHEMA=", "SOUTH_SUPPLIER=", "SOUTH_UPSTREAM_URL=", "SOUTH_API_KEY=")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	out := &watcher{seen: func(printed string) {
		if strings.Contains(printed, cue) {
			act(printed)
			interrupt()
		}
	}}
	ended := newApp(nil, out, t.Output()).execute(ctx, args...)
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
	return out.all.String(), ended
}

func TestDemoTellsItsStoryAndKeepsWhatItsSettingsName(t *testing.T) {
	var verified string
	printed, err := watchDemo(t, "Ctrl-C stops everything", func(printed string) {
		var pasted []string
		for _, export := range regexp.MustCompile(`export HOTELSYNC_(\w+)='(.*)'`).FindAllStringSubmatch(printed, -1) {
			pasted = append(pasted, export[1]+"="+export[2])
		}
		onlySettings(t, pasted...)
		verified = invoke(t, exitOK, "verify", "--supplier=north", "H0000001").stdout
	}, "demo", "--keep")
	if err != nil {
		t.Error(err)
	}
	wantText(t, printed, "290 written, 0 unchanged, 10 failed", "HTTP 500", "10 listed: 10 written",
		"6 written, 289 unchanged, 0 failed, 5 removed", "295 held", `take the same value, "TEST"`, "(accept): succeeded", "(undo): succeeded", "Checked: every row",
		"properties for 595 hotels", "linked to ", "Pairs to review: http://127.0.0.1:")
	wantText(t, verified, "(verify): succeeded")
}

func TestInterruptedDemoSaysSo(t *testing.T) {
	for _, cue := range []string{"Starting a private PostgreSQL", "$ hotelsync sync"} {
		t.Run(cue, func(t *testing.T) {
			_, err := watchDemo(t, cue, func(string) {}, "demo")
			if exitCode(err) != exitFailed || err.Error() != "interrupted" {
				t.Errorf("got %v", err)
			}
		})
	}
}
