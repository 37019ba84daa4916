package history

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Log records one run's writes under one model, each in the transaction that makes it.
type Log struct {
	runID     int64
	keepsRows bool
	modelID   string
	spec      []byte
}

// NewLog returns a log. Without keepsRows it notes which hotels changed, and not how.
func NewLog(runID int64, m *model.Model, keepsRows bool) Log {
	tables := m.Spec
	tables.AfterWrite = ""          // whoever writes these rows again calls the function of that day
	spec, _ := json.Marshal(tables) // it holds only text
	sum := sha256.Sum256(spec)
	return Log{runID, keepsRows, hex.EncodeToString(sum[:8]), spec}
}

// Write is what a transaction did to one hotel in one table.
type Write struct {
	HotelID        string
	Added, Removed bool
	model.Change
	// Deleted has the user's values of the rows that are gone, by their index among the old.
	Deleted map[int]model.UserValues
}

// needsEntry is false only where the log alone says all there is, so that a first load keeps no copy.
func (w Write) needsEntry() bool { return !w.Added || len(w.Old) > 0 }

// RowCounts are the rows that a write deleted from a table and wrote to it.
type RowCounts struct{ Deleted, Written int }

// entries are rows of history, as an array for each column.
type entries struct {
	ids                 []string
	rows                [][]byte
	sizes               []int
	origins, userValues []*string
}

func (l Log) entriesOf(writes []Write) entries {
	e := entries{ids: []string{}}
	for _, w := range writes {
		if !w.needsEntry() {
			continue
		}
		var rows []byte
		var origins, userValues *string
		if l.keepsRows {
			rows = pack(w.Change)
		}
		if w.Origins != nil {
			origins = new("{" + strings.ReplaceAll(strings.Trim(fmt.Sprint(w.Origins), "[]"), " ", ",") + "}")
		}
		if len(w.Deleted) > 0 {
			encoded, _ := json.Marshal(w.Deleted) // it holds only text
			userValues = new(string(encoded))
		}
		e.ids, e.rows, e.sizes = append(e.ids, w.HotelID), append(e.rows, rows), append(e.sizes, len(w.Old)+len(w.New))
		e.origins, e.userValues = append(e.origins, origins), append(e.userValues, userValues)
	}
	return e
}

const noteModel = `noted AS (INSERT INTO {sync}.models VALUES (@model, @spec) ON CONFLICT DO NOTHING)`

// NoteModel keeps the log's model for Model, and returns its id.
func (l Log) NoteModel(ctx context.Context, tx pg.Tx) (id string, err error) {
	return l.modelID, tx.Exec(ctx, `WITH `+noteModel+` SELECT`, pgx.NamedArgs{"model": l.modelID, "spec": l.spec})
}

func (l Log) arguments(t *model.Table, counts RowCounts) pgx.NamedArgs {
	return pgx.NamedArgs{
		"run": l.runID, "model": l.modelID, "spec": l.spec, "table": t.Name, "layout": layoutOf(t), "deleted": counts.Deleted, "written": counts.Written,
	}
}

// Record logs the added, the removed and the other hotels apart. The first entry has the counts of rows.
func (l Log) Record(ctx context.Context, tx pg.Tx, t *model.Table, writes []Write, counts RowCounts) error {
	for len(writes) > 0 {
		var alike, rest []Write
		var ids []string
		for _, w := range writes {
			if w.Added == writes[0].Added && w.Removed == writes[0].Removed {
				alike, ids = append(alike, w), append(ids, w.HotelID)
			} else {
				rest = append(rest, w)
			}
		}
		e, arguments := l.entriesOf(alike), l.arguments(t, counts)
		maps.Copy(arguments, pgx.NamedArgs{
			"added": alike[0].Added, "removed": alike[0].Removed, "ids": ids, "first_keys": firstKeysOf(t, alike),
			"kept": e.ids, "rows": e.rows, "sizes": e.sizes, "origins": e.origins, "user_values": e.userValues,
		})
		err := tx.Exec(ctx, `
			WITH `+noteModel+`,
			logged AS (
				INSERT INTO {sync}.change_log (run_id, model, table_name, columns, removed, added, rows_deleted, rows_written, hotel_ids, first_keys, kept_ids)
				VALUES (@run, @model, @table, @layout, @removed, @added, @deleted, @written, @ids, @first_keys, CASE WHEN @added THEN @kept::text[] END) RETURNING id)
			INSERT INTO {sync}.history (hotel_id, change_id, rows, size, origins, user_values)
			SELECT hotel_id, id, rows, size, origins::integer[], user_values::jsonb
			FROM logged, unnest(@kept::text[], @rows::bytea[], @sizes::integer[], @origins::text[], @user_values::text[]) AS kept (hotel_id, rows, size, origins, user_values)
			WHERE rows IS NOT NULL`, arguments)
		if err != nil {
			return err
		}
		writes, counts = rest, RowCounts{}
	}
	return nil
}

// Stage keeps what a swap run's switch will replace, until RecordSwitch.
func (l Log) Stage(ctx context.Context, tx pg.Tx, t *model.Table, writes []Write) error {
	if err := stageKeys(ctx, tx, t, writes); err != nil {
		return err
	}
	e := l.entriesOf(writes)
	if len(e.ids) == 0 {
		return nil
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.staged_history (hotel_id, table_name, rows, size, origins)
		SELECT id, $1, rows, size, origins::integer[] FROM unnest($2::text[], $3::bytea[], $4::integer[], $5::text[]) AS kept (id, rows, size, origins)
		ON CONFLICT (hotel_id, table_name) DO UPDATE SET rows = excluded.rows, size = excluded.size, origins = excluded.origins`,
		t.Name, e.ids, e.rows, e.sizes, e.origins)
}

// RecordSwitch logs a table's staged hotels, 1,000 to an entry. The first has the counts for the whole table.
func (l Log) RecordSwitch(ctx context.Context, tx pg.Tx, t *model.Table, counts RowCounts) error {
	arguments := l.arguments(t, counts)
	arguments["bit"] = int64(t.Set())
	return tx.Exec(ctx, `
		WITH `+noteModel+`,
		keyed AS (
			SELECT DISTINCT ON (hotel_id) hotel_id, keys FROM {sync}.staged_keys, unnest(hotel_ids, first_keys) AS one (hotel_id, keys)
			WHERE table_name = @table ORDER BY hotel_id, id DESC),
		switched AS (
			SELECT s.hotel_id, removed, added, keys, h.hotel_id IS NOT NULL AS needs_entry, row_number() OVER () AS n
			FROM {sync}.staged s LEFT JOIN keyed ON keyed.hotel_id = s.hotel_id
			LEFT JOIN {sync}.staged_history h ON h.hotel_id = s.hotel_id AND table_name = @table WHERE tables & @bit <> 0),
		logged AS (
			INSERT INTO {sync}.change_log (run_id, model, table_name, columns, removed, added, rows_deleted, rows_written, hotel_ids, first_keys, kept_ids)
			SELECT @run, @model, @table, @layout, removed, added, @deleted::bigint * (min(n) = 1)::integer, @written::bigint * (min(n) = 1)::integer,
				array_agg(hotel_id), CASE WHEN count(keys) > 0 THEN array_agg(keys) END,
				CASE WHEN added THEN coalesce(array_agg(hotel_id) FILTER (WHERE needs_entry), '{}') END
			FROM switched GROUP BY removed, added, n / 1000 RETURNING id, hotel_ids)
		INSERT INTO {sync}.history (hotel_id, change_id, rows, size, origins)
		SELECT hotel_id, id, rows, size, origins
		FROM (SELECT id, unnest(hotel_ids) AS hotel_id FROM logged) AS each JOIN {sync}.staged_history USING (hotel_id)
		WHERE table_name = @table AND rows IS NOT NULL`, arguments)
}
