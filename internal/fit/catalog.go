package fit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// relation is a table or view as the catalog has it.
type relation struct {
	OID uint32 // 0 if there is none
	// SQL is its name with its schema's, quoted where need be.
	SQL     string
	IsTable bool

	columns []attribute
	indexes []index
}

// attribute is a column as the catalog has it.
type attribute struct {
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
}

// index is one that serves every row, and can find those that have a value.
type index struct {
	Columns []string // "" stands for an expression, or for a column under another collation
	Unique  bool
	Primary bool
}

// column returns the column of a name, or nil.
func (r *relation) column(name string) *attribute {
	if i := slices.IndexFunc(r.columns, func(a attribute) bool { return a.Name == name }); i >= 0 {
		return &r.columns[i]
	}
	return nil
}

// readModel returns the relations of a model's tables, in the same order.
func readModel(ctx context.Context, conn pg.Conn, m *model.Model) (relations []*relation, err error) {
	for _, t := range m.Tables {
		r, err := readTable(ctx, conn, t)
		if err != nil {
			return nil, err
		}
		relations = append(relations, r)
	}
	return relations, nil
}

func readTable(ctx context.Context, conn pg.Conn, t *model.Table) (*relation, error) {
	return readRelation(ctx, conn, cmp.Or(t.Schema, conn.Schema), t.Relation)
}

// readRelation needs no privilege, and takes no lock on the relation.
func readRelation(ctx context.Context, conn pg.Conn, schema, name string) (*relation, error) {
	var r relation
	err := conn.QueryRow(ctx, `
		SELECT coalesce(c.oid, 0), format('%I.%I', $1::text, $2::text), coalesce(relkind IN ('r', 'p'), false)
		FROM (SELECT) AS one LEFT JOIN (pg_class c JOIN pg_namespace n ON n.oid = relnamespace)
			ON nspname = $1::text AND relname = $2::text AND relkind IN ('r', 'p', 'v', 'm', 'f')`, schema, name).Scan(&r.OID, &r.SQL, &r.IsTable)
	if err == nil {
		r.columns, err = pg.Structs[attribute](conn.Query(ctx, selectAttributes, r.OID))
	}
	if err == nil {
		r.indexes, err = pg.Structs[index](conn.Query(ctx, selectIndexes, r.OID))
	}
	if err != nil {
		return nil, fmt.Errorf("look up table %s.%s: %w", schema, name, err)
	}
	return &r, nil
}

const selectAttributes = `
	SELECT attname AS name, quote_ident(attname) AS sql, atttypid AS type_oid, atttypmod AS modifier, types, type_oids,
		coalesce((SELECT format('%s.%I', collnamespace::regnamespace, collname) FROM pg_collation WHERE oid = attcollation), '') AS collation,
		attnotnull OR domain_not_null AS not_null,
		atthasdef OR attidentity <> '' OR domain_defaulted AS defaulted,
		attidentity <> '' OR EXISTS (SELECT FROM pg_depend JOIN pg_class s ON s.oid = objid AND relkind = 'S'
			WHERE classid = 'pg_class'::regclass AND refclassid = classid AND refobjid = attrelid AND refobjsubid = attnum) AS serial,
		attgenerated <> '' OR attidentity = 'a' AS generated
	FROM pg_attribute, LATERAL (
		WITH RECURSIVE layers (depth, type, modifier) AS (
			SELECT 0, atttypid, atttypmod
			UNION ALL SELECT depth + 1, typbasetype, typtypmod FROM layers JOIN pg_type ON oid = type AND typtype = 'd')
		SELECT array_agg(format_type(type, modifier) ORDER BY depth) AS types, array_agg(type ORDER BY depth) AS type_oids,
			bool_or(typnotnull) AS domain_not_null, bool_or(typdefault IS NOT NULL) AS domain_defaulted
		FROM layers JOIN pg_type ON oid = type) AS type
	WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`

const selectIndexes = `
	SELECT indisunique AS unique, indisprimary AS primary, array(
		SELECT coalesce(attname::text, '') FROM generate_series(0, indnkeyatts - 1) AS i
		LEFT JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[i] AND attcollation = indcollation[i] ORDER BY i) AS columns
	FROM pg_index JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = relam
	WHERE indrelid = $1 AND indisvalid AND indpred IS NULL AND amname IN ('btree', 'hash') ORDER BY indnkeyatts, indexrelid`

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
