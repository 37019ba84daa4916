//go:build image

package deploy

import (
	"bytes"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"hotelsync/internal/pgtest"
	"hotelsync/internal/simcheck"
	"hotelsync/internal/simulator"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestImageKnowsItsVersion(t *testing.T) {
	got := string(output(t, builtImage(t).command(t, nil, "version")))
	if want := os.Getenv("VERSION"); !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDefaultCommandStopsOnSIGTERMAndThenFinishesTheSync(t *testing.T) {
	image := builtImage(t)
	sim := simulator.New(simulator.Options{Hotels: 2000, APIKey: "image-test-key"})
	supplier := httptest.NewServer(sim)
	defer supplier.Close()
	databaseURL := pgtest.URL(t)
	settings := func(rate string) []string {
		return []string{
			"HOTELSYNC_DATABASE_URL=" + databaseURL, "HOTELSYNC_UPSTREAM_URL=" + supplier.URL,
			"HOTELSYNC_API_KEY=image-test-key", "HOTELSYNC_RATE=" + rate,
		}
	}

	slow := image.command(t, settings("20"))
	slow.Stderr = t.Output()
	if err := slow.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = slow.Process.Signal(syscall.SIGTERM) }()
	for deadline := time.Now().Add(time.Minute); sim.Stats().HotelCalls < 60; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the sync never began to fetch")
		}
	}
	if uid := uidOf(t, append(image.Entrypoint, image.Cmd...)); uid == "0" {
		t.Error("the sync runs as root")
	}
	if err := slow.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := slow.Wait(); slow.ProcessState.ExitCode() != 1 {
		t.Fatalf("after SIGTERM: %v, want exit status 1", err)
	}
	// Only a process that saw the signal itself writes what it had fetched and ends its run in order.
	fetchedBefore := sim.Stats().HotelCalls
	sim.ResetStats()

	output(t, image.command(t, settings("0")))
	if err := simcheck.Compare(t.Context(), databaseURL, "public", sim); err != nil {
		t.Error(err)
	}
	if calls := sim.Stats().HotelCalls; calls >= 2*2000 {
		t.Errorf("made %d calls after the %d before SIGTERM: no progress was saved", calls, fetchedBefore)
	}
}

// uidOf finds a container's process among the host's, by its command line.
func uidOf(t *testing.T, args []string) string {
	t.Helper()
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		commandLine, _ := os.ReadFile(filepath.Join(process, "cmdline"))
		if !bytes.Equal(commandLine, []byte(strings.Join(args, "\x00")+"\x00")) {
			continue
		}
		status, _ := os.ReadFile(filepath.Join(process, "status"))
		if match := regexp.MustCompile(`(?m)^Uid:\s+(\d+)`).FindSubmatch(status); match != nil {
			return string(match[1])
		}
	}
	t.Fatalf("no process runs %q", args)
	return ""
}
