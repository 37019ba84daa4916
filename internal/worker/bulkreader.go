package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/due"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/upstream"
)

// maxLinesReported bounds the bad lines that a pass names one by one.
const maxLinesReported = 10

// sourceError means that pages or a file cannot be read to their end, which fails the run.
type sourceError struct{ error }

func (e sourceError) Unwrap() error { return e.error }

// bulkReader feeds the hotels of a pass over pages or a file into the pipeline, as they are read.
type bulkReader struct {
	profile *upstream.Profile
	db      *database
	run     ledger.Run
	model   *model.Model
	log     logrus.FieldLogger
	source  bulkSource
	meter   *meter
	feeder  *feeder
	tuner   *tuner
}

// passTry is one try at a pass.
type passTry struct {
	*bulkReader
	partition *partition
	arrival   ledger.Arrival // the last
	taken     int
	hasHotels bool
	// asOf is when the file was made. AnyNewer says that some hotels are newer, and leftNewer counts those that came.
	asOf      time.Time
	anyNewer  bool
	leftNewer int
	end       ledger.PassEnd
	feedErr   error // what the pipeline or the ledger said, as against the source
}

func (p *bulkReader) work(ctx context.Context, task ledger.Task, pass ledger.Pass) error {
	if err := p.db.transact(ctx, func(tx pg.Tx) error { return ledger.RestartPass(ctx, tx, p.run, task.Number) }); err != nil {
		return err
	}
	t := &passTry{bulkReader: p, partition: &partition{number: task.Number, translates: pass.Language != ""}}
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
	return p.db.transact(ctx, func(tx pg.Tx) error { return ledger.ClosePass(ctx, tx, task, t.end) })
}

func (t *passTry) read(ctx context.Context, pass ledger.Pass) error {
	defer t.meter.during(&t.meter.calling)()
	ending, err := t.source.Read(ctx, upstream.Pass{Value: pass.Value, Language: pass.Language, File: t.run.File}, func(portion upstream.Portion) error {
		t.feedErr = t.take(ctx, portion)
		return t.feedErr
	})
	shortfall := ending.Shortfall
	if !t.profile.HasCalls() { // a call would confirm each absence
		t.end.Doubt = ledger.Doubt{Reason: ending.Doubt, FileVersion: ending.FileVersion}
	}
	if t.end.EntriesWithoutID > maxLinesReported {
		t.warn(fmt.Sprintf("%d entries in all have no readable id", t.end.EntriesWithoutID))
	}
	if err == nil && !t.hasHotels && !t.run.FromListing { // the verdict sees that only of a whole catalogue
		shortfall = cmp.Or(shortfall, "the source holds no hotels")
	}
	if shortfall != "" {
		t.warn(shortfall)
	}
	if t.leftNewer > 0 && pass.Language == "" {
		warning := fmt.Sprintf("%d hotels stay as they are, because they are newer than the file, which counts as made at %s", t.leftNewer, t.asOf.UTC().Format(time.RFC3339))
		if t.run.File != "" {
			warning += "; to load it all the same, touch it"
		}
		t.warn(warning)
	}
	t.end.Incomplete = shortfall != "" || t.end.EntriesWithoutID > 0
	if t.end.Incomplete && pass.Language == "" {
		t.warn("hotels may be missing from the source, so none is removed for being absent from it")
	}
	return err
}

func (t *passTry) warn(warning string) {
	t.log.Warn(warning)
	t.end.Warnings = append(t.end.Warnings, cause.Notice{Text: warning})
}

func (t *passTry) take(ctx context.Context, portion upstream.Portion) error {
	t.meter.transactions.Add(1)
	for _, problem := range portion.Unidentified {
		t.end.EntriesWithoutID++
		if t.end.EntriesWithoutID <= maxLinesReported {
			t.warn(problem)
		}
	}
	a := &t.arrival
	t.hasHotels = t.hasHotels || len(portion.Results) > 0
	a.Chunk, a.IDs = a.Chunk+1, a.IDs[:0]
	first := make(map[string]upstream.Result, len(portion.Results))
	for _, result := range slices.Backward(portion.Results) {
		first[result.ID], a.IDs = result, append(a.IDs, result.ID)
	}
	a.Expected = t.taken + len(a.IDs)
	if t.run.FromListing {
		a.Expected, a.HasTotal = max(a.Expected, portion.Expected), portion.Expected > 0
	}
	hotels, err := t.arrive(ctx, portion.AsOf)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(hotels, t.tuner.largestGroup()) {
		whole := make([]fetched, len(some))
		for i, h := range some {
			whole[i] = fetched{first[h.ID], t.partition, h}
		}
		if err := t.feeder.sendWhole(ctx, t.partition, whole); err != nil {
			return err
		}
	}
	return nil
}

// arrive returns the hotels of the arrival that are to be compared. It settles at once those whose stored rows are newer.
func (t *passTry) arrive(ctx context.Context, asOf time.Time) (hotels []ledger.Hotel, err error) {
	var newer []ledger.Verdict
	err = t.db.transact(ctx, func(tx pg.Tx) (err error) {
		if !asOf.Equal(t.asOf) {
			if t.anyNewer, err = ledger.NoteSourceAge(ctx, tx, t.run, t.model, asOf); err != nil {
				return err
			}
		}
		newer = nil
		if hotels, err = ledger.Arrive(ctx, tx, t.run, t.arrival); err != nil || !t.anyNewer {
			return err
		}
		ids, err := due.NewerAmong(ctx, tx.Conn, ledger.IDs(hotels), asOf)
		if err != nil {
			return err
		}
		slices.Sort(ids)
		hotels = slices.DeleteFunc(hotels, func(h ledger.Hotel) bool {
			_, isNewer := slices.BinarySearch(ids, h.ID)
			if isNewer {
				newer = append(newer, ledger.Verdict{Hotel: h, Outcome: ledger.Newer})
			}
			return isNewer
		})
		if len(newer) == 0 || t.partition.translates {
			return nil
		}
		return ledger.Settle(ctx, tx, t.run, t.partition.number, newer)
	})
	t.asOf, t.taken, t.leftNewer = asOf, t.taken+len(hotels)+len(newer), t.leftNewer+len(newer)
	return hotels, err
}
