package worker

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// refusedError is the removal guard's refusal, which fails the run.
type refusedError struct{ reason string }

func (e *refusedError) Error() string { return e.reason }

// remover removes the hotels that a run found gone, if the removal guard lets it.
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

// removeGone reports false, without an error, if it has reopened the run to ask for those hotels once more.
func (r *remover) removeGone(ctx context.Context) (done bool, err error) {
	var departures guard.Departures
	err = r.db.transact(ctx, func(tx pg.Tx) (err error) {
		if departures, err = ledger.CountDepartures(ctx, tx, r.run, r.model); err != nil {
			return err
		}
		return ledger.SetWarnings(ctx, tx, r.run.ID, ledger.FinishTask, departures.Warnings())
	})
	for _, warning := range departures.Warnings() {
		r.log.Warn(warning.Text)
	}
	for err == nil {
		switch step, reason := guard.Removal(departures); step {
		case guard.Refuse:
			err = r.db.transact(ctx, func(tx pg.Tx) error { return ledger.NoteStop(ctx, tx, r.run.ID, ledger.RemovalGuard) })
			return false, cmp.Or[error](err, &refusedError{reason})
		case guard.AskWitnesses:
			err = r.budget.within(ctx, 0, func(ctx context.Context) (err error) {
				departures.Witnesses, err = r.askWitnesses(ctx)
				return err
			})
			if isSpent(err) {
				return r.leaveGone(ctx, departures, err)
			}
		case guard.AskAgain:
			calls := int(math.Ceil(float64(departures.Gone) * r.callsPerHotel))
			if err := r.budget.within(ctx, calls, func(context.Context) error { return nil }); isSpent(err) {
				return r.leaveGone(ctx, departures, err)
			}
			r.log.WithField("hotels", departures.ListedYetGone).Warn("listed hotels were said to be gone; asking once more before removing them")
			return false, r.db.transact(ctx, func(tx pg.Tx) error { return ledger.ReopenGoneOnce(ctx, tx, r.run.ID) })
		case guard.Remove:
			err = r.removeAll(ctx)
			return err == nil, err
		}
	}
	return false, err
}

// leaveGone removes nothing, as the guard needs calls that the budget lacks. The hotels are asked for again on another night.
func (r *remover) leaveGone(ctx context.Context, departures guard.Departures, spent error) (done bool, err error) {
	warning := fmt.Sprintf("no hotel was removed, as %v and the removal guard could not make sure", spent)
	r.log.Warn(warning)
	err = r.db.transact(ctx, func(tx pg.Tx) error {
		return ledger.SetWarnings(ctx, tx, r.run.ID, ledger.FinishTask, append(departures.Warnings(), cause.Notice{Text: warning}))
	})
	return err == nil, err
}

func (r *remover) askWitnesses(ctx context.Context) (guard.Witnesses, error) {
	defer r.meter.during(&r.meter.calling)()
	healthy, err := pg.Retry(ctx, r.db.retry, func() ([]string, error) { return ledger.HealthyHotels(ctx, r.db.Conn, r.model) })
	if err != nil {
		return guard.NotAsked, fmt.Errorf("look up healthy hotels for the removal guard: %w", err)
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
