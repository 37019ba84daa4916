package dbschema

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// claim says that a schema writes the rows of a table that lie in a scope.
type claim struct {
	Table tableName   `json:"table"`
	Scope []condition `json:"scope,omitempty"`
	// Rank rises with each take-over. Of two claims that overlap, only a higher one holds.
	Rank int `json:"rank,omitempty"`
}

type tableName struct {
	Schema string `json:"schema"`
	Name   string `json:"name"`
}

// condition is a constant of the scope of a table, or of one of its parents.
type condition struct {
	Table tableName `json:"table"`
	model.Constant
}

// claimsOf covers the tables of translations too, so that a change of languages changes no claim.
func claimsOf(schema string, spec model.Spec) ([]claim, error) {
	translated := spec
	translated.Translated = true
	m, err := model.New(translated, model.Binding{})
	if err != nil {
		m, err = model.New(spec, model.Binding{})
	}
	if err != nil {
		return nil, err
	}
	name := func(t *model.Table) tableName { return tableName{cmp.Or(t.Schema, schema), t.Relation} }
	claims := make([]claim, len(m.Tables))
	for i, t := range m.Tables {
		claims[i].Table = name(t)
		for scoped := t; scoped != nil; scoped = scoped.Parent {
			for _, constant := range scoped.Scope {
				claims[i].Scope = append(claims[i].Scope, condition{name(scoped), constant})
			}
		}
	}
	return claims, nil
}

// covers reports whether all of the other claim's rows are among c's.
func (c claim) covers(other claim) bool {
	return c.Table == other.Table && !slices.ContainsFunc(c.Scope, func(k condition) bool { return !slices.Contains(other.Scope, k) })
}

// bookkeeping is what the catalog shows, to any role, of a schema's state table.
type bookkeeping struct {
	Schema   string
	Readable bool
	Owned    bool
	Comment  string
}

const selectBookkeeping = `
	SELECT left(nspname, -length('_sync')) AS schema, coalesce(obj_description(c.oid, 'pg_class'), '') AS comment,
		has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT') AS readable, pg_has_role(relowner, 'USAGE') AS owned
	FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
	WHERE relname = 'state' AND relkind = 'r' AND right(nspname, length('_sync')) = '_sync'
		AND EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = 'change_log')
	ORDER BY nspname`

// claims returns the schema's claims. One that has recorded none claims the model that it last synced with.
func (b bookkeeping) claims(ctx context.Context, conn pg.Conn) ([]claim, error) {
	if !b.Readable {
		return b.visibleClaims(ctx, conn)
	}
	var state struct {
		Supplier string     `json:"supplier"`
		Model    model.Spec `json:"model"`
		Claims   []claim    `json:"claims"`
	}
	// Through the row's JSON, as that schema may be at any version.
	table := pgx.Identifier{b.Schema + "_sync", "state"}.Sanitize()
	if err := conn.QueryRow(ctx, `SELECT coalesce((SELECT to_jsonb(s) FROM `+table+` s), '{}')`).Scan(&state); err != nil {
		return nil, fmt.Errorf("read which tables schema %s owns: %w", b.Schema, err)
	}
	if state.Claims != nil || state.Supplier == "" {
		return state.Claims, nil
	}
	return claimsOf(b.Schema, state.Model)
}

// visibleClaims are those in the comment, or else the nine tables if the schema has them.
func (b bookkeeping) visibleClaims(ctx context.Context, conn pg.Conn) ([]claim, error) {
	var published []claim
	if json.Unmarshal([]byte(b.Comment), &published) == nil {
		return published, nil
	}
	conn.Schema = b.Schema
	if hasNine, err := HasTables(ctx, conn, model.Spec{}); err != nil || !hasNine {
		return nil, err
	}
	return claimsOf(b.Schema, model.Spec{})
}

// record keeps the claims. It repeats them in the table's comment, which every role can read and only the owner set.
func (b bookkeeping) record(ctx context.Context, tx pg.Tx, claims []claim) error {
	encoded, err := json.Marshal(claims)
	if err != nil {
		return err
	}
	err = tx.Exec(ctx, `UPDATE {sync}.state SET claims = $1 WHERE claims IS DISTINCT FROM $1`, encoded)
	if err != nil || !b.Owned || b.Comment == string(encoded) {
		return err
	}
	var statement string
	if err := tx.QueryRow(ctx, `SELECT format('COMMENT ON TABLE {sync}.state IS %L', $1::text)`, string(encoded)).Scan(&statement); err != nil {
		return err
	}
	_, err = tx.Raw.Exec(ctx, statement)
	return err
}
