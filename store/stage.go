package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// stage keeps what differs for the switch.
func (s *Store) stage(ctx context.Context, tx pg.Tx, items []*Item) error {
	if items[0].Record.FurtherLanguage != "" {
		return s.stageTranslations(ctx, tx, items)
	}
	swapped, err := s.swapped(ctx, tx.Conn)
	if err != nil {
		return err
	}
	for t := range s.model.Each(swapped) {
		if err := s.stageInShadow(ctx, tx, t, items); err != nil {
			return &tableError{t, err}
		}
	}
	err = tx.Exec(ctx, `
		WITH stale AS (DELETE FROM {sync}.staged_records WHERE hotel_id = ANY($1))
		INSERT INTO {sync}.staged SELECT id, tables, $3, id IN (SELECT unnest($4::text[])) FROM unnest($1::text[], $2::bigint[]) AS new (id, tables)
		ON CONFLICT (hotel_id) DO UPDATE SET tables = excluded.tables, removed = excluded.removed, added = excluded.added`,
		ids(items), tableMasks(items, func(item *Item) model.Set { return item.Differs }), items[0].Removes, ids(filter(items, func(item *Item) bool { return item.Added })))
	if err != nil {
		return err
	}
	inPlace := filter(items, func(item *Item) bool { return item.Differs&^swapped != 0 && !item.Removes })
	return stageRecords(ctx, tx, inPlace, func(item *Item) model.Set { return s.withSources(item.Differs &^ swapped) })
}

func (s *Store) stageInShadow(ctx context.Context, tx pg.Tx, t *model.Table, items []*Item) error {
	w := &tableWrite{relation: shadowOf(t), isShadow: true, items: filter(items, func(item *Item) bool { return item.Differs.Has(t) })}
	if len(w.items) == 0 {
		return nil
	}
	if err := w.deleteOld(ctx, tx); err != nil {
		return err
	}
	if err := w.copyNew(ctx, tx); err != nil {
		return err
	}
	return s.log.Stage(ctx, tx, t, w.writes())
}

// withSources adds the tables whose translations are among the given ones.
func (s *Store) withSources(tables model.Set) model.Set {
	return tables | s.model.Where(func(t *model.Table) bool { return t.Translations != nil && tables.Has(t.Translations) })
}

// stageTranslations keeps a further language's records where they differ from the live rows, or those are to be replaced.
func (s *Store) stageTranslations(ctx context.Context, tx pg.Tx, items []*Item) error {
	staged, err := pg.Values[string](tx.Query(ctx, `
		WITH stale AS (DELETE FROM {sync}.staged_records WHERE hotel_id = ANY($1) AND language = $2)
		SELECT hotel_id FROM {sync}.staged WHERE hotel_id = ANY($1) AND tables <> 0`, ids(items), items[0].Record.FurtherLanguage))
	if err != nil {
		return err
	}
	items = filter(items, func(item *Item) bool { return item.Differs != 0 || slices.Contains(staged, item.Record.ID) })
	if err := tx.Exec(ctx, `INSERT INTO {sync}.staged SELECT unnest($1::text[]), 0, false ON CONFLICT DO NOTHING`, ids(items)); err != nil {
		return err
	}
	return stageRecords(ctx, tx, items, func(item *Item) model.Set { return s.withSources(^item.Record.Omitted) })
}

func stageRecords(ctx context.Context, tx pg.Tx, items []*Item, keep func(*Item) model.Set) error {
	if len(items) == 0 {
		return nil
	}
	records := make([][]byte, len(items))
	for i, item := range items {
		records[i] = item.Record.Encode(keep(item))
	}
	return tx.Exec(ctx, `INSERT INTO {sync}.staged_records SELECT $1, * FROM unnest($2::text[], $3::bytea[])`, items[0].Record.FurtherLanguage, ids(items), records)
}

// unstage withdraws each item's staged rows in the tables that fresh returns, where
// the live rows are newer. The switch would otherwise undo a replay or a targeted sync.
func unstage(ctx context.Context, conn pg.Conn, items []*Item, fresh func(*Item) model.Set) error {
	return conn.Exec(ctx, `
		WITH translations AS (DELETE FROM {sync}.staged_records WHERE hotel_id = ANY($1) AND language <> '')
		UPDATE {sync}.staged SET tables = tables & ~fresh FROM unnest($1::text[], $2::bigint[]) AS new (id, fresh)
		WHERE hotel_id = id AND hotel_id = ANY($1) AND tables & fresh <> 0`, ids(items), tableMasks(items, fresh))
}

// Withdraw keeps hotels that have failed out of the switch, so that they keep their live rows.
func Withdraw(ctx context.Context, tx pg.Conn, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return tx.Exec(ctx, `
		WITH records AS (DELETE FROM {sync}.staged_records WHERE hotel_id = ANY($1))
		UPDATE {sync}.staged SET tables = 0 WHERE hotel_id = ANY($1)`, ids)
}

// WithdrawTranslations keeps out of the switch the records that a query selects by hotel and further language.
func WithdrawTranslations(ctx context.Context, tx pg.Conn, query string, arguments pgx.NamedArgs) error {
	return tx.Exec(ctx, `DELETE FROM {sync}.staged_records WHERE (hotel_id, language) IN (`+query+`)`, arguments)
}

// unstageEqual withdraws staged rows in the tables where Compare found the live ones equal to the record.
func (s *Store) unstageEqual(ctx context.Context, batch *Batch) error {
	if !batch.hasStaged || len(batch.Items) == 0 || s.options.Mode == Swap && batch.Items[0].Record.FurtherLanguage != "" {
		return nil
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		return unstage(ctx, tx.Conn, batch.Items, func(item *Item) model.Set {
			return s.model.All() &^ (item.Differs | item.failedTables() | batch.locked | item.Record.Unknown | item.Record.Omitted)
		})
	})
}

func tableMasks(items []*Item, tables func(*Item) model.Set) []int64 {
	all := make([]int64, len(items))
	for i, item := range items {
		all[i] = int64(tables(item))
	}
	return all
}
