//go:build soak

package e2e

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	. "hotelsync/internal/testkit/runtest"
)

// TestSoak tries one seed in every write mode, or each of many seeds in one mode.
func TestSoak(t *testing.T) {
	first, seeds := fromEnvironment(t, "SOAK_SEED", int(time.Now().Unix())), fromEnvironment(t, "SOAK_SEEDS", 1)
	hotels := 3000
	if seeds > 1 {
		hotels = 300
	}
	hotels = fromEnvironment(t, "SOAK_HOTELS", hotels)
	t.Logf("SOAK_SEED=%d SOAK_SEEDS=%d SOAK_HOTELS=%d", first, seeds, hotels)

	var tried, passed, struck atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d of %d seeds passed, with %d mishaps in the middle of a run", passed.Load(), tried.Load(), struck.Load())
	})
	for seed := first; seed < first+seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			tried.Add(1)
			t.Cleanup(func() {
				if !t.Failed() {
					passed.Add(1)
				}
			})
			for i, mode := range Modes {
				if seeds > 1 && i != seed%len(Modes) {
					continue
				}
				t.Run(string(mode), func(t *testing.T) {
					t.Parallel()
					k := newSoak(t, uint64(seed), mode, hotels)
					defer func() { struck.Add(int64(len(k.struck))) }()
					k.endure()
				})
			}
		})
	}
}

func fromEnvironment(t *testing.T, name string, otherwise int) int {
	number, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(otherwise)))
	if err != nil || number < 1 {
		t.Fatalf("%s must be a whole number above 0, not %q", name, os.Getenv(name))
	}
	return number
}

// logsToFile keeps the logs of dozens of processes from burying the reason for a failure.
func logsToFile(t *testing.T) func(args []string, log string) {
	var logs bytes.Buffer
	t.Cleanup(func() {
		if logs.Len() == 0 {
			return
		}
		file, err := os.CreateTemp("", "hotelsync-soak-*.log")
		if err != nil {
			t.Fatal(err)
		}
		_, err = logs.WriteTo(file)
		if err := errors.Join(err, file.Close()); err != nil {
			t.Fatal(err)
		}
		t.Log("the processes' logs are in", file.Name())
	})
	return func(args []string, log string) { fmt.Fprintf(&logs, "log of hotelsync %v:\n%s", args, log) }
}
