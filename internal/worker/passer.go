package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/upstream"
)

// maxLinesReported bounds the bad lines that a pass names one by one.
const maxLinesReported = 10

// sourceError means that pages or a file cannot be read to their end, which fails the run.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

// passer feeds the hotels of a pass over pages or a file into the pipeline, as they are read.
type passer struct {
	profile *upstream.Profile
	lease   *lease
	source  Source
	meter   *meter
	feeder  *feeder
	tuner   *tuner
}

// passTry is one try at a pass.
type passTry struct {
	*passer
	partition *partition
	arrival   ledger.Arrival // the last
	taken     int
	hasHotels bool
	end       ledger.PassEnd
	feedErr   error // what the pipeline or the ledger said, as against the source
}

func (p *passer) work(ctx context.Context, task ledger.Task, pass ledger.Pass) error {
	l := p.lease
	if err := l.transact(ctx, func(tx pg.Tx) error { return ledger.RestartPass(ctx, tx, l.run, task.Number) }); err != nil {
		return err
	}
	t := &passTry{passer: p, partition: &partition{number: task.Number, translates: pass.Language != ""}}
	t.arrival = ledger.Arrival{Partition: task.Number, Language: pass.Language}
	err := t.read(ctx, pass)
	if failure := t.partition.wait(); failure != nil {
		return failure
	}
	_, halted := errors.AsType[*upstream.Halt](err)
	switch {
	case err == nil:
	case halted || t.feedErr != nil || ctx.Err() != nil || errors.Is(err, upstream.ErrReplaced):
		return err
	case pass.Language == "":
		return sourceError{fmt.Errorf("the supplier's hotels could not be read to their end, so nothing was removed: %w", err)}
	default:
		t.end.Failed = true
		t.warn(fmt.Sprintf("the translations in %s could not be read to their end, and the rest stay as they were: %v", pass.Language, err))
	}
	return l.transact(ctx, func(tx pg.Tx) error { return ledger.ClosePass(ctx, tx, task, t.end) })
}

func (t *passTry) read(ctx context.Context, pass ledger.Pass) error {
	defer t.meter.during(&t.meter.calling)()
	ending, err := t.source.Read(ctx, upstream.Pass{Value: pass.Value, Language: pass.Language, File: t.lease.run.File}, func(portion upstream.Portion) error {
		t.feedErr = t.take(ctx, portion)
		return t.feedErr
	})
	shortfall := ending.Shortfall
	if !t.profile.HasCalls() { // a call would confirm each absence
		t.end.Doubt = ledger.Doubt{Reason: ending.Doubt, FileVersion: ending.FileVersion}
	}
	if t.end.Nameless > maxLinesReported {
		t.warn(fmt.Sprintf("%d entries in all have no readable id", t.end.Nameless))
	}
	if err == nil && !t.hasHotels && !t.lease.run.FromListing { // the removal guard sees that only of a whole catalogue
		shortfall = cmp.Or(shortfall, "the source holds no hotels")
	}
	if shortfall != "" {
		t.warn(shortfall)
	}
	if t.end.Incomplete = shortfall != "" || t.end.Nameless > 0; t.end.Incomplete && pass.Language == "" {
		t.warn("hotels may be missing from the source, so none is removed for being absent from it")
	}
	return err
}

func (t *passTry) warn(warning string) {
	t.lease.log.Warn(warning)
	t.end.Warnings = append(t.end.Warnings, warning)
}

func (t *passTry) take(ctx context.Context, portion upstream.Portion) error {
	t.meter.transactions.Add(1)
	for _, problem := range portion.Unidentified {
		if t.end.Nameless++; t.end.Nameless <= maxLinesReported {
			t.warn(problem)
		}
	}
	l, a := t.lease, &t.arrival
	t.hasHotels = t.hasHotels || len(portion.Results) > 0
	a.Chunk, a.IDs = a.Chunk+1, a.IDs[:0]
	first := make(map[string]upstream.Result, len(portion.Results))
	for _, result := range slices.Backward(portion.Results) {
		first[result.ID], a.IDs = result, append(a.IDs, result.ID)
	}
	if a.Expected = t.taken + len(a.IDs); l.run.FromListing {
		a.Expected = max(a.Expected, portion.Expected)
	}
	var hotels []ledger.Hotel
	err := l.transact(ctx, func(tx pg.Tx) (err error) {
		hotels, err = ledger.Arrive(ctx, tx, l.run, *a)
		return err
	})
	if err != nil {
		return err
	}
	t.taken += len(hotels)
	for some := range slices.Chunk(hotels, t.tuner.largestGroup()) {
		g := group{partition: t.partition, hotels: some}
		for _, h := range some {
			g.results = append(g.results, first[h.ID])
		}
		if err := t.feeder.send(ctx, g); err != nil {
			return err
		}
	}
	return nil
}
