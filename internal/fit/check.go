package fit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Check returns an *Error if the model's tables cannot be put to the use. It begins with
// all that Bind checks. It reads only the catalog, and waits for no lock on the tables.
func Check(ctx context.Context, conn pg.Conn, m *model.Model, use Use) error {
	_, err := BindFor(ctx, conn, m.Spec, use)
	return err
}

// BindFor is Bind and Check in one reading of the catalog.
func BindFor(ctx context.Context, conn pg.Conn, spec model.Spec, use Use) (*model.Model, error) {
	declared, err := model.New(spec, model.Binding{})
	if err != nil {
		return nil, err
	}
	var schemas []string
	for _, t := range declared.Tables {
		schemas = append(schemas, cmp.Or(t.Schema, conn.Schema))
	}
	problems, err := pg.Values[string](conn.Query(ctx, roleProblems, schemas))
	if err != nil {
		return nil, fmt.Errorf("check the role's privileges: %w", err)
	}
	if len(problems) > 0 { // the types of a schema that cannot be used cannot be looked up
		return nil, &Error{problems}
	}
	c := checker{conn: conn, use: use}
	if c.model, c.relations, err = bind(ctx, conn, declared); err != nil {
		return nil, err
	}
	for _, t := range c.model.Tables {
		if err := c.checkTable(ctx, t); err != nil {
			return nil, fmt.Errorf("check table %s: %w", t, err)
		}
	}
	if err := c.err(); err != nil {
		return nil, err
	}
	return c.model, nil
}

// checker holds a bound model's relations against a use.
type checker struct {
	findings
	conn      pg.Conn
	use       Use
	model     *model.Model
	relations []*relation
}

func (c *checker) checkTable(ctx context.Context, t *model.Table) error {
	r := c.relations[t.Index]
	var referenced []string
	for _, child := range c.model.Tables {
		if child.Parent == t {
			referenced = append(referenced, child.References)
		}
	}
	if err := c.ask(ctx, tableProblems, r.OID, r.SQL, ownedColumns(t), referenced, c.use.privileges(c.model, t), c.use != Read, needsCopy(t)); err != nil {
		return err
	}
	c.checkIndexes(t, r)
	if t.Parent != nil && t.Translates == nil {
		c.checkParentIsUnique(t, c.relations[t.Parent.Index])
	}
	if c.use < Sync {
		return nil
	}
	if c.use == Swap && t.Schema != "" {
		c.add("write mode swap would replace table %s, which hotelsync did not make; set HOTELSYNC_WRITE_MODE to table or atomic", r.SQL)
	}
	c.checkPrimaryKey(t, r)
	var unfed []string
	for _, a := range r.columns {
		if a.NotNull && !a.Defaulted && !slices.Contains(ownedColumns(t), a.Name) {
			unfed = append(unfed, a.Name)
		}
	}
	if err := c.ask(ctx, insertProblems, r.OID, r.SQL, ownedColumns(t), unfed); err != nil {
		return err
	}
	return c.checkKeysOnto(ctx, t)
}

// ask adds the problems that a query selects.
func (c *checker) ask(ctx context.Context, query string, args ...any) error {
	problems, err := pg.Values[string](c.conn.Query(ctx, query, args...))
	c.findings = append(c.findings, problems...)
	return err
}

const roleProblems = `
	SELECT format('role %I cannot use schema %I; run GRANT USAGE ON SCHEMA %2$I TO %1$I', current_user, nspname)
	FROM pg_namespace WHERE nspname = ANY($1::text[]) AND NOT has_schema_privilege(oid, 'USAGE')
	UNION ALL
	SELECT format('role %I cannot make temporary tables; run GRANT TEMP ON DATABASE %I TO %1$I', current_user, current_database())
	WHERE NOT has_database_privilege(current_database(), 'TEMP')`

// tableProblems takes the table's oid and name, the columns that are written and those that are only
// read, the privileges needed, whether the run writes, and whether rows are copied in.
const tableProblems = `
	WITH found AS (SELECT $2::text AS name, * FROM pg_class WHERE oid = $1),
	usable AS (SELECT * FROM found WHERE relkind IN ('r', 'p') OR NOT $6::boolean)

	SELECT format('%s is a %s, not a table; rename it and put the table back, or set another HOTELSYNC_SCHEMA',
		name, (pg_identify_object('pg_class'::regclass, oid, 0)).type)
	FROM found WHERE NOT EXISTS (TABLE usable)
	UNION ALL
	SELECT format('role %I lacks privileges on table %s; run GRANT %s ON %2$s TO %1$I', current_user, name, string_agg(privilege, ', '))
	FROM usable, unnest($5::text[]) AS privilege
	WHERE CASE privilege WHEN 'DELETE' THEN NOT has_table_privilege(oid, privilege) ELSE EXISTS (
		SELECT FROM unnest($3::text[] || CASE privilege WHEN 'SELECT' THEN $4::text[] END) AS needed
		WHERE NOT has_column_privilege(usable.oid, needed, privilege)) END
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
			WHERE format('%I.%I', schemaname, tablename) = name AND (pubupdate OR pubdelete))`

// insertProblems takes the table's oid and name, the columns that are written, and the required
// ones that are not. A trigger that runs before each inserted row (tgtype 7) may fill those.
const insertProblems = `
	SELECT format('column %I of table %s is NOT NULL and nothing fills it; add it to the model, give it a default, or let it be NULL', unfed, $2::text)
	FROM unnest($4::text[]) AS unfed
	WHERE NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = $1 AND tgtype & 7 = 7 AND tgenabled <> 'D')
	UNION ALL
	SELECT format('role %I cannot number new rows of table %s; run GRANT USAGE ON SEQUENCE %s TO %1$I', current_user, $2::text, s.oid::regclass)
	FROM pg_attrdef d JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
	JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid AND refclassid = 'pg_class'::regclass
	JOIN pg_class s ON s.oid = refobjid
	WHERE adrelid = $1 AND attname <> ALL($3::text[]) AND CASE s.relkind WHEN 'S' THEN NOT has_sequence_privilege(s.oid, 'USAGE, UPDATE') END`
