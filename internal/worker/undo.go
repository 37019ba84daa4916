package worker

import (
	"context"

	"hotelsync/internal/pg"
	"hotelsync/internal/tables"
	"hotelsync/upstream"
)

// history is the source of an undo. It gives each hotel as it stood before the first
// change to undo, and says that it is gone if it was not stored then.
type history struct {
	noCalls
	lease *lease
}

func (h history) Fetch(ctx context.Context, ids []string) ([]upstream.Result, error) {
	l := h.lease
	entries, err := pg.Retry(ctx, l.retry, func() ([]tables.Entry, error) { return tables.History(ctx, l.db.Conn, l.model, ids, l.run.UndoFrom) })
	if err != nil {
		return nil, err
	}
	before := tables.Before(l.model, entries)
	results := make([]upstream.Result, len(ids))
	for i, id := range ids {
		results[i] = upstream.Result{ID: id, Rows: before[id], Gone: before[id] == nil}
	}
	return results, nil
}
