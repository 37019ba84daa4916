package dbschema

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
	declared, err := declare(ctx, conn, spec)
	if err != nil {
		return nil, err
	}
	var schemas []string
	for _, t := range declared.Tables {
		schemas = append(schemas, cmp.Or(t.Schema, conn.Schema))
	}
	problems, err := pg.Values[string](conn.Query(ctx, databaseProblems, schemas, use >= Sync))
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
	if err := c.check(ctx); err != nil {
		return nil, fmt.Errorf("check the tables: %w", err)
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

// check asks about all tables at once, as planning its queries costs more than running them.
func (c *checker) check(ctx context.Context) error {
	var all []needs
	for _, t := range c.model.Tables {
		all = append(all, c.needsOf(t))
		c.checkShape(t)
	}
	problems, err := pg.Values[string](c.conn.Query(ctx, tableProblems, all, c.use != Read, c.use >= Sync))
	c.findings = append(problems, c.findings...)
	if err == nil {
		err = c.checkAfterWrite(ctx)
	}
	if err != nil || c.use < Sync {
		return err
	}
	return c.checkForeignKeys(ctx)
}

func (c *checker) checkShape(t *model.Table) {
	r := c.relations[t.Index]
	c.checkIndexes(t, r)
	if t.Parent != nil && t.Translates == nil {
		c.checkParentIsUnique(t, c.relations[t.Parent.Index])
	}
	if c.use == Swap && t.Schema != "" {
		c.add("write mode swap would replace table %s, which hotelsync did not make; set HOTELSYNC_WRITE_MODE to table or atomic", r.SQL)
	}
	if c.use >= Sync {
		c.checkPrimaryKey(t, r)
	}
}

// needs is what a use asks of one table.
type needs struct {
	Relation uint32 `json:"relation"`
	Name     string `json:"name"`
	// Written and Referenced columns are both read. Unfed ones are required, and not written.
	Written    []string `json:"written"`
	Referenced []string `json:"referenced"`
	Unfed      []string `json:"unfed"`
	Privileges []string `json:"privileges"`
	Copies     bool     `json:"copies"`
	// Carried columns are the user's own in a replaced table. They are read from a deleted row, and inserted again.
	Carried []string `json:"carried"`
}

func (c *checker) needsOf(t *model.Table) needs {
	r := c.relations[t.Index]
	n := needs{Relation: r.OID, Name: r.SQL, Written: ownedColumns(t), Privileges: c.use.privileges(c.model, t), Copies: needsCopy(t)}
	for _, child := range c.model.Tables {
		if child.Parent == t {
			n.Referenced = append(n.Referenced, child.References)
		}
	}
	for _, a := range r.columns {
		if a.NotNull && !a.Defaulted && !slices.Contains(n.Written, a.Name) {
			n.Unfed = append(n.Unfed, a.Name)
		}
		if c.use != Read && !t.Merge && !a.Computed && !slices.Contains(n.Written, a.Name) {
			n.Carried = append(n.Carried, a.Name)
		}
	}
	return n
}

// databaseProblems takes the tables' schemas, and whether the run inserts. SQL_ASCII stores any bytes as they come.
const databaseProblems = `
	SELECT format('database %I has the encoding %s, which cannot hold all text; use a database made with ENCODING UTF8', current_database(), getdatabaseencoding())
	WHERE $2::boolean AND getdatabaseencoding() NOT IN ('UTF8', 'SQL_ASCII')
	UNION ALL
	SELECT format('role %I cannot use schema %I; run GRANT USAGE ON SCHEMA %2$I TO %1$I', current_user, nspname)
	FROM pg_namespace WHERE nspname = ANY($1::text[]) AND NOT has_schema_privilege(oid, 'USAGE')
	UNION ALL
	SELECT format('role %I cannot make temporary tables; run GRANT TEMP ON DATABASE %I TO %1$I', current_user, current_database())
	WHERE NOT has_database_privilege(current_database(), 'TEMP')`

// tableProblems takes the tables' needs, whether the run writes, and whether it inserts.
// A partition needs a replica identity of its own, even where it is published under an ancestor's name.
// A trigger that runs before each inserted row (tgtype 7) may fill the unfed columns.
const tableProblems = `
	WITH found AS (
		SELECT needs.*, oid, relkind FROM pg_class, jsonb_to_recordset($1)
			AS needs (relation oid, name text, written text[], referenced text[], unfed text[], privileges text[], copies boolean, carried text[])
		WHERE oid = relation),
	usable AS (SELECT * FROM found WHERE relkind IN ('r', 'p') OR NOT $2::boolean)

	SELECT format('%s is a %s, not a table; rename it and put the table back, or set another HOTELSYNC_SCHEMA',
		name, (pg_identify_object('pg_class'::regclass, oid, 0)).type)
	FROM found WHERE oid NOT IN (SELECT oid FROM usable)
	UNION ALL
	SELECT format('role %I lacks privileges on table %s; run GRANT %s ON %2$s TO %1$I', current_user, name, string_agg(privilege, ', ' ORDER BY nth))
	FROM usable, unnest(privileges) WITH ORDINALITY AS each (privilege, nth)
	WHERE CASE privilege WHEN 'DELETE' THEN NOT has_table_privilege(oid, privilege) ELSE EXISTS (
		SELECT FROM unnest(written || CASE privilege WHEN 'SELECT' THEN referenced || carried WHEN 'INSERT' THEN carried END) AS needed
		WHERE NOT has_column_privilege(usable.oid, needed, privilege)) END
	GROUP BY name
	UNION ALL
	SELECT format('row-level security on table %s keeps role %I from %s; disable it, give the role BYPASSRLS, or make the role the owner and set NO FORCE ROW LEVEL SECURITY',
		name, current_user, CASE WHEN $2 THEN 'loading rows' ELSE 'reading rows' END)
	FROM usable WHERE row_security_active(oid) AND ($2 AND copies OR EXISTS ( -- COPY is refused whatever the policies say
		SELECT FROM unnest(privileges) AS privilege WHERE NOT EXISTS (
			SELECT FROM pg_policy, unnest(polroles) AS member
			WHERE polrelid = usable.oid AND polpermissive AND CASE member WHEN 0 THEN true ELSE pg_has_role(member, 'USAGE') END
				AND polcmd::text IN ('*', CASE privilege WHEN 'SELECT' THEN 'r' WHEN 'INSERT' THEN 'a' WHEN 'UPDATE' THEN 'w' ELSE 'd' END))))
	UNION ALL
	SELECT format('table %s is published but has no replica identity, so its rows cannot change; give it a primary key and REPLICA IDENTITY DEFAULT',
		(pg_identify_object('pg_class'::regclass, leaf.oid, 0)).identity)
	FROM usable JOIN pg_class leaf ON leaf.oid = ANY(usable.oid || array(SELECT relid::oid FROM pg_partition_tree(usable.oid) WHERE usable.relkind = 'p'))
	WHERE $2 AND leaf.relkind = 'r' AND relreplident <> 'f'
		AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = leaf.oid AND (indisreplident OR indisprimary AND relreplident = 'd'))
		AND EXISTS (SELECT FROM pg_publication_tables JOIN pg_publication USING (pubname)
			WHERE (pubupdate OR pubdelete) AND format('%I.%I', schemaname, tablename) IN (
				SELECT (pg_identify_object('pg_class'::regclass, member, 0)).identity
				FROM unnest(leaf.oid || array(SELECT relid::oid FROM pg_partition_ancestors(leaf.oid))) AS member))
	UNION ALL
	SELECT format('column %I of table %s is NOT NULL and nothing fills it; add it to the model, give it a default, or let it be NULL', required, name)
	FROM found, unnest(unfed) AS required
	WHERE $3::boolean AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = relation AND tgtype & 7 = 7 AND tgenabled <> 'D')
	UNION ALL
	SELECT format('role %I cannot number new rows of table %s; run GRANT USAGE ON SEQUENCE %s TO %1$I', current_user, name, s.oid::regclass)
	FROM found JOIN pg_attrdef d ON adrelid = relation JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
	JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid AND refclassid = 'pg_class'::regclass
	JOIN pg_class s ON s.oid = refobjid
	WHERE $3 AND attname <> ALL(written) AND CASE s.relkind WHEN 'S' THEN NOT has_sequence_privilege(s.oid, 'USAGE, UPDATE') END`
