package worker

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// refusedError is the removal guard's refusal, which fails the run.
type refusedError struct{ reason string }

func (e *refusedError) Error() string { return e.reason }

// remover removes the hotels that a run found gone, if the removal guard lets it.
type remover struct {
	lease  *lease
	budget *budget
	source Source
	meter  *meter
	tables *store.Store
}

// removeGone reports false, without an error, if it has reopened the run to ask for those hotels once more.
func (r *remover) removeGone(ctx context.Context) (done bool, err error) {
	l := r.lease
	var departures guard.Departures
	err = l.transact(ctx, func(tx pg.Tx) (err error) {
		if departures, err = ledger.CountDepartures(ctx, tx, l.run, l.model); err != nil {
			return err
		}
		return ledger.SetWarnings(ctx, tx, l.run.ID, ledger.FinishTask, departures.Warnings())
	})
	for _, warning := range departures.Warnings() {
		l.log.Warn(warning)
	}
	for err == nil {
		switch step, reason := guard.Removal(departures); step {
		case guard.Refuse:
			err = l.transact(ctx, func(tx pg.Tx) error { return ledger.NoteStop(ctx, tx, l.run.ID, ledger.RemovalGuard) })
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
			calls := int(math.Ceil(float64(departures.Gone) * r.source.CallsPerHotel()))
			if err := r.budget.within(ctx, calls, func(context.Context) error { return nil }); isSpent(err) {
				return r.leaveGone(ctx, departures, err)
			}
			l.log.WithField("hotels", departures.ListedYetGone).Warn("listed hotels were said to be gone; asking once more before removing them")
			return false, l.transact(ctx, func(tx pg.Tx) error { return ledger.ReopenGoneOnce(ctx, tx, l.run.ID) })
		case guard.Remove:
			err = r.removeAll(ctx)
			return err == nil, err
		}
	}
	return false, err
}

// leaveGone removes nothing, as the guard needs calls that the budget lacks. The hotels are asked for again on another night.
func (r *remover) leaveGone(ctx context.Context, departures guard.Departures, spent error) (done bool, err error) {
	l, warning := r.lease, fmt.Sprintf("no hotel was removed, as %v and the removal guard could not make sure", spent)
	l.log.Warn(warning)
	err = l.transact(ctx, func(tx pg.Tx) error {
		return ledger.SetWarnings(ctx, tx, l.run.ID, ledger.FinishTask, append(departures.Warnings(), warning))
	})
	return err == nil, err
}

func (r *remover) askWitnesses(ctx context.Context) (guard.Witnesses, error) {
	defer r.meter.during(&r.meter.calling)()
	healthy, err := pg.Retry(ctx, r.lease.retry, func() ([]string, error) { return ledger.HealthyHotels(ctx, r.lease.db.Conn, r.lease.model) })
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
	l := r.lease
	partitions, err := pg.Retry(ctx, l.retry, func() ([]int, error) { return ledger.PartitionsWithGone(ctx, l.db.Conn, l.run.ID) })
	if err != nil {
		return err
	}
	var ids []string
	for _, partition := range partitions {
		err := l.eachChunk(ctx, partition, []ledger.Outcome{ledger.Gone, ledger.Extra}, func(hotels []ledger.Hotel) (err error) {
			if ids = append(ids, ledger.IDs(hotels)...); len(ids) >= maxBatch {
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
		batch := store.NewRemoval(r.lease.model, part)
		err := r.lease.retry.Do(ctx, func() error {
			if err := r.tables.Compare(ctx, batch); err != nil {
				return err
			}
			return r.tables.Write(ctx, batch)
		})
		if err != nil {
			return err
		}
		return compensateLate(ctx, r.lease, batch.Items, r.lease.run.Swaps())
	})
}

// compensateLate keeps the compensation table in step with a batch that was written after its hotels were settled.
func compensateLate(ctx context.Context, l *lease, items []*store.Item, staged bool) error {
	if len(items) == 0 {
		return nil
	}
	verdicts := make([]ledger.Verdict, len(items))
	for i, item := range items {
		verdicts[i] = ledger.Verdict{Hotel: ledger.Hotel{ID: item.Record.ID}, Outcome: ledger.Unchanged, Failures: writeFailures(item)}
		if staged && item.Changed {
			verdicts[i].Outcome = ledger.Written
		}
	}
	logFailures(l.log, verdicts)
	return l.transact(ctx, func(tx pg.Tx) error { return ledger.CompensateLate(ctx, tx, l.run, verdicts) })
}
