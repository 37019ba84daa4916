package tables

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Every write is logged in change_log, and in the same transaction history keeps the rows
// that it replaced. A hotel that is added has none to keep, so a first load keeps no copy.

var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithEncoderCRC(false)) // these options are valid
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return decoder
	})
)

// pack leaves out the new rows where there were none before: they would be a second copy.
func (c Change) pack() []byte {
	if len(c.Was) == 0 {
		return []byte{}
	}
	return packer().EncodeAll(slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(c.Was))), c.Was, c.Will), nil)
}

// unpack gives the rows as t has its columns now. One that it has gained or retyped since is NULL: see RetypedSince.
func unpack(packed []byte, layout []string, t *model.Table) (c Change, err error) {
	if len(packed) == 0 {
		return c, nil
	}
	both, err := unpacker().DecodeAll(packed, nil)
	if err != nil {
		return c, fmt.Errorf("the history of %s is damaged: %w", t, err)
	}
	end := 4 + binary.BigEndian.Uint32(both)
	now := layoutOf(t)
	rearrange := func(old model.Rows) (rows model.Rows) {
		if slices.Equal(layout, now) {
			return old
		}
		for fields := range old.Each() {
			row := [][]byte{fields[0]}
			for _, column := range now {
				var field []byte
				if i := slices.Index(layout, column); i >= 0 {
					field = fields[i+1]
				}
				row = append(row, field)
			}
			rows = rows.Append(row...)
		}
		return t.Sorted(rows)
	}
	return Change{rearrange(both[4:end]), rearrange(both[end:])}, nil
}

// layoutOf names a type without its size, as a wider varchar or numeric holds the old values.
func layoutOf(t *model.Table) []string {
	layout := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		kind := c.Type.SQL
		if from, to := strings.Index(kind, "("), strings.Index(kind, ")"); c.Type.IsText() {
			kind = "text"
		} else if 0 < from && from < to {
			kind = kind[:from] + kind[to+1:]
		}
		layout[i] = kind + " " + c.Name
	}
	return layout
}

// RetypedSince names a column whose values history has in another type from a change on, or returns "".
func RetypedSince(ctx context.Context, conn pg.Conn, m *model.Model, from int64) (column string, err error) {
	type kept struct {
		TableName string
		Columns   []string
	}
	err = pg.Each(conn.Query(ctx, `SELECT DISTINCT table_name, columns FROM {sync}.change_log WHERE id >= $1 AND NOT added`, from), func(k kept) error {
		t := m.Table(k.TableName)
		if t == nil {
			return nil
		}
		for i, now := range layoutOf(t) {
			name := t.Columns[i].Name
			if !slices.Contains(k.Columns, now) && slices.ContainsFunc(k.Columns, func(old string) bool { return strings.HasSuffix(old, " "+name) }) {
				column = t.Name + "." + name
			}
		}
		return nil
	})
	return column, err
}

// keptLayout is NULL where no history is kept.
func (s *Store) keptLayout(t *model.Table) []string {
	if !s.options.KeepsHistory {
		return nil
	}
	return layoutOf(t)
}

// replaced returns the hotels whose rows history must keep, and those rows.
func (s *Store) replaced(t *model.Table, items []*Item) (ids []string, rows [][]byte) {
	for _, item := range items {
		if change := item.Changes[t.Index]; s.options.KeepsHistory && (!item.Added || len(change.Was) > 0) {
			ids, rows = append(ids, item.Record.ID), append(rows, change.pack())
		}
	}
	return ids, rows
}

// logChange gives the added hotels and the others an entry each. The first has the counts of rows.
func (s *Store) logChange(ctx context.Context, tx pg.Tx, w *tableWrite, removal bool) error {
	deleted, written := w.deleted, w.written
	for _, added := range []bool{false, true} {
		items := filter(w.items, func(item *Item) bool { return item.Added == added })
		if len(items) == 0 {
			continue
		}
		keptIDs, keptRows := s.replaced(w.Table, items)
		err := tx.Exec(ctx, `
			WITH logged AS (
				INSERT INTO {sync}.change_log (run_id, table_name, removed, added, rows_deleted, rows_written, hotel_ids, columns)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id)
			INSERT INTO {sync}.history SELECT hotel_id, id, rows FROM logged, unnest($9::text[], $10::bytea[]) AS kept (hotel_id, rows)`,
			s.options.RunID, w.Name, removal, added, deleted, written, ids(items), s.keptLayout(w.Table), keptIDs, keptRows)
		if err != nil {
			return err
		}
		deleted, written = 0, 0
	}
	return nil
}

// stageHistory keeps what the switch will replace. The tables that are written late keep their own then.
func (s *Store) stageHistory(ctx context.Context, tx pg.Tx, w *tableWrite) error {
	ids, rows := s.replaced(w.Table, w.items)
	if len(ids) == 0 || !s.swapped().Has(w.Table) {
		return nil
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.staged_history SELECT id, $1, rows FROM unnest($2::text[], $3::bytea[]) AS kept (id, rows)
		ON CONFLICT (hotel_id, table_name) DO UPDATE SET rows = excluded.rows`, w.Name, ids, rows)
}

// logSwitch logs the hotels 1,000 to an entry. The first has the counts for the whole table.
func (s *Store) logSwitch(ctx context.Context, tx pg.Tx, t *model.Table, rows rowCounts) error {
	return tx.Exec(ctx, `
		WITH logged AS (
			INSERT INTO {sync}.change_log (run_id, table_name, removed, added, rows_deleted, rows_written, hotel_ids, columns)
			SELECT $1, $2, removed, added, $3::bigint * (min(n) = 1)::integer, $4::bigint * (min(n) = 1)::integer, array_agg(hotel_id), $6
			FROM (SELECT *, row_number() OVER () AS n FROM {sync}.staged WHERE tables & $5 <> 0) AS staged
			GROUP BY removed, added, n / 1000 RETURNING id, hotel_ids)
		INSERT INTO {sync}.history SELECT hotel_id, id, rows
		FROM (SELECT id, unnest(hotel_ids) AS hotel_id FROM logged) AS each JOIN {sync}.staged_history USING (hotel_id) WHERE table_name = $2`,
		s.options.RunID, t.Name, rows.deleted, rows.written, int64(t.Set()), s.keptLayout(t))
}

// Entry is one change to one hotel in one table, as history has it.
type Entry struct {
	HotelID        string
	RunID          int64
	ChangedAt      time.Time
	Added, Removed bool
	Table          *model.Table
	// Change is empty where the hotel had no rows in the table.
	Change
}

// History returns the hotels' entries from a change on, by hotel and then the oldest first. It leaves out tables that the model no longer has.
func History(ctx context.Context, conn pg.Conn, m *model.Model, ids []string, from int64) (entries []Entry, err error) {
	type row struct {
		HotelID, TableName string
		RunID              int64
		ChangedAt          time.Time
		Added, Removed     bool
		Columns            []string
		Rows               []byte
	}
	err = pg.Each(conn.Query(ctx, `
		SELECT hotel_id, table_name, run_id, changed_at, added, removed, columns, rows
		FROM {sync}.history JOIN {sync}.change_log ON id = change_id WHERE hotel_id = ANY($1) AND change_id >= $2 ORDER BY hotel_id, change_id`, ids, from),
		func(r row) error {
			t := m.Table(r.TableName)
			if t == nil {
				return nil
			}
			change, err := unpack(r.Rows, r.Columns, t)
			entries = append(entries, Entry{r.HotelID, r.RunID, r.ChangedAt, r.Added, r.Removed, t, change})
			return err
		})
	return entries, err
}

// Before returns, by id, the rows that stood before the hotels' entries, in the tables that those
// changed. It lacks a hotel that was not stored then: one with no entry, or whose first added it.
func Before(m *model.Model, entries []Entry) map[string]*model.Record {
	records, seen := map[string]*model.Record{}, map[string]bool{}
	for _, e := range entries {
		if !seen[e.HotelID] && !e.Added {
			records[e.HotelID] = &model.Record{ID: e.HotelID, Rows: make([]model.Rows, len(m.Tables)), Unknown: m.All(), Exact: true}
		}
		seen[e.HotelID] = true
		if record := records[e.HotelID]; record != nil && record.Unknown.Has(e.Table) {
			record.Rows[e.Table.Index], record.Unknown = e.Was, record.Unknown&^e.Table.Set()
		}
	}
	return records
}
