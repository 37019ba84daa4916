// Package held keeps the hotels whose new rows are not live yet, and the findings that hold them.
//
// A hotel that shows a sign waits (wait.go). Its run's verdict makes it part of a finding, or leaves it free
// to be written (verdict.go). A hotel has only its latest rows here: a run that sees it again replaces or
// forgets them before it writes, so older rows can never be put over newer. A finding ends with its last hotel.
package held

import (
	"context"

	"github.com/jackc/pgx/v5"

	"hotelsync/hotel"
	"hotelsync/internal/guard"
	"hotelsync/internal/history"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Among returns, for those of the hotels that wait or are held, the run whose rows those are.
func Among(ctx context.Context, conn pg.Conn, ids []string) (runs map[string]int64, err error) {
	err = conn.QueryRow(ctx, `SELECT coalesce(json_object_agg(hotel_id, run_id), '{}') FROM {sync}.held WHERE hotel_id = ANY($1)`, ids).Scan(&runs)
	return runs, err
}

// Seen is what a run has made of a hotel's record.
type Seen struct {
	Record *hotel.Record
	Hits   []guard.Hit
	Waits  bool
}

// replaced is true of the rows for the hotels $1 in the languages $2. The first language stands for the whole hotel.
const replaced = `hotel_id = ANY($1) AND EXISTS (SELECT FROM unnest($1::text[], $2::text[]) AS seen (id, code) WHERE id = hotel_id AND code IN ('', language))`

func keysOf(hotels []Seen) (ids, languages []string) {
	for _, h := range hotels {
		ids, languages = append(ids, h.Record.ID), append(languages, h.Record.FurtherLanguage)
	}
	return ids, languages
}

// NoteSigns keeps the hotels' signs, in the place of those that an earlier try of the run found.
func NoteSigns(ctx context.Context, tx pg.Tx, runID int64, hotels []Seen) error {
	ids, languages := keysOf(hotels)
	if err := tx.Exec(ctx, `DELETE FROM {sync}.signs WHERE run_id = $3 AND `+replaced, ids, languages, runID); err != nil {
		return err
	}
	var signs [][]any
	for i, h := range hotels {
		for _, hit := range h.Hits {
			signs = append(signs, []any{runID, ids[i], languages[i], hit.Key(), hit.Old, hit.New, hit.Slight})
		}
	}
	return copyInto(ctx, tx, "signs", []string{"run_id", "hotel_id", "language", "sign", "old", "new", "slight"}, signs)
}

// Note is NoteSigns for a run that writes. It forgets the hotels' kept rows, and keeps the records of those that wait.
func Note(ctx context.Context, tx pg.Tx, runID int64, m *model.Model, hotels []Seen) error {
	if err := NoteSigns(ctx, tx, runID, hotels); err != nil {
		return err
	}
	ids, languages := keysOf(hotels)
	if err := tx.Exec(ctx, `DELETE FROM {sync}.held WHERE `+replaced, ids, languages); err != nil {
		return err
	}
	modelID, err := history.NewLog(runID, m, false).NoteModel(ctx, tx)
	if err != nil {
		return err
	}
	var records [][]any
	layout := history.Layout(m)
	for i, h := range hotels {
		if h.Waits {
			encoded := h.Record.Encode(m.All())
			records = append(records, []any{ids[i], languages[i], runID, modelID, layout, len(encoded), history.Compress(encoded)})
		}
	}
	return copyInto(ctx, tx, "held", []string{"hotel_id", "language", "run_id", "model", "layout", "size", "record"}, records)
}

func copyInto(ctx context.Context, tx pg.Tx, table string, columns []string, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	_, err := tx.Raw.CopyFrom(ctx, pgx.Identifier{tx.SyncSchema(), table}, columns, pgx.CopyFromRows(rows))
	return err
}

// NoteGone has a run's gone hotels wait for their removal. Gone and stored are queries for ids, and may use @run.
func NoteGone(ctx context.Context, tx pg.Tx, runID int64, m *model.Model, gone, stored string) error {
	modelID, err := history.NewLog(runID, m, false).NoteModel(ctx, tx)
	if err != nil {
		return err
	}
	arguments := pgx.NamedArgs{"run": runID, "model": modelID, "sign": guard.Departure.Key()}
	err = tx.Exec(ctx, `
		WITH signs AS (DELETE FROM {sync}.signs WHERE run_id = @run AND sign = @sign)
		DELETE FROM {sync}.held WHERE hotel_id IN (`+gone+`)`, arguments)
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `
		WITH leaving AS (SELECT * FROM (`+gone+`) AS gone (id) INTERSECT SELECT * FROM (`+stored+`) AS stored),
		signs AS (INSERT INTO {sync}.signs SELECT @run, id, '', @sign, '', '' FROM leaving)
		INSERT INTO {sync}.held SELECT id, '', @run, @model, '', 0, NULL FROM leaving`, arguments)
}

// Forget drops what is kept of hotels that have been written or removed.
func Forget(ctx context.Context, tx pg.Tx, ids []string) error {
	return tx.Exec(ctx, `DELETE FROM {sync}.held WHERE hotel_id = ANY($1)`, ids)
}

// ForgetAccepted is Forget, and also keeps a paused run from judging the hotels again.
func ForgetAccepted(ctx context.Context, tx pg.Tx, ids []string) error {
	if err := tx.Exec(ctx, `DELETE FROM {sync}.signs WHERE hotel_id = ANY($1)`, ids); err != nil {
		return err
	}
	return Forget(ctx, tx, ids)
}

// ForgetWhere drops a run's signs and waiting rows for which a condition on hotel_id and language holds. It may use @run.
func ForgetWhere(ctx context.Context, tx pg.Tx, runID int64, condition string, arguments pgx.NamedArgs) error {
	arguments["run"] = runID
	return tx.Exec(ctx, `
		WITH signs AS (DELETE FROM {sync}.signs WHERE run_id = @run AND (`+condition+`))
		DELETE FROM {sync}.held WHERE run_id = @run AND (`+condition+`)`, arguments)
}

// ForgetUnknown drops what earlier runs hold of hotels that a query, which may use @run, does not select.
func ForgetUnknown(ctx context.Context, tx pg.Tx, runID int64, known string) error {
	return tx.Exec(ctx, `
		DELETE FROM {sync}.held WHERE EXISTS (TABLE {sync}.holds) AND hotel_id IN (
			SELECT hotel_id FROM {sync}.held WHERE run_id <> @run EXCEPT `+known+`)`, pgx.NamedArgs{"run": runID})
}
