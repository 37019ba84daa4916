package worker

import (
	"context"
	"sync/atomic"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// emptyingGuard pauses the run before a batch that would take too many hotels'
// whole lists away. A hotel counts until its list is back, also across a resume:
// each resume would otherwise let another share of the lists go.
type emptyingGuard struct {
	db        *database
	run       ledger.Run
	model     *model.Model
	comparing atomic.Int64 // hotels in this worker's batches, which the ledger does not count yet
}

func (g *emptyingGuard) compare(hotels int) (done func()) {
	g.comparing.Add(int64(hotels))
	return func() { g.comparing.Add(-int64(hotels)) }
}

// listChanges are the hotels of a batch that lose all their rows in a table, and those that have some.
type listChanges struct {
	table            string
	emptying, filled []string
}

func (g *emptyingGuard) changes(batch *store.Batch) (all []listChanges) {
	for _, t := range g.model.Tables {
		c := listChanges{table: t.String()}
		for _, item := range batch.Items {
			switch empty := len(item.Record.Rows[t.Index]) == 0; {
			case (item.Record.Unknown | item.Record.Omitted).Has(t):
			case item.Differs.Has(t) && len(item.Changes[t.Index].New) == 0 && !item.Record.Followers(g.model).Has(t):
				c.emptying = append(c.emptying, item.Record.ID)
			case !empty && g.run.EmptyingStopped:
				c.filled = append(c.filled, item.Record.ID)
			}
		}
		if len(c.emptying)+len(c.filled) > 0 {
			all = append(all, c)
		}
	}
	return all
}

func (g *emptyingGuard) check(ctx context.Context, batch *store.Batch) error {
	changes, run := g.changes(batch), g.run
	if len(changes) == 0 {
		return nil
	}
	var reason string
	err := g.db.fenced(ctx, func(tx pg.Tx) error {
		allowed, compared, err := ledger.HoldEmptied(ctx, tx, run.ID)
		if err != nil || allowed {
			return err
		}
		compared += int(g.comparing.Load())
		for _, c := range changes {
			emptied, err := ledger.CountEmptied(ctx, tx, run.ID, c.table, c.filled, c.emptying)
			if err != nil {
				return err
			}
			if reason = guard.Emptying(c.table, emptied, compared, run.Limits.MaxRemovePercent); reason != "" {
				return ledger.NoteStop(ctx, tx, run.ID, ledger.EmptyingGuard)
			}
			if err := ledger.AddEmptied(ctx, tx, run.ID, c.table, c.emptying); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil && reason != "" {
		return pauseFor(cause.EmptyingGuard, "%s", reason)
	}
	return err
}
