package tables

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// A swap run compares with the live tables as any run does, and writes what differs
// to shadow tables in the bookkeeping schema. The table staged lists, for each hotel,
// the tables in which its shadow rows replace its live ones.
//
// A table whose rows are replaced is swapped: Switch copies all other rows into its
// shadow, and makes that live. The shadow of any other table, such as the summaries,
// only holds the rows until WriteLate writes them in place.

// ShadowState says how far a swap run has come.
type ShadowState int

// The states, in order.
const (
	NoShadow ShadowState = iota
	Loading              // the live tables are untouched
	Switched             // the shadows are live; the tables that are not swapped are still to be written
)

// The nine's shadows have the tables' own names, where that tells which kind they are. The others have a prefix.
const swappedPrefix, latePrefix = "new_", "late_"

func (s *Store) swapped() model.Set {
	return s.model.Where(func(t *model.Table) bool { return !t.Merge && s.live[t.Index].plain })
}

func (s *Store) shadowName(t *model.Table) string {
	switch swapped := s.swapped().Has(t); {
	case s.model.IsStandard(t) && (swapped || t.Derived):
		return t.Relation
	case swapped:
		return swappedPrefix + t.Relation
	}
	return latePrefix + t.Relation
}

func (s *Store) shadowOf(t *model.Table) *relation {
	return plainRelation(t, "{sync}."+pg.Ident(s.shadowName(t)))
}

// twin is a swapped table and its shadow, by their names in SQL.
type twin struct {
	*model.Table
	live, shadow string
}

func (s *Store) twins() (all []twin) {
	for t := range s.model.Each(s.swapped()) {
		all = append(all, twin{t, s.db.SQL(s.live[t.Index].name), s.db.SQL(s.shadowOf(t).name)})
	}
	return all
}

func shadowTables(ctx context.Context, conn pg.Conn) ([]string, error) {
	nine := model.Standard()
	return pg.Values[string](conn.Query(ctx, `SELECT tablename FROM pg_tables WHERE schemaname = $1 AND (tablename = ANY($2) OR tablename ^@ ANY($3))`,
		conn.SyncSchema(), nine.Names(nine.All()), []string{swappedPrefix, latePrefix}))
}

// Shadow returns the state of the schema's shadow tables.
func Shadow(ctx context.Context, conn pg.Conn) (ShadowState, error) {
	names, err := shadowTables(ctx, conn)
	if len(names) == 0 {
		return NoShadow, err
	}
	for _, name := range names {
		if standard := model.Standard().Table(name); strings.HasPrefix(name, swappedPrefix) || (standard != nil && !standard.Derived) {
			return Loading, err
		}
	}
	return Switched, err
}

// DropShadow removes the shadow tables and whatever was staged in them.
func DropShadow(ctx context.Context, tx pg.Conn) error {
	names, err := shadowTables(ctx, tx)
	if err != nil {
		return err
	}
	script := `TRUNCATE {sync}.staged, {sync}.staged_history`
	for _, name := range names {
		script += `; DROP TABLE {sync}.` + pg.Ident(name)
	}
	return tx.Exec(ctx, script)
}

// RelaxShadow drops the shadow's constraints and indexes that the live tables have since lost.
func RelaxShadow(ctx context.Context, tx pg.Tx, m *model.Model) error {
	if state, err := Shadow(ctx, tx.Conn); err != nil || state != Loading {
		return err
	}
	for _, t := range New(pg.DB{Conn: tx.Conn}, m, Options{}).twins() {
		if err := runGenerated(ctx, tx, t, dropStaleRules); err != nil {
			return err
		}
	}
	return nil
}

// CreateShadow makes empty shadow tables. It refuses, naming the objects, if
// anything depends on the live tables that would not survive the switch.
func (s *Store) CreateShadow(ctx context.Context) error {
	if s.swapped() == 0 {
		return errors.New("write mode swap has no table to swap, as each of the model's is merged, scoped, or has a parent or an integer id; set HOTELSYNC_WRITE_MODE=atomic")
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		if err := refuseDependents(ctx, tx, s.twins()); err != nil {
			return err
		}
		if err := DropShadow(ctx, tx.Conn); err != nil {
			return err
		}
		for _, t := range s.twins() {
			if err := createShadowTable(ctx, tx, t); err != nil {
				return err
			}
		}
		for t := range s.model.Each(^s.swapped()) {
			live := s.live[t.Index]
			err := tx.Exec(ctx, fmt.Sprintf(`CREATE TABLE %[1]s AS SELECT %s%s WITH NO DATA; CREATE INDEX ON %[1]s (%[4]s)`,
				s.shadowOf(t).name, live.fields(live.id), live.from(""), pg.Ident(t.HotelID.Name)))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// stage marks the items' shadow rows as those that the switch makes live.
func stage(ctx context.Context, tx pg.Tx, items []*Item, removed bool) error {
	added := ids(filter(items, func(item *Item) bool { return item.Added }))
	return tx.Exec(ctx, `
		INSERT INTO {sync}.staged SELECT id, tables, $3, id IN (SELECT unnest($4::text[])) FROM unnest($1::text[], $2::bigint[]) AS new (id, tables)
		ON CONFLICT (hotel_id) DO UPDATE SET tables = excluded.tables, removed = excluded.removed, added = excluded.added`,
		ids(items), tableMasks(items, func(item *Item) model.Set { return item.Differs }), removed, added)
}

// unstage withdraws each item's staged rows in the tables that fresh returns, where
// the live rows are newer. The switch would otherwise undo a replay or a targeted sync.
func unstage(ctx context.Context, conn pg.Conn, items []*Item, fresh func(*Item) model.Set) error {
	return conn.Exec(ctx, `
		UPDATE {sync}.staged SET tables = tables & ~fresh FROM unnest($1::text[], $2::bigint[]) AS new (id, fresh)
		WHERE hotel_id = id AND hotel_id = ANY($1) AND tables & fresh <> 0`, ids(items), tableMasks(items, fresh))
}

// Withdraw keeps hotels that have failed out of the switch, so that they keep their live rows.
func Withdraw(ctx context.Context, tx pg.Conn, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return tx.Exec(ctx, `UPDATE {sync}.staged SET tables = 0 WHERE hotel_id = ANY($1)`, ids)
}

// unstageEqual withdraws staged rows in the tables where Compare found the live ones equal to the record.
func (s *Store) unstageEqual(ctx context.Context, batch *Batch) error {
	if !batch.hasStaged {
		return nil
	}
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		return unstage(ctx, tx.Conn, batch.Items, func(item *Item) model.Set {
			return s.model.All() &^ (item.Differs | item.failedTables() | batch.locked | item.Record.Unknown)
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
