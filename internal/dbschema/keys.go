package dbschema

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// keysOnto selects the foreign keys onto the tables $1 or any of their partitions and children.
// A key on or onto a partitioned table has a further row, with a parent, for each partition.
const keysOnto = `
	WITH RECURSIVE family (member, onto) AS (
		SELECT to_regclass(name)::oid, nth - 1 FROM unnest($1::text[]) WITH ORDINALITY AS given (name, nth)
		UNION SELECT inhrelid, onto FROM pg_inherits JOIN family ON inhparent = member),
	keys AS (SELECT * FROM pg_constraint JOIN family ON member = confrelid WHERE contype = 'f')`

type foreignKey struct {
	Name     string // with its table's
	From     uint32 // the referring table
	Onto     int    // the index of the model's table
	Columns  []string
	OnDelete string
	Deferred bool
}

// checkForeignKeys names the keys onto the tables that a sync would set off or break. A key that only a removal
// or a vanished row meets is none: DeleteSparingOthers refuses the few hotels concerned.
func (c *checker) checkForeignKeys(ctx context.Context) error {
	var names []string
	for _, r := range c.relations {
		names = append(names, r.SQL)
	}
	keys, err := pg.Structs[foreignKey](c.conn.Query(ctx, keysOnto+`
		SELECT format('%I of %I.%I', conname, nspname, relname) AS name, conrelid AS from, onto, condeferred AS deferred,
			array(SELECT attname::text FROM pg_attribute WHERE attrelid = conrelid AND attnum = ANY(conkey)) AS columns,
			CASE confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'd' THEN 'SET DEFAULT' WHEN 'r' THEN 'RESTRICT' ELSE 'NO ACTION' END AS on_delete
		FROM keys JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
		WHERE conparentid NOT IN (SELECT oid FROM keys) ORDER BY 1`, names))
	for _, key := range keys {
		switch t, r := c.model.Tables[key.Onto], c.relations[key.Onto]; {
		case !key.Deferred && c.isWrittenBefore(key, t):
			c.add("foreign key %s refers to %s, which is written later, so every new hotel would fail; make the key DEFERRABLE INITIALLY DEFERRED", key.Name, r.SQL)
		case !t.Merge && (key.OnDelete != "NO ACTION" || !key.Deferred): // that kind is checked at the commit, when the rows are back
			c.add("foreign key %s refers to %s, whose rows a sync deletes and loads again, so ON DELETE %s would %s; "+
				"give %s write: merge in the profile's model, or make the key ON DELETE NO ACTION DEFERRABLE INITIALLY DEFERRED",
				key.Name, r.SQL, key.OnDelete, key.harm(), t)
		}
	}
	return err
}

// isWrittenBefore reports whether a sync fills the key's columns before it writes t, as happens where keys form a circle.
func (c *checker) isWrittenBefore(key foreignKey, t *model.Table) bool {
	order := slices.Concat(c.model.Families...)
	return slices.ContainsFunc(order[:slices.Index(order, t)], func(earlier *model.Table) bool {
		return c.relations[earlier.Index].OID == key.From && within(key.Columns, ownedColumns(earlier))
	})
}

func (k foreignKey) harm() string {
	switch k.OnDelete {
	case "CASCADE":
		return "delete the rows that refer to it"
	case "NO ACTION", "RESTRICT":
		return "fail every changed hotel that is referred to"
	}
	return "change the rows that refer to it"
}

// HarmError means that a delete reached other rows through a foreign key.
type HarmError struct{ key string }

func (e *HarmError) Error() string {
	return "foreign key " + e.key + " would delete or change rows that refer to the hotel; move those rows, or point the key at a table that keeps its rows"
}

// Unwrap makes it a foreign key violation, as it would be under ON DELETE RESTRICT.
func (e *HarmError) Unwrap() error { return &pgconn.PgError{Code: "23503", Message: e.Error()} }

// DeleteSparingOthers runs deleteRows, which deletes from the table of the given SQL name.
// If a foreign key carried that on to other rows, it returns a *HarmError, and the
// transaction must be rolled back.
//
// It asks the transaction's own statistics and not the referring tables, which the role may be
// unable to read. Nothing slips in between: the delete's lock, taken first, holds off new keys.
func DeleteSparingOthers(ctx context.Context, tx pg.Tx, table string, deleteRows func() error) error {
	if err := tx.Exec(ctx, `LOCK `+table+` IN ROW EXCLUSIVE MODE`); err != nil {
		return err
	}
	before, err := countReferringWrites(ctx, tx, table)
	if err != nil {
		return err
	}
	if err := deleteRows(); err != nil || len(before) == 0 {
		return err
	}
	after, err := countReferringWrites(ctx, tx, table)
	for _, count := range after {
		if !count.Tracked || count.Rows > 0 && !slices.Contains(before, count) {
			return &HarmError{count.Key}
		}
	}
	return err
}

// writeCount is how many rows this backend has lately deleted or updated in a key's own table.
type writeCount struct {
	Key     string
	Rows    int64
	Tracked bool
}

func countReferringWrites(ctx context.Context, tx pg.Tx, table string) ([]writeCount, error) {
	return pg.Structs[writeCount](tx.Query(ctx, keysOnto+`
		SELECT format('%I of %s', conname, conrelid::regclass) AS key, current_setting('track_counts')::boolean AS tracked,
			pg_stat_get_xact_tuples_deleted(conrelid) + pg_stat_get_xact_tuples_updated(conrelid) AS rows
		FROM keys WHERE confdeltype IN ('c', 'n', 'd') ORDER BY oid`, []string{table}))
}
