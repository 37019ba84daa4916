package run

import (
	"context"
	"fmt"
	"slices"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/tables"
	"hotelsync/store"
)

// Undoing is what an undo would do.
type Undoing = ledger.Undoing

// PlanUndo counts what an Undo request would touch, and changes nothing. It refuses what Start would.
func (e *Engine) PlanUndo(ctx context.Context, request Request) (Undoing, error) {
	m, err := e.config.bind(ctx, e.db.Conn, Undo)
	if err != nil {
		return Undoing{}, err
	}
	return planUndo(ctx, e.db.Conn, request, m)
}

func planUndo(ctx context.Context, conn pg.Conn, request Request, m *model.Model) (Undoing, error) {
	r, err := ledger.RunByID(ctx, conn, request.UndoRun)
	if err != nil {
		return Undoing{}, fmt.Errorf("run %d: %w", request.UndoRun, err)
	}
	u, err := ledger.PlanUndo(ctx, conn, r.ID, request.IDs, m.Names(m.All()))
	if err != nil {
		return u, err
	}
	if !u.Reaches {
		return u, conflict(r, "history does not reach back to run %d, so nothing was undone: its rows have been pruned, or were not kept (HOTELSYNC_HISTORY)", r.ID)
	}
	retyped, err := tables.RetypedSince(ctx, conn, m, u.From)
	if retyped != "" {
		return u, conflict(r, "history has %s in another type, so nothing was undone; undo a later run, or give the column its old type and sync a hotel with the old model first", retyped)
	}
	return u, err
}

// createUndo also cancels the paused runs that it undoes whole. Resumed, they would take the undone hotels for done.
func (s *steering) createUndo(ctx context.Context, r ledger.Run, request Request, m *model.Model) (int64, error) {
	u, err := planUndo(ctx, s.tx.Conn, request, m)
	if err != nil {
		return 0, err
	}
	if u.Hotels == 0 {
		s.config.Log.Warnf("there is nothing to undo: neither run %d nor a later one changed these hotels", request.UndoRun)
	}
	unfinished, err := ledger.UnfinishedRuns(ctx, s.tx.Conn)
	if err != nil {
		return 0, err
	}
	for _, paused := range unfinished {
		if len(request.IDs) == 0 && (paused.ID == request.UndoRun || slices.Contains(u.Runs, paused.ID)) {
			if err := s.cancel(ctx, paused, "cancelled, to be undone"); err != nil {
				return 0, err
			}
		}
	}
	r.UndoFrom, r.WriteMode = u.From, store.Atomic // a hotel is never left half undone
	id, err := ledger.CreateRun(ctx, s.tx, r)
	if err != nil {
		return 0, err
	}
	return id, ledger.AddUndone(ctx, s.tx, id, u.From, request.IDs, m.Names(m.All()))
}
