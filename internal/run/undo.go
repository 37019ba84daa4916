package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// PlanUndo counts what an Undo request would touch, and changes nothing. It refuses what Start would.
func (e *Engine) PlanUndo(ctx context.Context, request Request) (history.Preview, error) {
	_, preview, err := planUndo(ctx, e.DB.Conn, request)
	return preview, err
}

func planUndo(ctx context.Context, conn pg.Conn, request Request) (undo history.Undo, preview history.Preview, err error) {
	r, err := ledger.RunByID(ctx, conn, request.UndoRun)
	if err != nil {
		return undo, preview, fmt.Errorf("run %d: %w", request.UndoRun, err)
	}
	from, err := history.FirstChange(ctx, conn, r.ID)
	if err == nil {
		undo, err = history.NewUndo(ctx, conn, from, request.IDs)
	}
	for _, m := range undo.Models {
		if err == nil {
			err = dbschema.CheckOwner(ctx, conn, m)
		}
	}
	if err == nil {
		preview, err = undo.Preview(ctx, conn)
	}
	_, untrusted := errors.AsType[*history.UntrustedError](err)
	if _, unfit := errors.AsType[*dbschema.Error](err); untrusted || unfit {
		err = conflict(r, "nothing of run %d was undone, as %v", r.ID, err)
	}
	return undo, preview, err
}

// createUndo also cancels the paused runs that it undoes whole. Resumed, they would take the undone hotels for done.
func (s *steering) createUndo(ctx context.Context, r ledger.Run, request Request) (int64, error) {
	undo, u, err := planUndo(ctx, s.tx.Conn, request)
	if err != nil {
		return 0, err
	}
	if u.Hotels == 0 {
		s.config.Log.Warnf("there is nothing to undo: neither run %d nor a later one changed these hotels", request.UndoRun)
	} else {
		s.config.Log.Infof("hotels that the undo restores: %d; hotels that it removes: %d", u.Restores, u.Removes)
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
	r.UndoFrom, r.WriteMode = undo.From, store.Atomic // a hotel is never left half undone
	id, err := ledger.CreateRun(ctx, s.tx, r)
	if err != nil {
		return 0, err
	}
	if err := undo.Plan(ctx, s.tx, id); err != nil {
		return 0, err
	}
	if u.Hotels > 0 {
		if err := ledger.NoteUndo(ctx, s.tx, id, request.UndoRun, request.IDs); err != nil {
			return 0, err
		}
	}
	return id, ledger.AddUndoneIDs(ctx, s.tx, id)
}
