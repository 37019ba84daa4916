package dbschema

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/internal/model/coltype"
	"hotelsync/internal/pg"
)

// findType looks a type up by its name in SQL. The oid is 0 if there is none.
func findType(ctx context.Context, conn pg.Conn, name string) (oid uint32, collatable bool, err error) {
	err = conn.QueryRow(ctx, `
		SELECT coalesce(oid, 0), coalesce(typcollation <> 0, false)
		FROM to_regtype($1::text) AS found LEFT JOIN pg_type ON oid = found`, name).Scan(&oid, &collatable)
	return oid, collatable, err
}

// hasType reports whether a column is of the declared type, or of a domain over it.
func hasType(ctx context.Context, conn pg.Conn, a *attribute, declared coltype.Type) (bool, error) {
	if declared.Unresolved {
		oid, _, err := findType(ctx, conn, declared.SQL)
		return slices.Contains(a.TypeOIDs, oid), err
	}
	return slices.ContainsFunc(a.Types, func(name string) bool {
		actual, err := coltype.Parse(name)
		return err == nil && actual.SQL == declared.SQL
	}), nil
}

// baseType names the type beneath any domains.
func (a *attribute) baseType() string { return a.Types[len(a.Types)-1] }

func (a *attribute) baseOID() uint32 { return a.TypeOIDs[len(a.TypeOIDs)-1] }

func (a *attribute) isText() bool {
	return a.baseOID() == pgtype.TextOID || a.baseOID() == pgtype.VarcharOID
}

func (a *attribute) isInteger() bool {
	return slices.Contains([]uint32{pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID}, a.baseOID())
}

// canEqual reports whether two columns can be joined.
func (a *attribute) canEqual(other *attribute) bool {
	return a.baseOID() == other.baseOID() || a.isText() && other.isText() || a.isInteger() && other.isInteger()
}

// resolve tells a type that no sync can write, the refusal, from a failure of the database.
func resolve(ctx context.Context, conn pg.Conn, oid uint32, modifier int32) (t coltype.Type, refusal, err error) {
	t, err = coltype.Resolve(ctx, conn, oid, modifier)
	if err != nil && pg.Code(err) == "" && !pg.Unavailable(err) && ctx.Err() == nil {
		return t, err, nil
	}
	return t, nil, err
}
