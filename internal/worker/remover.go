package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// disbelievedError fails a run whose supplier is not to be believed, if there is no hotel to hold for that.
type disbelievedError struct{ suspicion string }

func (e *disbelievedError) Error() string { return e.suspicion + ", so nothing was removed" }

// remover makes sure of the hotels that a run found gone, and removes those that no finding holds.
type remover struct {
	db            *database
	run           ledger.Run
	model         *model.Model
	log           logrus.FieldLogger
	budget        *budget
	source        Source
	late          *lateFailures
	callsPerHotel float64
	meter         *meter
	tables        *store.Store
}

var errAskingAgain = errors.New("the run has been reopened, to ask for its gone hotels once more")

// makeSure returns what the verdict needs to know. That is nil if the budget lacks the calls: the hotels are then asked for on another night.
func (r *remover) makeSure(ctx context.Context) (*guard.Departures, error) {
	var departures guard.Departures
	err := r.db.transact(ctx, func(tx pg.Tx) (err error) {
		departures, err = ledger.CountDepartures(ctx, tx, r.run, r.model)
		return err
	})
	if err == nil && departures.NextStep() == guard.AskWitnesses {
		err = r.budget.within(ctx, 0, func(ctx context.Context) (err error) {
			departures.Witnesses, err = r.askWitnesses(ctx)
			return err
		})
	}
	if err == nil && departures.NextStep() == guard.AskAgain {
		err = r.askAgain(ctx, departures)
	}
	sure, warnings := &departures, departures.Warnings()
	if isSpent(err) {
		sure, warnings = nil, append(warnings, cause.Notice{Text: fmt.Sprintf("no hotel was removed, as %v and the run could not make sure", err)})
	} else if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		r.log.Warn(warning.Text)
	}
	return sure, r.db.transact(ctx, func(tx pg.Tx) error { return ledger.SetWarnings(ctx, tx, r.run.ID, ledger.FinishTask, warnings) })
}

func (r *remover) askAgain(ctx context.Context, departures guard.Departures) error {
	calls := int(math.Ceil(float64(departures.Gone) * r.callsPerHotel))
	if err := r.budget.within(ctx, calls, func(context.Context) error { return nil }); err != nil {
		return err
	}
	r.log.WithField("hotels", departures.ListedYetGone).Warn("listed hotels were said to be gone; asking once more before removing them")
	return cmp.Or(r.db.transact(ctx, func(tx pg.Tx) error { return ledger.ReopenGoneOnce(ctx, tx, r.run.ID) }), errAskingAgain)
}

func (r *remover) askWitnesses(ctx context.Context) (guard.Witnesses, error) {
	defer r.meter.during(&r.meter.calling)()
	healthy, err := pg.Retry(ctx, r.db.retry, func() ([]string, error) { return ledger.HealthyHotels(ctx, r.db.Conn, r.model) })
	if err != nil {
		return guard.NotAsked, fmt.Errorf("look up healthy hotels before removing any: %w", err)
	}
	if len(healthy) == 0 {
		return guard.NoneStored, nil
	}
	for _, id := range healthy {
		results, err := r.source.Fetch(ctx, []string{id})
		if err != nil {
			return guard.NotAsked, err
		}
		if results[0].Record != nil {
			return guard.OneAnswered, nil
		}
	}
	return guard.NoneAnswered, nil
}

func (r *remover) removeAll(ctx context.Context) error {
	partitions, err := pg.Retry(ctx, r.db.retry, func() ([]int, error) { return ledger.PartitionsWithGone(ctx, r.db.Conn, r.run.ID) })
	if err != nil {
		return err
	}
	var ids []string
	for _, partition := range partitions {
		err := r.db.eachChunk(ctx, r.run.ID, partition, []ledger.Outcome{ledger.Gone, ledger.Extra}, func(hotels []ledger.Hotel) (err error) {
			ids = append(ids, ledger.IDs(hotels)...)
			if len(ids) >= maxBatch {
				ids, err = nil, r.remove(ctx, ids)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return r.remove(ctx, ids)
}

func (r *remover) remove(ctx context.Context, ids []string) error {
	kept, err := pg.Retry(ctx, r.db.retry, func() ([]string, error) { return held.HeldAmong(ctx, r.db.Conn, r.run.ID, ids) })
	if err != nil {
		return err
	}
	slices.Sort(kept)
	ids = slices.DeleteFunc(ids, func(id string) bool {
		_, isHeld := slices.BinarySearch(kept, id)
		return isHeld
	})
	return store.InParts(ids, func(id string) string { return id }, func(part []string) error {
		batch := store.NewRemoval(r.model, part)
		err := r.db.retry.Do(ctx, func() error {
			if err := r.tables.Compare(ctx, batch); err != nil {
				return err
			}
			return r.tables.Write(ctx, batch)
		})
		if err != nil {
			return err
		}
		return r.late.record(ctx, batch.Items, r.run.Swaps())
	})
}
