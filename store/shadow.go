package store

import (
	"context"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/swap"
)

// A swap run compares with the live tables as any run does, and stages what differs. The table
// staged lists, for each hotel, the tables in which its staged rows replace its live ones.
//
// A table whose rows are replaced is swapped: its staged rows go to a shadow table in the bookkeeping
// schema, and Switch copies all other rows there and makes that live. Any other table, such as the
// summaries or one with columns of the user's, is written in place by the transaction that switches.

func shadowOf(t *model.Table) *relation { return plainRelation(t, swap.ShadowOf(t.Relation)) }

func (s *Store) swapTables(swapped model.Set) (tables []swap.Table) {
	for t := range s.model.Each(swapped) {
		tables = append(tables, swap.TableOf(s.db.Conn, t))
	}
	return tables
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
	if err := swap.Drop(ctx, tx, names); err != nil {
		return err
	}
	return tx.Exec(ctx, `TRUNCATE {sync}.staged, {sync}.staged_history, {sync}.staged_keys, {sync}.staged_records; UPDATE {sync}.state SET swapped_tables = NULL`)
}

// RelaxShadow drops the shadow's constraints and indexes that the live tables have since lost.
func RelaxShadow(ctx context.Context, tx pg.Tx, m *model.Model) error {
	s := New(nil, tx.Schema, Options{Model: m})
	swapped, err := s.swapped(ctx, tx.Conn)
	if err != nil {
		return err
	}
	return swap.Relax(ctx, tx, s.swapTables(swapped))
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
				swapped |= r.Set()
				names = append(names, r.Relation)
			}
		}
		if err := DropShadow(ctx, tx.Conn); err != nil {
			return err
		}
		if err := swap.Create(ctx, tx, s.swapTables(swapped)); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE {sync}.state SET swapped_tables = $1`, names)
	})
}
