package coltype

import (
	"context"
	"fmt"

	"hotelsync/internal/pg"
)

// Lookup resolves a type that Parse left Unresolved, and returns any other as it is.
// A name without a schema is looked for on the connection's search path.
func Lookup(ctx context.Context, conn pg.Conn, t Type) (Type, error) {
	if !t.Unresolved {
		return t, nil
	}
	var oid *uint32
	if err := conn.QueryRow(ctx, `SELECT to_regtype($1)::oid`, t.SQL).Scan(&oid); err != nil {
		return Type{}, fmt.Errorf("look up type %s: %w", t.SQL, err)
	}
	if oid == nil {
		return Type{}, fmt.Errorf("type %s does not exist; check its spelling, name its schema, or create it", t.SQL)
	}
	return Resolve(ctx, conn, *oid, noTypmod)
}

const describeType = `
	SELECT format_type(t.oid, $2), quote_ident(n.nspname), quote_ident(t.typname), t.typtype = 'e',
		t.typbasetype, t.typtypmod,
		coalesce((SELECT e.oid FROM pg_type e WHERE e.oid = t.typelem AND e.typarray = t.oid), 0),
		ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder)
	FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
	WHERE t.oid = $1`

// Resolve works out a column's type from its atttypid and atttypmod. The SQL of an enum
// or a domain always has its schema, so it means the same on any search path.
func Resolve(ctx context.Context, conn pg.Conn, oid uint32, typmod int32) (Type, error) {
	for _, b := range builtIns {
		if b.oid == oid {
			return b.with(typmod), nil
		}
	}
	var (
		shown, schema, name string
		isEnum              bool
		base, element       uint32
		baseTypmod          int32
		labels              []string
	)
	err := conn.QueryRow(ctx, describeType, oid, typmod).Scan(&shown, &schema, &name, &isEnum, &base, &baseTypmod, &element, &labels)
	if err != nil {
		return Type{}, fmt.Errorf("read type %d from the catalog: %w", oid, err)
	}
	sql := hideBraces(schema) + "." + hideBraces(name)
	switch {
	case isEnum:
		return Type{SQL: sql, Kind: Enum, oid: oid, labels: labels}, nil
	case base != 0:
		t, err := Resolve(ctx, conn, base, baseTypmod)
		if err != nil {
			return Type{}, fmt.Errorf("domain %s: %w", shown, err)
		}
		t.SQL, t.oid = sql, oid
		return t, nil
	case name == "citext":
		return Type{SQL: sql, Kind: Text, oid: oid, typmod: noTypmod, citextSchema: hideBraces(schema)}, nil
	case element != 0:
		t, err := Resolve(ctx, conn, element, typmod)
		if err != nil {
			return Type{}, err
		}
		if t.Kind == Array {
			return Type{}, fmt.Errorf("type %q is an array of arrays; use an array of one dimension, or jsonb", shown)
		}
		return arrayOf(t), nil
	}
	return Type{}, unsupported(shown)
}
