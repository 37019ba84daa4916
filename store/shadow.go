package store

import (
	"context"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// A swap run compares with the live tables as any run does, and stages what differs. The table
// staged lists, for each hotel, the tables in which its staged rows replace its live ones.
//
// A table whose rows are replaced is swapped: its staged rows go to a shadow table in the bookkeeping
// schema, and Switch copies all other rows there and makes that live. Any other table, such as the
// summaries or one with columns of the user's, is written in place by the transaction that switches.

func shadowName(relation string) string { return "hotelsync_new_" + relation }

func shadowOf(t *model.Table) *relation {
	return plainRelation(t, "{sync}."+pg.Ident(shadowName(t.Relation)))
}

// twin is a swapped table and its shadow, by their names in SQL.
type twin struct {
	*model.Table
	live, shadow string
}

func (s *Store) twins(swapped model.Set) (all []twin) {
	for t := range s.model.Each(swapped) {
		all = append(all, twin{t, s.db.SQL(s.live[t.Index].name), s.db.SQL(shadowOf(t).name)})
	}
	return all
}

// swappedNames is nil unless a swap run is loading.
func swappedNames(ctx context.Context, conn pg.Conn) (names []string, err error) {
	err = conn.QueryRow(ctx, `SELECT swapped_tables FROM {sync}.state`).Scan(&names)
	return names, err
}

func (s *Store) swapped(ctx context.Context, conn pg.Conn) (model.Set, error) {
	names, err := swappedNames(ctx, conn)
	return s.model.Where(func(t *model.Table) bool { return t.Schema == "" && slices.Contains(names, t.Relation) }), err
}

// IsLoading reports whether a swap run has made its shadows, and has yet to switch.
func IsLoading(ctx context.Context, conn pg.Conn) (bool, error) {
	names, err := swappedNames(ctx, conn)
	return names != nil, err
}

// DropShadow removes the shadow tables and whatever was staged.
func DropShadow(ctx context.Context, tx pg.Conn) error {
	names, err := swappedNames(ctx, tx)
	if err != nil {
		return err
	}
	script := `TRUNCATE {sync}.staged, {sync}.staged_history, {sync}.staged_records; UPDATE {sync}.state SET swapped_tables = NULL`
	for _, name := range names {
		script += `; DROP TABLE IF EXISTS {sync}.` + pg.Ident(shadowName(name))
	}
	return tx.Exec(ctx, script)
}

// RelaxShadow drops the shadow's constraints and indexes that the live tables have since lost.
func RelaxShadow(ctx context.Context, tx pg.Tx, m *model.Model) error {
	s := New(nil, tx.Schema, Options{Model: m})
	swapped, err := s.swapped(ctx, tx.Conn)
	if err != nil {
		return err
	}
	for _, t := range s.twins(swapped) {
		if err := runGenerated(ctx, tx, t, dropStaleRules); err != nil {
			return err
		}
	}
	return nil
}

// CreateShadow makes empty shadow tables. It refuses, naming the objects, if
// anything depends on the live tables that would not survive the switch.
func (s *Store) CreateShadow(ctx context.Context) error {
	return s.fencedTx(ctx, func(tx pg.Tx) error {
		var swapped model.Set
		names := []string{}
		for _, r := range s.live {
			added, err := r.readAdditions(ctx, tx.Conn)
			if err != nil {
				return err
			}
			if !r.Merge && r.plain && len(added.columns) == 0 {
				swapped, names = swapped|r.Set(), append(names, r.Relation)
			}
		}
		if err := refuseDependents(ctx, tx, s.twins(swapped)); err != nil {
			return err
		}
		if err := DropShadow(ctx, tx.Conn); err != nil {
			return err
		}
		for _, t := range s.twins(swapped) {
			if err := createShadowTable(ctx, tx, t); err != nil {
				return err
			}
		}
		return tx.Exec(ctx, `UPDATE {sync}.state SET swapped_tables = $1`, names)
	})
}
