package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simulator"
)

//go:embed catalogue.yaml
var overlappingProfile []byte

var overlapping = supplierNames[:3]

// The schemas of the catalogue that lives through the nights, and of the one that it is compared with.
const nightlySchema, afreshSchema = "nightly", "afresh"

var catalogueTables = []string{nightlySchema + ".properties", nightlySchema + ".property_hotels", nightlySchema + ".candidates"}

// overlap is three overlapping simulators, and a database for them and their catalogue.
type overlap struct {
	binary   string
	settings []string
	sims     []*simulator.Simulator
	conn     *pgx.Conn
}

// matchOutcome is how the catalogue stands after the night with changes.
type matchOutcome struct {
	catalogue.Summary
	isCompared              bool // with matching afresh
	keptLinks, unlikeAfresh int
}

func (b *bench) withOverlap(ctx context.Context, each simulator.Options, nights func(*overlap) error) (err error) {
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	profileFile := filepath.Join(folder, "profile.yaml")
	if err := os.WriteFile(profileFile, overlappingProfile, 0o600); err != nil {
		return err
	}
	const database = "overlap"
	databaseURL, err := b.server.CreateDatabase(ctx, database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.server.DropDatabase(context.WithoutCancel(ctx), database)) }()
	o := &overlap{binary: b.binary, settings: slices.Concat(b.settings, []string{
		"HOTELSYNC_DATABASE_URL=" + databaseURL, "HOTELSYNC_RATE=0", "HOTELSYNC_SUPPLIERS=" + strings.Join(overlapping, ","),
		"HOTELSYNC_CATALOGUE=", // so that sync does not match
	})}
	if o.conn, err = pgx.Connect(ctx, databaseURL); err != nil {
		return err
	}
	defer o.conn.Close(ctx)

	each.Shape, each.AddPerNight, each.DropPerNight = simulator.ShapeBare, each.Hotels/1000, each.Hotels/1000
	for i, name := range overlapping {
		each.Supplier = i + 1
		sim, err := newSimulator(each)
		if err != nil {
			return err
		}
		supplier := httptest.NewServer(sim)
		defer supplier.Close()
		own := "HOTELSYNC_" + strings.ToUpper(name)
		o.settings = append(o.settings, own+"_SUPPLIER="+profileFile, own+"_UPSTREAM_URL="+supplier.URL, own+"_API_KEY="+apiKey)
		o.sims = append(o.sims, sim)
	}
	return nights(o)
}

// measure adds one run of each match to the case.
func (o *overlap) measure(ctx context.Context, c *matchCase) error {
	var last catalogue.Summary
	for run, name := range matchNames {
		if run != matchAfterNothing {
			if err := o.sync(ctx, run+1); err != nil {
				return err
			}
		}
		r, summary, err := o.timeMatch(ctx, run)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		log.Printf("%s, %s: %.1f s, %.0f MB, %+v", c, name, r.seconds, r.peakMB, summary)
		c.runs[run] = append(c.runs[run], r)
		if stored := len(o.sims) * c.hotels; summary.Hotels != stored || summary.Linked == 0 {
			return fmt.Errorf("%s has linked %d of %d hotels, and the suppliers have %d", name, summary.Linked, summary.Hotels, stored)
		}
		if run == matchAfterNothing && (r.rowsWritten > 0 || summary.Candidates != last.Candidates) {
			return fmt.Errorf("a match with nothing changed wrote %.0f rows, and made %d candidates of %d", r.rowsWritten, summary.Candidates, last.Candidates)
		}
		if run == firstMatch {
			if _, err := o.conn.Exec(ctx, rememberSQL); err != nil {
				return err
			}
		}
		last = summary
	}
	c.outcome.Summary = last
	return nil
}

func (o *overlap) matchAfresh(ctx context.Context, c *matchCase) error {
	used, _, err := o.match(ctx, afreshSchema)
	if err != nil {
		return err
	}
	log.Printf("%s, afresh: %.1f s, %.0f MB", c, used.seconds, used.peakMB)
	c.outcome.keptLinks, c.outcome.unlikeAfresh, err = compareWithAfresh(ctx, o.conn)
	c.outcome.isCompared = err == nil
	return err
}

func (o *overlap) sync(ctx context.Context, night int) error {
	for _, sim := range o.sims {
		sim.Update(func(options *simulator.Options) { options.Night = night })
	}
	start := time.Now()
	if _, err := execute(command(ctx, o.binary, o.settings, "sync")); err != nil {
		return err
	}
	err := settle(ctx, o.conn, true)
	log.Printf("synced and settled night %d: %.1f s", night, time.Since(start).Seconds())
	return err
}

func (o *overlap) timeMatch(ctx context.Context, run int) (r result, summary catalogue.Summary, err error) {
	before, err := o.readMeters(ctx)
	if err != nil {
		return r, summary, err
	}
	if r.usage, summary, err = o.match(ctx, nightlySchema); err != nil {
		return r, summary, err
	}
	after, err := o.readMeters(ctx)
	if err != nil {
		return r, summary, err
	}
	r.walMB, r.tablesMB = after.walMB-before.walMB, after.tablesMB
	if run != firstMatch {
		r.growthPercent = 100 * (after.tablesMB/before.tablesMB - 1)
	}
	r.rowsWritten, err = rowsWrittenSince(ctx, o.conn, catalogueTables, before)
	return r, summary, err
}

// readMeters takes the size of all the catalogue's tables, also those that it keeps for itself.
func (o *overlap) readMeters(ctx context.Context) (reading, error) {
	var tables []string
	err := o.conn.QueryRow(ctx, `SELECT array(SELECT schemaname || '.' || tablename FROM pg_tables WHERE starts_with(schemaname, $1))`, nightlySchema).Scan(&tables)
	if err != nil {
		return reading{}, err
	}
	return readMeters(ctx, o.conn, tables)
}

func (o *overlap) match(ctx context.Context, schema string) (used usage, summary catalogue.Summary, err error) {
	forgetOwnPeak()
	used, output, err := measure(command(ctx, o.binary, append(slices.Clone(o.settings), "HOTELSYNC_CATALOGUE="+schema), "match", "--json"))
	if err == nil {
		err = json.Unmarshal(output, &summary)
	}
	return used, summary, err
}
