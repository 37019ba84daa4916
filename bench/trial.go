package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/bench/baseline"
	"hotelsync/bench/recipe"
	"hotelsync/bench/shop"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
)

const (
	apiKey       = "bench-api-key"
	churnPercent = 2
)

// trial is one contender with a simulator and a migrated database of its own, over several nights.
type trial struct {
	contender
	binary      string
	settings    []string
	sim         *simulator.Simulator
	databaseURL string
	conn        *pgx.Conn
	loaded      bool
	refreshes   bool // it need not call for every hotel
}

func newSimulator(catalogue simulator.Options) (*simulator.Simulator, error) {
	catalogue.APIKey, catalogue.ChurnPercent, catalogue.Seed = apiKey, churnPercent, 1
	if err := catalogue.Validate(); err != nil {
		return nil, err
	}
	return simulator.New(catalogue), nil
}

// withTrial runs nights against a catalogue, with no rate ceiling, and cleans up.
func (b *bench) withTrial(ctx context.Context, c contender, catalogue simulator.Options, nights func(*trial) error) (err error) {
	t := &trial{contender: c, binary: b.binary}
	if t.sim, err = newSimulator(catalogue); err != nil {
		return err
	}
	if c.readsFile() && c.dumps.format.trims {
		trimDescriptions(t.sim)
	}
	supplier := httptest.NewServer(t.sim)
	defer supplier.Close()

	const database = "trial"
	if t.databaseURL, err = b.server.CreateDatabase(ctx, database); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.server.DropDatabase(context.WithoutCancel(ctx), database)) }()
	if t.conn, err = pgx.Connect(ctx, t.databaseURL); err != nil {
		return err
	}
	defer t.conn.Close(ctx)

	t.settings = slices.Concat(b.settings, []string{
		"HOTELSYNC_DATABASE_URL=" + t.databaseURL, "HOTELSYNC_UPSTREAM_URL=" + supplier.URL,
		"HOTELSYNC_API_KEY=" + apiKey, "HOTELSYNC_RATE=0",
	})
	if c.readsFile() && c.writeMode != "" {
		t.settings = append(t.settings, "HOTELSYNC_SUPPLIER="+c.dumps.profile())
	}
	if c.shopProfile != "" {
		t.settings = append(t.settings, "HOTELSYNC_SUPPLIER="+c.shopProfile)
		if err := shop.Create(ctx, t.conn); err != nil {
			return err
		}
	}
	if c.languages != "" {
		t.settings = append(t.settings, "HOTELSYNC_LANGUAGES="+c.languages)
	}
	if c.recipeProfile != "" {
		t.settings = append(t.settings, "HOTELSYNC_SUPPLIER="+c.recipeProfile)
		if _, err := t.conn.Exec(ctx, c.recipeSQL); err != nil {
			return fmt.Errorf("create the recipe's tables: %w", err)
		}
	}
	if _, err := execute(command(ctx, b.binary, t.settings, "migrate")); err != nil {
		return err
	}
	return nights(t)
}

// result is what one night cost.
type result struct {
	usage
	walMB, tablesMB, growthPercent, rowsWritten float64
	calls, refused                              float64
}

// sync measures one run against the simulator's given night, and checks the rows that it leaves.
func (t *trial) sync(ctx context.Context, night int) (r result, err error) {
	t.sim.Update(func(o *simulator.Options) { o.Night = night })
	t.sim.ResetStats()
	if err := settle(ctx, t.conn, t.loaded); err != nil {
		return r, err
	}
	before, err := readMeters(ctx, t.conn, t.tables())
	if err != nil {
		return r, err
	}
	if r.usage, err = t.contender.sync(ctx, t.binary, t.settings, night); err != nil {
		return r, fmt.Errorf("%s: %w", t.name, err)
	}
	after, err := readMeters(ctx, t.conn, t.tables())
	if err != nil {
		return r, err
	}
	stats, catalogue := t.sim.Stats(), t.sim.Options()
	log.Printf("%s, %d %s hotels, night %d: %.1f s", t.name, catalogue.Hotels, catalogue.Shape, night, r.seconds)

	r.calls, r.refused = float64(stats.ListingCalls+stats.HotelCalls), float64(stats.Refused)
	if !t.readsFile() && !t.refreshes && stats.HotelCalls < 2*catalogue.Hotels {
		return r, fmt.Errorf("%s made only %d calls for %d hotels", t.name, stats.HotelCalls, catalogue.Hotels)
	}
	if t.name == baseline.FetchFloor {
		return r, nil
	}
	r.walMB, r.tablesMB = after.walMB-before.walMB, after.tablesMB
	r.growthPercent = 100 * (after.tablesMB/before.tablesMB - 1)
	if r.rowsWritten, err = rowsWrittenSince(ctx, t.conn, t.tables(), before); err != nil {
		return r, err
	}
	t.loaded = true
	if err := t.checkRows(ctx); err != nil {
		return r, fmt.Errorf("%s left wrong rows: %w", t.name, err)
	}
	return r, nil
}

func (t *trial) checkRows(ctx context.Context) error {
	if t.shopProfile != "" {
		return shop.Check(ctx, t.conn, t.sim)
	}
	if t.recipeProfile != "" {
		if err := recipe.Check(ctx, t.databaseURL); err != nil {
			return err
		}
	}
	return simcheck.Compare(ctx, t.databaseURL, "public", t.sim)
}

// syncNights runs the nights in turn, and adds each one's result to the series in the same place.
func (t *trial) syncNights(ctx context.Context, nights []int, into []series) error {
	for i, night := range nights {
		r, err := t.sync(ctx, night)
		if err != nil {
			return err
		}
		into[i] = append(into[i], r)
	}
	return nil
}
