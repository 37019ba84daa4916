package dbschema

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// CheckOwner returns an *Error if another schema owns any of the rows that the model would write. It only reads.
func CheckOwner(ctx context.Context, conn pg.Conn, m *model.Model) error {
	o, err := readOwners(ctx, conn)
	if err != nil {
		return err
	}
	_, err = o.grant(ctx, m.Spec, false)
	return err
}

// Claim makes the schema the owner of the model's tables and scopes, and of no others. Where another
// schema owns some, it returns an *Error, unless takeOver is set. That schema is then refused from now on.
func Claim(ctx context.Context, tx pg.Tx, spec model.Spec, takeOver bool) error {
	o, err := lockOwners(ctx, tx)
	if err != nil {
		return err
	}
	claims, err := o.grant(ctx, spec, takeOver)
	if err != nil {
		return err
	}
	return o.own.record(ctx, tx, claims)
}

// PublishClaims shows what the schema owns to the roles that cannot read its bookkeeping.
func PublishClaims(ctx context.Context, tx pg.Tx) error {
	o, err := lockOwners(ctx, tx)
	if err != nil || o.held == nil {
		return err
	}
	return o.own.record(ctx, tx, o.held)
}

// owners holds the claims of all schemas in the database.
type owners struct {
	conn   pg.Conn
	own    bookkeeping
	held   []claim
	rivals []rival // the highest rank first
}

// rival is another schema's claim.
type rival struct {
	claim
	schema string
}

// lockOwners takes one lock for the whole database, so that of two schemas that start at once, the second sees the first.
func lockOwners(ctx context.Context, tx pg.Tx) (*owners, error) {
	if err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('hotelsync'), hashtext('claims'))`); err != nil {
		return nil, err
	}
	return readOwners(ctx, tx.Conn)
}

func readOwners(ctx context.Context, conn pg.Conn) (*owners, error) {
	all, err := pg.Structs[bookkeeping](conn.Query(ctx, selectBookkeeping))
	if err != nil {
		return nil, err
	}
	o := &owners{conn: conn}
	for _, b := range all {
		claims, err := b.claims(ctx, conn)
		if err != nil {
			return nil, err
		}
		if b.Schema == conn.Schema {
			o.own, o.held = b, claims
			continue
		}
		for _, c := range claims {
			o.rivals = append(o.rivals, rival{c, b.Schema})
		}
	}
	slices.SortStableFunc(o.rivals, func(a, b rival) int { return b.Rank - a.Rank })
	return o, nil
}

// grant returns the model's claims, each ranked above every rival that it overlaps.
func (o *owners) grant(ctx context.Context, spec model.Spec, takeOver bool) ([]claim, error) {
	wanted, err := claimsOf(o.conn.Schema, spec)
	if err != nil {
		return nil, err
	}
	for i := range wanted {
		c := &wanted[i]
		for _, held := range o.held {
			if held.covers(*c) {
				c.Rank = max(c.Rank, held.Rank)
			}
		}
		for _, r := range o.rivals {
			if r.Table != c.Table || r.Rank < c.Rank {
				continue
			}
			apart, err := o.areApart(ctx, c.Scope, r.Scope)
			switch {
			case err != nil:
				return nil, err
			case apart:
			case takeOver:
				c.Rank = r.Rank + 1
			default:
				return nil, problem("schema %s owns the rows of table %s.%s that schema %s would write; correct HOTELSYNC_SCHEMA or the model's tables and scope, "+
					"or stop the processes of %[1]s and run hotelsync migrate --take-over", r.schema, c.Table.Schema, c.Table.Name, o.conn.Schema)
			}
		}
	}
	return wanted, nil
}

// areApart reports whether no row can lie in both scopes, because they give one column two values.
func (o *owners) areApart(ctx context.Context, ours, theirs []condition) (bool, error) {
	for _, a := range ours {
		for _, b := range theirs {
			if a.Table != b.Table || a.Column != b.Column || a.Value == b.Value {
				continue
			}
			if same, err := o.meanTheSame(ctx, a, b.Value); err != nil || !same {
				return err == nil, err
			}
		}
	}
	return false, nil
}

// meanTheSame compares in the column's type, in which 7 and 07 may be one value.
func (o *owners) meanTheSame(ctx context.Context, c condition, value string) (bool, error) {
	r, err := readRelation(ctx, o.conn, c.Table.Schema, c.Table.Name)
	if err != nil {
		return false, err
	}
	a := r.column(c.Column)
	if a == nil {
		return false, nil
	}
	if strings.HasSuffix(a.baseType(), "citext") {
		return strings.EqualFold(c.Value, value), nil
	}
	actual, refusal, err := resolve(ctx, o.conn, a.TypeOID, a.Modifier)
	if err != nil || refusal != nil {
		return false, err
	}
	ours, _ := actual.Encode([]byte(c.Value), new([]byte))
	theirs, _ := actual.Encode([]byte(value), new([]byte))
	return bytes.Equal(ours, theirs), nil
}
