package fit

import (
	"context"
	"fmt"
	"strings"

	"hotelsync/internal/pg"
)

// Error lists what stands in the way, each with its way out.
type Error struct{ Problems []string }

func (e *Error) Error() string {
	return "the database is not fit for a run: " + strings.Join(e.Problems, ". Also, ")
}

// Check returns an *Error if the tables, given in the order in which they are written,
// cannot be put to the use. It reads only the catalog, and waits for no lock on them.
func Check(ctx context.Context, conn pg.Conn, tables []Table, use Use) error {
	problems, err := pg.Values[string](conn.Query(ctx, roleProblems, schemas(tables)))
	if err != nil {
		return fmt.Errorf("check the role's privileges: %w", err)
	}
	if len(problems) > 0 { // the tables of a schema that cannot be used cannot be looked up
		return &Error{problems}
	}
	for i, table := range tables {
		found, err := checkTable(ctx, conn, table, tables[:i], use)
		if err != nil {
			return fmt.Errorf("check table %s: %w", table, err)
		}
		problems = append(problems, found...)
	}
	if len(problems) > 0 {
		return &Error{problems}
	}
	return nil
}

func checkTable(ctx context.Context, conn pg.Conn, t Table, earlier []Table, use Use) ([]string, error) {
	var names, types []string
	for _, column := range t.Columns {
		names, types = append(names, column.Name), append(types, column.Type)
	}
	problems, err := pg.Values[string](conn.Query(ctx, tableProblems,
		t.Schema, t.Name, names, types, use.privileges(t), use != Read, t.DeletedBySync))
	if err != nil || !use.syncs() {
		return problems, err
	}
	keys, err := keyProblems(ctx, conn, t, earlier, use)
	return append(problems, keys...), err
}

func schemas(tables []Table) (names []string) {
	for _, table := range tables {
		names = append(names, table.Schema)
	}
	return names
}

const roleProblems = `
	SELECT format('role %I cannot use schema %I; run GRANT USAGE ON SCHEMA %2$I TO %1$I', current_user, nspname)
	FROM pg_namespace WHERE nspname = ANY($1::text[]) AND NOT has_schema_privilege(oid, 'USAGE')
	UNION ALL
	SELECT format('role %I cannot make temporary tables; run GRANT TEMP ON DATABASE %I TO %1$I', current_user, current_database())
	WHERE NOT has_database_privilege(current_database(), 'TEMP')`

// tableProblems takes the table's schema and name, its columns' names and types, the
// privileges needed, whether the run writes, and whether rows are deleted and copied in.
const tableProblems = `
	WITH named AS (SELECT format('%I.%I', $1::text, $2::text) AS name),
	found AS (SELECT name, c.* FROM named JOIN pg_class c ON c.oid = to_regclass(name)),
	usable AS (SELECT * FROM found WHERE relkind IN ('r', 'p') OR NOT $6::boolean AND relkind IN ('v', 'm', 'f')),
	columns AS (
		SELECT name, wanted, type::regtype, attnum, atttypid FROM usable CROSS JOIN unnest($3::text[], $4::text[]) AS ours (wanted, type)
		LEFT JOIN pg_attribute ON attrelid = usable.oid AND attname = wanted)

	SELECT format('table %s does not exist; restore it, or create it again as docs/tables.md describes', name)
	FROM named WHERE NOT EXISTS (TABLE found)
	UNION ALL
	SELECT format('%s is a %s, not a table; rename it and put the table back, or set another HOTELSYNC_SCHEMA',
		name, (pg_identify_object('pg_class'::regclass, oid, 0)).type)
	FROM found WHERE NOT EXISTS (TABLE usable)
	UNION ALL
	SELECT format('table %s has no column %I of type %s; add it, or give it that type', name, wanted, type)
	FROM columns WHERE attnum IS NULL OR NOT (atttypid = type OR atttypid = 'varchar'::regtype AND type = 'text'::regtype)
	UNION ALL
	SELECT format('role %I lacks privileges on table %s; run GRANT %s ON %2$s TO %1$I', current_user, name, string_agg(privilege, ', '))
	FROM usable, unnest($5::text[]) AS privilege
	WHERE CASE privilege WHEN 'DELETE' THEN NOT has_table_privilege(oid, privilege)
		ELSE EXISTS (SELECT FROM columns WHERE NOT has_column_privilege(usable.oid, attnum, privilege)) END
	GROUP BY name
	UNION ALL
	SELECT format('row-level security on table %s keeps role %I from %s; disable it, give the role BYPASSRLS, or make the role the owner and set NO FORCE ROW LEVEL SECURITY',
		name, current_user, CASE WHEN $6 THEN 'loading rows' ELSE 'reading rows' END)
	FROM usable WHERE row_security_active(oid) AND ($6 AND $7::boolean OR EXISTS ( -- COPY is refused whatever the policies say
		SELECT FROM unnest($5::text[]) AS privilege WHERE NOT EXISTS (
			SELECT FROM pg_policy, unnest(polroles) AS member
			WHERE polrelid = usable.oid AND polpermissive AND CASE member WHEN 0 THEN true ELSE pg_has_role(member, 'USAGE') END
				AND polcmd::text IN ('*', CASE privilege WHEN 'SELECT' THEN 'r' WHEN 'INSERT' THEN 'a' WHEN 'UPDATE' THEN 'w' ELSE 'd' END))))
	UNION ALL
	SELECT format('table %s is published but has no replica identity, so its rows cannot change; give it a primary key and REPLICA IDENTITY DEFAULT', name)
	FROM usable WHERE $6 AND relkind = 'r' AND relreplident <> 'f'
		AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = usable.oid AND (indisreplident OR indisprimary AND relreplident = 'd'))
		AND EXISTS (SELECT FROM pg_publication_tables JOIN pg_publication USING (pubname)
			WHERE schemaname = $1 AND tablename = $2 AND (pubupdate OR pubdelete))`
