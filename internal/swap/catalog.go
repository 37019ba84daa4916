package swap

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/pg"
)

// This file reads from PostgreSQL's catalog what users have added to the live
// tables, to copy it to the shadow tables or to refuse a swap that would lose it.

// listDependents finds what would be lost with the live tables, or keep them from
// being dropped. Indexes, defaults and the tables' own constraints are copied.
const listDependents = `
	WITH swapped AS (SELECT oid, relname, relnamespace, reltype, relrowsecurity, relowner, relkind FROM pg_class WHERE oid = ANY($1::text[]::regclass[]))
	SELECT coalesce(pg_describe_object('pg_class'::regclass, nullif(r.ev_class, s.oid), 0), pg_describe_object(d.classid, d.objid, 0))
	FROM swapped s
	JOIN pg_depend d ON d.deptype <> 'i' AND ((d.refclassid = 'pg_class'::regclass AND d.refobjid = s.oid)
		OR (d.refclassid = 'pg_type'::regclass AND d.refobjid = s.reltype))
	LEFT JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
	WHERE d.classid <> 'pg_attrdef'::regclass
		AND NOT (d.classid = 'pg_class'::regclass AND d.objid IN (SELECT indexrelid FROM pg_index WHERE indrelid = s.oid))
		AND NOT (d.classid = 'pg_constraint'::regclass AND d.objid IN
			(SELECT oid FROM pg_constraint WHERE conrelid = s.oid AND contype IN ('p', 'u', 'c', 'x', 'n') AND convalidated))
	UNION SELECT format('row-level security on %s', oid::regclass) FROM swapped WHERE relrowsecurity
	UNION SELECT format('the partitioning of %s', oid::regclass) FROM swapped WHERE relkind <> 'r'
	UNION SELECT format('the parent table of %s', inhrelid::regclass) FROM pg_inherits WHERE inhrelid IN (SELECT oid FROM swapped)
	UNION SELECT format('identity column %I of %s', attname, attrelid::regclass) FROM pg_attribute
		WHERE attrelid IN (SELECT oid FROM swapped) AND attidentity <> '' AND NOT attisdropped
	UNION SELECT format('the owner of %s, which is another role', oid::regclass) FROM swapped WHERE NOT pg_has_role(relowner, 'USAGE')
	UNION SELECT format('publication %I', pubname) FROM pg_publication_tables
		WHERE (schemaname, tablename) IN (SELECT nspname, relname FROM swapped JOIN pg_namespace n ON n.oid = relnamespace)
	ORDER BY 1`

func refuseDependents(ctx context.Context, tx pg.Tx, tables []Table) error {
	names, err := pg.Values[string](tx.Query(ctx, listDependents, liveNames(tables)))
	if err != nil || len(names) == 0 {
		return err
	}
	return fmt.Errorf("write mode swap replaces the tables, which these would not survive: %s. Remove them, or set HOTELSYNC_WRITE_MODE=atomic",
		strings.Join(names, "; "))
}

// runGenerated runs the statements that each catalog query generates. A query gets
// the live table as $1 and its shadow as $2.
func runGenerated(ctx context.Context, tx pg.Tx, t Table, queries ...string) error {
	for _, query := range queries {
		generated, err := pg.Values[string](tx.Query(ctx, query, t.live, t.shadow))
		if err != nil {
			return err
		}
		for _, statement := range generated {
			// Raw, because users' definitions may hold anything, braces included.
			if _, err := tx.Raw.Exec(ctx, statement); err != nil {
				return fmt.Errorf("%s: %w", statement, err)
			}
		}
	}
	return nil
}

// addMissingIndexes generates the statements that create the live table's indexes that its shadow lacks.
// Each is built in its tablespace, as the default one may have no room for it.
const addMissingIndexes = `
	SELECT format('SET LOCAL default_tablespace = %L; ', coalesce(s.spcname, '')) || CASE WHEN c.oid IS NOT NULL
		THEN format('ALTER TABLE %s ADD CONSTRAINT %I %s', $2::text, c.conname, pg_get_constraintdef(c.oid))
		ELSE format('CREATE %sINDEX %I ON %s%s', CASE WHEN i.indisunique THEN 'UNIQUE ' END, x.relname, $2::text,
			substring(pg_get_indexdef(i.indexrelid) FROM ' ON \S+( USING .*)$')) END
	FROM pg_index i JOIN pg_class x ON x.oid = i.indexrelid
	LEFT JOIN pg_tablespace s ON s.oid = x.reltablespace
	LEFT JOIN pg_constraint c ON c.conindid = i.indexrelid AND c.conrelid = i.indrelid
	WHERE i.indrelid = $1::text::regclass AND i.indisvalid AND x.relname NOT IN
		(SELECT relname FROM pg_index JOIN pg_class ON oid = indexrelid WHERE indrelid = $2::text::regclass)`

// dropStaleRules generates the statements that drop the shadow's constraints and indexes that the live table no longer has.
const dropStaleRules = `
	WITH rules AS (
		SELECT conrelid AS owner, conname AS name, pg_get_constraintdef(oid) AS definition,
			format('ALTER TABLE %s DROP CONSTRAINT %I', $2::text, conname) AS removal
		FROM pg_constraint WHERE conrelid IN ($1::text::regclass, $2::text::regclass) AND contype IN ('c', 'u', 'x')
		UNION ALL
		SELECT indrelid, relname, indisunique || substring(pg_get_indexdef(oid) FROM ' ON \S+( USING .*)$'), format('DROP INDEX %s', oid::regclass)
		FROM pg_index JOIN pg_class ON oid = indexrelid
		WHERE indrelid IN ($1::text::regclass, $2::text::regclass) AND oid NOT IN (SELECT conindid FROM pg_constraint))
	SELECT removal FROM rules
	WHERE owner = $2::text::regclass AND (name, definition) NOT IN (SELECT name, definition FROM rules WHERE owner = $1::text::regclass)`

// dropPlainIndexes generates the statements that drop the shadow's indexes that only speed up reads.
const dropPlainIndexes = `
	SELECT format('DROP INDEX %s', indexrelid::regclass) FROM pg_index
	WHERE indrelid = $2::text::regclass AND indrelid <> $1::text::regclass AND NOT indisunique AND NOT indisexclusion`

// copyRights generates the statements that give the shadow the live table's owner and grants.
const copyRights = `
	WITH old AS (SELECT * FROM pg_class WHERE oid = $1::text::regclass),
	grants AS (
		SELECT '' AS target, g.* FROM old, aclexplode(relacl) g WHERE g.grantee <> relowner
		UNION ALL
		SELECT format(' (%I)', attname), g.* FROM pg_attribute, aclexplode(attacl) g WHERE attrelid = $1::text::regclass AND NOT attisdropped)
	SELECT statement FROM (
		SELECT 1, format('REVOKE ALL ON %s FROM %s', $2::text, CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
		FROM pg_class, aclexplode(relacl) WHERE oid = $2::text::regclass AND grantee <> relowner
		UNION ALL
		SELECT 2, format('GRANT %s%s ON %s TO %s%s', privilege_type, target, $2::text,
			CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END) FROM grants
		UNION ALL
		SELECT 3, format('ALTER TABLE %s OWNER TO %s', $2::text, relowner::regrole) FROM old
	) AS steps (step, statement) ORDER BY step`

// tableShape describes a table's columns and check constraints, and lists the columns that can be copied.
const tableShape = `
	SELECT array(SELECT concat_ws(' ', attname, format_type(atttypid, atttypmod), attnotnull, pg_get_expr(adbin, adrelid))
			FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
			WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum)
		|| array(SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = $1::text::regclass AND contype = 'c' ORDER BY 1),
		(SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
			WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = '')`

// ErrAltered means that the shadows no longer fit the live tables.
var ErrAltered = errors.New("was altered during the run, and the switch would undo that")

// alignShadow drops the shadow's stale rules and returns the columns to copy from
// the live table, users' own included. It returns ErrAltered if the two tables
// still differ in a column or a check constraint.
func alignShadow(ctx context.Context, tx pg.Tx, t Table) (columns string, err error) {
	if err := runGenerated(ctx, tx, t, dropStaleRules); err != nil {
		return "", err
	}
	var shapes [2][]string
	for i, name := range []string{t.live, t.shadow} {
		if err := tx.QueryRow(ctx, tableShape, name).Scan(&shapes[i], &columns); err != nil {
			return "", err
		}
	}
	if !slices.Equal(shapes[0], shapes[1]) {
		return "", fmt.Errorf("table %s %w", t, ErrAltered)
	}
	return columns, nil
}
