package dbschema

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// relation is a table or view as the catalog has it.
type relation struct {
	OID uint32 // 0 if there is none
	// SQL is its name with its schema's, quoted where need be.
	SQL     string
	IsTable bool
	Refers  []uint32 // the tables that its foreign keys point to

	columns []attribute
	indexes []index
}

// attribute is a column as the catalog has it.
type attribute struct {
	Relation  uint32
	Name, SQL string
	TypeOID   uint32
	Modifier  int32
	// Types names its type and, for a domain, each type beneath that. TypeOIDs identifies them.
	Types     []string
	TypeOIDs  []uint32
	Collation string // quoted, or empty for a type that has none
	NotNull   bool
	Defaulted bool // an insert that leaves it out gives it a value
	Serial    bool // that value comes from a sequence
	Generated bool // an insert cannot give it a value
	Computed  bool // it is generated from other columns, and so is no identity
}

// index is one that serves every row, and can find those that have a value.
type index struct {
	Relation uint32
	Columns  []string // "" stands for an expression, or for a column under another collation
	Unique   bool
	Primary  bool
}

// column returns the column of a name, or nil.
func (r *relation) column(name string) *attribute {
	if i := slices.IndexFunc(r.columns, func(a attribute) bool { return a.Name == name }); i >= 0 {
		return &r.columns[i]
	}
	return nil
}

// readModel returns the relations of a model's tables, in the same order.
func readModel(ctx context.Context, conn pg.Conn, m *model.Model) ([]*relation, error) {
	var schemas, names []string
	for _, t := range m.Tables {
		schemas, names = append(schemas, cmp.Or(t.Schema, conn.Schema)), append(names, t.Relation)
	}
	return readRelations(ctx, conn, schemas, names)
}

func readTable(ctx context.Context, conn pg.Conn, t *model.Table) (*relation, error) {
	return readRelation(ctx, conn, cmp.Or(t.Schema, conn.Schema), t.Relation)
}

func readRelation(ctx context.Context, conn pg.Conn, schema, name string) (*relation, error) {
	relations, err := readRelations(ctx, conn, []string{schema}, []string{name})
	if err != nil {
		return nil, err
	}
	return relations[0], nil
}

// readRelations needs no privilege, and takes no lock on the relations.
// It asks about all of them at once, as planning these queries costs more than running them.
func readRelations(ctx context.Context, conn pg.Conn, schemas, names []string) ([]*relation, error) {
	found, err := pg.Structs[relation](conn.Query(ctx, selectRelations, schemas, names))
	relations, oids := make([]*relation, len(found)), make([]uint32, len(found))
	for i := range found {
		relations[i], oids[i] = &found[i], found[i].OID
	}
	var columns []attribute
	if err == nil {
		columns, err = pg.Structs[attribute](conn.Query(ctx, selectAttributes, oids))
	}
	var indexes []index
	if err == nil {
		indexes, err = pg.Structs[index](conn.Query(ctx, selectIndexes, oids))
	}
	if err != nil {
		return nil, fmt.Errorf("look up %s in the catalog: %w", strings.Join(names, ", "), err)
	}
	for _, r := range relations {
		r.columns = slices.DeleteFunc(slices.Clone(columns), func(a attribute) bool { return a.Relation != r.OID })
		r.indexes = slices.DeleteFunc(slices.Clone(indexes), func(i index) bool { return i.Relation != r.OID })
	}
	return relations, nil
}

const selectRelations = `
	SELECT coalesce(c.oid, 0) AS oid, format('%I.%I', schema, name) AS sql, coalesce(relkind IN ('r', 'p'), false) AS is_table,
		array(SELECT confrelid FROM pg_constraint WHERE contype = 'f' AND conrelid = c.oid) AS refers
	FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS wanted (schema, name, position)
	LEFT JOIN pg_class c ON relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = schema)
		AND relname = name AND relkind IN ('r', 'p', 'v', 'm', 'f')
	ORDER BY position`

// OFFSET 0 keeps each lookup on an index: as a join, it would read the whole of its catalog.
const selectAttributes = `
	SELECT attrelid AS relation, attname AS name, quote_ident(attname) AS sql, atttypid AS type_oid, atttypmod AS modifier, types, type_oids,
		coalesce((SELECT format('%s.%I', collnamespace::regnamespace, collname) FROM pg_collation WHERE oid = attcollation), '') AS collation,
		attnotnull OR domain_not_null AS not_null,
		atthasdef OR attidentity <> '' OR domain_defaulted AS defaulted,
		attidentity <> '' OR EXISTS (SELECT FROM pg_depend
			WHERE classid = 'pg_class'::regclass AND refclassid = classid AND refobjid = attrelid AND refobjsubid = attnum
				AND (SELECT relkind FROM pg_class WHERE oid = objid) = 'S' OFFSET 0) AS serial,
		attgenerated <> '' OR attidentity = 'a' AS generated, attgenerated <> '' AS computed
	FROM pg_attribute, LATERAL (
		WITH RECURSIVE layers AS (
			SELECT 0 AS depth, oid AS type, atttypmod AS modifier, typbasetype, typtypmod, typnotnull, typdefault FROM pg_type WHERE oid = atttypid
			UNION ALL SELECT depth + 1, base.oid, layers.typtypmod, base.typbasetype, base.typtypmod, base.typnotnull, base.typdefault
			FROM layers, LATERAL (SELECT * FROM pg_type WHERE oid = layers.typbasetype OFFSET 0) AS base)
		SELECT array_agg(format_type(type, modifier) ORDER BY depth) AS types, array_agg(type ORDER BY depth) AS type_oids,
			bool_or(typnotnull) AS domain_not_null, bool_or(typdefault IS NOT NULL) AS domain_defaulted
		FROM layers) AS type
	WHERE attrelid = ANY($1::oid[]) AND attnum > 0 AND NOT attisdropped ORDER BY attnum`

const selectIndexes = `
	SELECT indrelid AS relation, indisunique AS unique, indisprimary AS primary, array(
		SELECT coalesce((SELECT attname::text FROM pg_attribute WHERE attrelid = indrelid AND attnum = indkey[i] AND attcollation = indcollation[i]), '')
		FROM generate_series(0, indnkeyatts - 1) AS i ORDER BY i) AS columns
	FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = relam
	WHERE indrelid = ANY($1::oid[]) AND indisvalid AND indpred IS NULL AND amname IN ('btree', 'hash') ORDER BY indnkeyatts, indexrelid`

// scopeColumns names the columns of a table's scope.
func scopeColumns(t *model.Table) (names []string) {
	for _, constant := range t.Scope {
		names = append(names, constant.Column)
	}
	return names
}

// ownedColumns names the columns that a sync writes: first those that tell a row from all others, then the rest.
func ownedColumns(t *model.Table) []string {
	names := append([]string{t.HotelID.Name}, scopeColumns(t)...)
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return names
}

// identifyingColumns names the columns that tell a row from all others.
func identifyingColumns(t *model.Table) []string {
	return ownedColumns(t)[:1+len(t.Scope)+t.KeyColumns]
}

// isBuiltIn reports whether a column is one of those that the nine tables always have.
func isBuiltIn(m *model.Model, t *model.Table, column string) bool {
	return m.IsStandard(t) && slices.Contains(ownedColumns(model.Standard().Tables[t.Index]), column)
}
