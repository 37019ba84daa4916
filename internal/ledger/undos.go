package ledger

import (
	"context"

	"hotelsync/internal/pg"
)

// NoteUndo records which run an undo takes back, and whether its hotels are all that have changed since.
func NoteUndo(ctx context.Context, tx pg.Tx, undoID, undoneID int64, hotelIDs []string) error {
	return tx.Exec(ctx, `
		UPDATE {sync}.runs r SET undo_of = $2, undoes_whole = coalesce(cardinality($3::text[]), 0) = 0 OR NOT EXISTS (
			SELECT FROM {sync}.change_log c, unnest(hotel_ids) AS hotel_id WHERE c.id >= undo_from AND hotel_id NOT IN (SELECT unnest($3::text[])))
		WHERE r.id = $1`, undoID, undoneID, hotelIDs)
}

// Undo is a run that has taken back the runs from Of up to itself.
type Undo struct {
	ID, Of int64
	// Whole is false if it was for some hotels only, or has not done all its work.
	Whole bool
}

// Undos are in force, the newest first.
type Undos []Undo

// UndosInForce leaves out the undos that have written nothing, or have themselves been undone.
func UndosInForce(ctx context.Context, conn pg.Conn) (undos Undos, err error) {
	err = pg.Each(conn.Query(ctx, `
		SELECT id, undo_of AS of, undoes_whole AND status = 'succeeded' AS whole FROM {sync}.runs r
		WHERE undo_of IS NOT NULL AND (status = 'succeeded' OR EXISTS (SELECT FROM {sync}.change_log WHERE run_id = r.id)) ORDER BY id DESC`), func(u Undo) error {
		if !undos.Of(u.ID).Whole {
			undos = append(undos, u)
		}
		return nil
	})
	return undos, err
}

// Of returns the undo that took a run back, or the zero value. A whole one comes before one in part.
func (undos Undos) Of(runID int64) (found Undo) {
	for _, u := range undos {
		if u.Of <= runID && runID < u.ID && (found.ID == 0 || u.Whole) {
			found = u
		}
	}
	return found
}
