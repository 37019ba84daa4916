//go:build image

package deploy

import (
	"debug/buildinfo"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestImageKnowsItsVersion(t *testing.T) {
	got := string(output(t, builtImage(t).command(t, nil, "version")))
	if want := os.Getenv("VERSION"); !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestImageDoesNotRunAsRoot(t *testing.T) {
	// Kubernetes can check runAsNonRoot only against a number.
	if user := builtImage(t).User; user != "65532:65532" {
		t.Errorf("the user is %q", user)
	}
}

func TestImageHasTheLicencesOfGoAndOfEveryLinkedModule(t *testing.T) {
	root := builtImage(t).files(t)
	binary, err := buildinfo.ReadFile(filepath.Join(root, "hotelsync"))
	if err != nil {
		t.Fatal(err)
	}
	folders := []string{"go"}
	for _, module := range binary.Deps {
		folders = append(folders, module.Path)
	}
	for _, folder := range folders {
		texts, err := os.ReadDir(filepath.Join(root, "licences", folder))
		if err != nil || len(texts) == 0 {
			t.Errorf("%s has no licence text: %v", folder, err)
		}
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
	var summary strings.Builder
	slow.Stdout, slow.Stderr = &summary, t.Output()
	if err := slow.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = slow.Process.Signal(syscall.SIGTERM) }()
	for deadline := time.Now().Add(time.Minute); sim.Stats().HotelCalls < 60; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the sync never began to fetch")
		}
	}
	if err := image.terminate(slow); err != nil {
		t.Fatal(err)
	}
	if err := slow.Wait(); slow.ProcessState.ExitCode() != 1 {
		t.Fatalf("after SIGTERM: %v, want exit status 1", err)
	}
	// An engine exits 1 for a killed container too, but only a process that saw the signal prints its summary.
	if !strings.Contains(summary.String(), "Run 1") {
		t.Errorf("after SIGTERM it printed %q, want the run's summary", summary.String())
	}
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
