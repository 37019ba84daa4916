package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"

	"hotelsync/bench/baseline"
	"hotelsync/internal/demo/simulator"
)

// loaders read JSON Lines unless they name another format.
var loaders = []contender{
	{name: baseline.FileFloor},
	{name: baseline.PlainLoader},
	{name: baseline.DuckDB},
	hotelsync,
	{name: "hotelsync-csv", writeMode: hotelsync.writeMode, dumps: dumps{format: csvFormat}},
	{name: "hotelsync-xml", writeMode: hotelsync.writeMode, dumps: dumps{format: xmlFormat}},
}

func (b *bench) bulk(ctx context.Context) error {
	present := slices.Clone(b.loaders)
	if _, err := exec.LookPath("duckdb"); err != nil {
		log.Printf("DuckDB is left out: %v", err)
		present = slices.DeleteFunc(present, func(c contender) bool { return c.name == baseline.DuckDB })
	}
	results, err := b.loadFiles(ctx, present, b.hotels, []int{1, 2})
	if err == nil {
		b.judgeBulk(results)
	}
	return err
}

// bulkScale is hotelsync's first load and 2% night of the largest catalogue.
func (b *bench) bulkScale(ctx context.Context) error {
	hotels := slices.Max(b.scaleHotels)
	results, err := b.loadFiles(ctx, []contender{hotelsync}, hotels, []int{1, 2})
	if err == nil {
		b.wantAtMost(fmt.Sprintf("file: peak memory, %d hotels", hotels), highestPeakMB(results[hotelsync.name]), usualLimitMB, " MB")
	}
	return err
}

// loadFiles takes the contenders in turn within each repetition, and prints their costs.
func (b *bench) loadFiles(ctx context.Context, contenders []contender, hotels int, nights []int) (map[string][]series, error) {
	results := map[string][]series{}
	for _, c := range contenders {
		results[c.name] = make([]series, min(len(nights), len(c.nights())))
	}
	catalogue := simulator.Options{Hotels: hotels}
	folder, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	written := map[dumps]bool{}
	for _, c := range slices.Repeat(contenders, b.repeat) {
		c.dumps = dumps{folder, cmp.Or(c.dumps.format, jsonLines)}
		if !written[c.dumps] {
			if err := c.dumps.write(catalogue, nights); err != nil {
				return nil, err
			}
			written[c.dumps] = true
		}
		runs := results[c.name]
		err := b.withTrial(ctx, c, catalogue, func(t *trial) error { return t.syncNights(ctx, nights[:len(runs)], runs) })
		if err != nil {
			return nil, err
		}
	}
	printRuns(fmt.Sprintf("%d usual hotels from a zstd file", hotels), contenders, results)
	return results, nil
}

func (b *bench) judgeBulk(results map[string][]series) {
	ours := results[hotelsync.name]
	if ours == nil {
		return
	}
	load, night := ours[firstLoad].median(), ours[changedNight].median()
	for _, rival := range []struct {
		name, title string
		load, night float64
	}{{baseline.PlainLoader, "the plain loader", 1.3, 3}, {baseline.DuckDB, "DuckDB", 1.2, 3}} {
		if theirs := results[rival.name]; theirs != nil {
			b.wantAtLeast("file, first load: speed against "+rival.title, theirs[firstLoad].median().seconds/load.seconds, rival.load, "x")
			b.wantAtLeast("file, 2% night: speed against "+rival.title, theirs[changedNight].median().seconds/night.seconds, rival.night, "x")
		}
	}
	b.wantAtMost("file: peak memory", highestPeakMB(ours), usualLimitMB, " MB")
}
