package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
	"hotelsync/upstream"
)

const suppliersLimitMB, suppliersLimitConnections = 512, 40

var supplierNames = []string{"first", "second", "third", "fourth", "fifth"}

// suppliers has one process load five suppliers at once. All five take the same route, so that their peaks coincide.
func (b *bench) suppliers(ctx context.Context) error {
	reference, err := upstream.Source("reference")
	if err != nil {
		return err
	}
	var rows [][]string
	for _, route := range []struct {
		name    string
		profile []byte
	}{
		{"by id", reference},
		{"pages of 1,000", simulator.PagesProfile(reference, simulator.BulkOnly, 1000)},
		{"zstd file", simulator.FileProfile(reference, simulator.BulkOnly, "zstd")},
	} {
		for _, catalogue := range []simulator.Options{
			{Hotels: b.supplierHotels, Shape: simulator.ShapeUsual},
			{Hotels: max(b.supplierHotels/5, 1), Shape: simulator.ShapeHeavy},
		} {
			var seconds, megabytes, connections []float64
			for range b.repeat {
				used, peak, err := b.loadSuppliers(ctx, route.profile, catalogue)
				if err != nil {
					return fmt.Errorf("%s, %s hotels: %w", route.name, catalogue.Shape, err)
				}
				log.Printf("five suppliers, %s, %s hotels: %.1f s, %.0f MB, %d connections", route.name, catalogue.Shape, used.seconds, used.peakMB, peak)
				seconds, megabytes, connections = append(seconds, used.seconds), append(megabytes, used.peakMB), append(connections, float64(peak))
			}
			rows = append(rows, []string{
				route.name, catalogue.Shape, strconv.Itoa(catalogue.Hotels), fixed(median(seconds), 1), fixed(median(megabytes), 0), fixed(median(connections), 0),
			})
			what := fmt.Sprintf("five suppliers, %s, %s hotels: ", route.name, catalogue.Shape)
			b.wantAtMost(what+"peak memory", median(megabytes), suppliersLimitMB, " MB")
			b.wantAtMost(what+"peak connections", median(connections), suppliersLimitConnections, "")
		}
	}
	printTable("First load of five suppliers in one process", []string{"Route", "Shape", "Hotels each", "Seconds", "Peak MB", "Peak connections"}, rows)
	return nil
}

// loadSuppliers syncs five simulators into an empty database, and checks the rows of each.
func (b *bench) loadSuppliers(ctx context.Context, profile []byte, catalogue simulator.Options) (used usage, connections int, err error) {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return used, 0, err
	}
	defer os.RemoveAll(folder)
	profileFile := filepath.Join(folder, "profile.yaml")
	if err := os.WriteFile(profileFile, profile, 0o600); err != nil {
		return used, 0, err
	}
	const database = "suppliers"
	databaseURL, err := b.server.CreateDatabase(ctx, database)
	if err != nil {
		return used, 0, err
	}
	defer func() { err = errors.Join(err, b.server.DropDatabase(context.WithoutCancel(ctx), database)) }()

	settings := slices.Concat(b.settings, []string{
		"HOTELSYNC_DATABASE_URL=" + databaseURL, "HOTELSYNC_RATE=0", "HOTELSYNC_SUPPLIERS=" + strings.Join(supplierNames, ","),
	})
	sims := make([]*simulator.Simulator, len(supplierNames))
	for i, name := range supplierNames {
		if sims[i], err = newSimulator(catalogue); err != nil {
			return used, 0, err
		}
		sims[i].Update(func(o *simulator.Options) { o.Seed = uint64(i + 1) })
		supplier := httptest.NewServer(sims[i])
		defer supplier.Close()
		own := "HOTELSYNC_" + strings.ToUpper(name)
		settings = append(settings, own+"_SUPPLIER="+profileFile, own+"_UPSTREAM_URL="+supplier.URL, own+"_API_KEY="+apiKey)
	}

	forgetOwnPeak()
	connections, err = peakConnections(ctx, databaseURL, func() (err error) {
		used, err = hotelsync.sync(ctx, b.binary, settings, 1)
		return err
	})
	if err != nil {
		return used, 0, err
	}
	for i, name := range supplierNames {
		if err := simcheck.Compare(ctx, databaseURL, name, sims[i]); err != nil {
			return used, 0, fmt.Errorf("the %s supplier has wrong rows: %w", name, err)
		}
	}
	return used, connections, nil
}

// forgetOwnPeak keeps what earlier simulators took out of the next child's peak, which Linux starts at its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // only Linux has it, or needs it
}

// peakConnections counts the database's other clients every 50 ms while work goes on.
func peakConnections(ctx context.Context, databaseURL string, work func() error) (peak int, err error) {
	conn, err := pgx.Connect(ctx, databaseURL)
	if err != nil {
		return 0, err
	}
	defer conn.Close(ctx)
	var working errgroup.Group
	done := make(chan struct{})
	working.Go(func() error {
		defer close(done)
		return work()
	})
	for err == nil {
		select {
		case <-done:
			return peak, working.Wait()
		case <-time.After(50 * time.Millisecond):
		}
		var open int
		err = conn.QueryRow(ctx, `
			SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`).Scan(&open)
		peak = max(peak, open)
	}
	return peak, errors.Join(err, working.Wait())
}
