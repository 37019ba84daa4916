package baseline_test

import (
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"hotelsync/bench/baseline"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestDesignsLeaveTheSimulatorsRows(t *testing.T) {
	const hotels = 230 // a full batch and a short one
	for name, nights := range map[string]int{baseline.CopyFloor: 1, baseline.PerHotel: 2, baseline.Batched: 2, baseline.PlainCopy: 2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sim := simulator.New(simulator.Options{Hotels: hotels, ChurnPercent: 20, APIKey: "key"})
			// Most hotels are there only to fill the batch, so they can be small.
			for number := 21; number <= hotels; number++ {
				sim.Edit(func(h *simulator.Hotel) { h.Descriptions, h.Policies, h.Amenities, h.Images = nil, nil, nil, nil }, simulator.ID(number))
			}
			supplier := httptest.NewServer(sim)
			defer supplier.Close()
			url := pgtest.URL(t)
			pool, err := baseline.Connect(t.Context(), url)
			if err != nil {
				t.Fatal(err)
			}
			defer pool.Close()
			if err := store.Migrate(t.Context(), pool, "public"); err != nil {
				t.Fatal(err)
			}

			for night := 1; night <= nights; night++ {
				sim.Update(func(o *simulator.Options) { o.Night = night })
				if _, err := baseline.Designs[name](t.Context(), baseline.NewSupplier(supplier.URL, "key"), pool); err != nil {
					t.Fatal(err)
				}
				if err := simcheck.Compare(t.Context(), url, "public", sim); err != nil {
					t.Fatalf("night %d: %v", night, err)
				}
			}
			if got := sim.Stats().HotelCalls; got != 2*hotels*nights {
				t.Errorf("made %d calls, want %d", got, 2*hotels*nights)
			}
		})
	}
}

func TestLoadersLeaveTheSimulatorsRows(t *testing.T) {
	for name, nights := range map[string]int{baseline.FileFloor: 1, baseline.PlainLoader: 2, baseline.DuckDB: 2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath("duckdb"); err != nil && name == baseline.DuckDB {
				t.Skip(err)
			}
			sim := simulator.New(simulator.Options{Hotels: 30, ChurnPercent: 20})
			file := baseline.File(filepath.Join(t.TempDir(), "it's.jsonl.zst"))
			url := pgtest.URL(t)
			pool, err := baseline.Connect(t.Context(), url)
			if err != nil {
				t.Fatal(err)
			}
			defer pool.Close()
			if err := store.Migrate(t.Context(), pool, "public"); err != nil {
				t.Fatal(err)
			}

			for night := 1; night <= nights; night++ {
				sim.Update(func(o *simulator.Options) { o.Night = night })
				if err := file.Write(func(w io.Writer) error { return sim.WriteDump(w, "") }); err != nil {
					t.Fatal(err)
				}
				if _, err := baseline.Loaders[name](t.Context(), file, pool); err != nil {
					t.Fatal(err)
				}
				if err := simcheck.Compare(t.Context(), url, "public", sim); err != nil {
					t.Fatalf("night %d: %v", night, err)
				}
			}
		})
	}
}
