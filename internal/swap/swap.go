// Package swap replaces PostgreSQL tables with copies, called shadows, while they are being read.
// It knows nothing of runs or records. Its steps are Create, Fill, AwaitOldSnapshots, Finish and Replace.
package swap

import (
	"context"
	"fmt"
	"strings"
	"time"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Table is a table of the live schema and its shadow.
type Table struct {
	*model.Table
	live, shadow string // their names in SQL
}

// TableOf takes a table that has a plain name.
func TableOf(conn pg.Conn, t *model.Table) Table {
	return Table{t, conn.SQL("{live}." + pg.Ident(t.Relation)), conn.SQL(ShadowOf(t.Relation))}
}

// ShadowOf returns the name in SQL of a table's shadow, which is in the bookkeeping schema.
func ShadowOf(relation string) string { return "{sync}." + shadowIdent(relation) }

func shadowIdent(relation string) string { return pg.Ident("hotelsync_new_" + relation) }

func liveNames(tables []Table) (names []string) {
	for _, t := range tables {
		names = append(names, t.live)
	}
	return names
}

// Create makes empty shadows. It refuses, naming the objects, if anything depends on the live tables that would not survive them.
// Constraints and indexes are copied from the start, so that a row that breaks one fails as it is written, and not in the switch.
func Create(ctx context.Context, tx pg.Tx, tables []Table) error {
	if err := refuseDependents(ctx, tx, tables); err != nil {
		return err
	}
	for _, t := range tables {
		if err := tx.Exec(ctx, fmt.Sprintf(`CREATE TABLE %s (LIKE %s INCLUDING ALL EXCLUDING INDEXES)`, t.shadow, t.live)); err != nil {
			return err
		}
		if err := runGenerated(ctx, tx, t, copyTablespaces, addMissingIndexes); err != nil {
			return err
		}
	}
	return nil
}

// Drop removes the shadows of the named tables, where they exist.
func Drop(ctx context.Context, conn pg.Conn, relations []string) error {
	for _, relation := range relations {
		if err := conn.Exec(ctx, `DROP TABLE IF EXISTS `+ShadowOf(relation)); err != nil {
			return err
		}
	}
	return nil
}

// Relax drops the shadows' constraints and indexes that the live tables have since lost.
func Relax(ctx context.Context, tx pg.Tx, tables []Table) error {
	for _, t := range tables {
		if err := runGenerated(ctx, tx, t, dropStaleRules); err != nil {
			return err
		}
	}
	return nil
}

// Finish gives each shadow what its live table has gained since Fill, and keeps that from being altered until tx ends.
func Finish(ctx context.Context, tx pg.Tx, tables []Table) error {
	if len(tables) == 0 {
		return nil
	}
	// This lock lets readers and writers pass, but blocks DDL and makes autovacuum give way.
	if err := tx.Exec(ctx, `LOCK `+strings.Join(liveNames(tables), ", ")+` IN SHARE UPDATE EXCLUSIVE MODE`); err != nil {
		return err
	}
	if err := refuseDependents(ctx, tx, tables); err != nil {
		return err
	}
	for _, t := range tables {
		if _, err := alignShadow(ctx, tx, t); err != nil {
			return err
		}
		if err := runGenerated(ctx, tx, t, addMissingIndexes, copyTablespaces, copyProperties, copyRights); err != nil {
			return err
		}
	}
	return nil
}

// Replace drops the live tables and moves their shadows into their place. It belongs in the transaction of Finish.
func Replace(ctx context.Context, tx pg.Tx, tables []Table, deadline time.Time) error {
	if len(tables) == 0 {
		return nil
	}
	live := strings.Join(liveNames(tables), ", ")
	if err := lockOutReaders(ctx, tx, live, deadline); err != nil {
		return err
	}
	script := `DROP TABLE ` + live
	for _, t := range tables {
		script += `; ALTER TABLE ` + t.shadow + ` SET SCHEMA {live}; ALTER TABLE {live}.` + shadowIdent(t.Relation) + ` RENAME TO ` + pg.Ident(t.Relation)
	}
	return tx.Exec(ctx, script)
}
