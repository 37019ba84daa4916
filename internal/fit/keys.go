package fit

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/pg"
)

// keysOnto selects the foreign keys onto table $1 or any of its partitions and children.
// A key on or onto a partitioned table has a further row, with a parent, for each partition.
const keysOnto = `
	WITH RECURSIVE family (member) AS (
		SELECT to_regclass($1)::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member),
	keys AS (SELECT * FROM pg_constraint WHERE contype = 'f' AND confrelid IN (TABLE family))`

type foreignKey struct {
	Name         string // with its table's
	Schema, From string // the referring table
	OnDelete     string
	Deferred     bool
}

// keyProblems names the keys onto t that a sync would set off or break. A key that only
// a removal meets is none: DeleteSparingOthers refuses the few hotels concerned.
func keyProblems(ctx context.Context, conn pg.Conn, t Table, earlier []Table, use Use) (problems []string, err error) {
	keys, err := pg.Structs[foreignKey](conn.Query(ctx, keysOnto+`
		SELECT format('%I of %I.%I', conname, nspname, relname) AS name, nspname AS schema, relname AS from, condeferred AS deferred,
			CASE confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'd' THEN 'SET DEFAULT' WHEN 'r' THEN 'RESTRICT' ELSE 'NO ACTION' END AS on_delete
		FROM keys JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = relnamespace
		WHERE conparentid NOT IN (SELECT oid FROM keys) ORDER BY 1`, t.String()))
	for _, key := range keys {
		if problem := key.problem(t, earlier, use); problem != "" {
			problems = append(problems, fmt.Sprintf("foreign key %s refers to %s.%s, %s", key.Name, t.Schema, t.Name, problem))
		}
	}
	return problems, err
}

func (k foreignKey) problem(onto Table, earlier []Table, use Use) string {
	writtenFirst := slices.ContainsFunc(earlier, func(t Table) bool { return t.Schema == k.Schema && t.Name == k.From })
	if writtenFirst && (!k.Deferred || use == SyncByTable) {
		return "which is written later, so every new hotel would fail; drop the key"
	}
	// A deferred NO ACTION is checked at the commit, when the rows are back.
	if !onto.DeletedBySync || k.OnDelete == "NO ACTION" && k.Deferred {
		return ""
	}
	harm := "change the rows that refer to it"
	switch k.OnDelete {
	case "CASCADE":
		harm = "delete the rows that refer to it"
	case "NO ACTION", "RESTRICT":
		harm = "fail every changed hotel that is referred to"
	}
	return fmt.Sprintf("whose rows a sync deletes and loads again, so ON DELETE %s would %s; "+
		"point the key at hotel_summaries, or make it ON DELETE NO ACTION DEFERRABLE INITIALLY DEFERRED", k.OnDelete, harm)
}

// HarmError means that a delete reached other rows through a foreign key.
type HarmError struct{ key string }

func (e *HarmError) Error() string {
	return "foreign key " + e.key + " would delete or change rows that refer to the hotel; move those rows, or point the key at hotel_summaries"
}

// Unwrap makes it a foreign key violation, as it would be under ON DELETE RESTRICT.
func (e *HarmError) Unwrap() error { return &pgconn.PgError{Code: "23503", Message: e.Error()} }

// DeleteSparingOthers runs deleteRows, which deletes from the table of the given SQL name.
// If a foreign key carried that on to other rows, it returns a *HarmError, and the
// transaction must be rolled back.
//
// It asks the transaction's own statistics and not the referring tables, which the role may be
// unable to read. Nothing slips in between: the delete's locks hold off new keys and new references.
func DeleteSparingOthers(ctx context.Context, tx pg.Tx, table string, deleteRows func() error) error {
	before, err := countReferringWrites(ctx, tx, table)
	if err != nil {
		return err
	}
	if err := deleteRows(); err != nil {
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
		FROM keys WHERE confdeltype IN ('c', 'n', 'd') ORDER BY oid`, table))
}
