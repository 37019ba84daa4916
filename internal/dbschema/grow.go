package dbschema

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
	"hotelsync/internal/pg"
)

// Readers of a table queue behind an ALTER TABLE that waits for its lock.
const shortLockTimeout = `SET LOCAL lock_timeout = '250ms'`

const insufficientPrivilege = "42501"

// Grow makes the model's missing tables in hotelsync's schema, and adds their missing columns.
// What it cannot add, such as a column of a key or one of the nine tables, it leaves for Bind to name.
// If a table is busy, the error is one that pg.Contended knows, and Grow can be called again.
func Grow(ctx context.Context, db pg.DB, spec model.Spec) error {
	m, err := declare(ctx, db.Conn, spec)
	if err != nil {
		return err
	}
	relations, err := readModel(ctx, db.Conn, m)
	if err != nil {
		return err
	}
	for _, t := range m.Tables {
		if t.Schema != "" || len(missingColumns(m, t, relations[t.Index])) == 0 {
			continue
		}
		// A transaction for each table, so that none stays locked while another's lock is awaited.
		if err := db.Tx(ctx, func(tx pg.Tx) error { return growTable(ctx, tx, m, t) }); err != nil {
			return err
		}
	}
	return nil
}

// missingColumns names the columns that Grow is to make.
func missingColumns(m *model.Model, t *model.Table, r *relation) []string {
	switch {
	case r.OID == 0 && !m.IsStandard(t):
		return ownedColumns(t)
	case !r.IsTable:
		return nil
	}
	return slices.DeleteFunc(ownedColumns(t)[len(identifyingColumns(t)):], func(name string) bool {
		return r.column(name) != nil || isBuiltIn(m, t, name)
	})
}

func growTable(ctx context.Context, tx pg.Tx, m *model.Model, t *model.Table) error {
	if err := tx.Lock(ctx, "grow"); err != nil {
		return err
	}
	r, err := readTable(ctx, tx.Conn, t) // another process may have been first
	if err != nil {
		return err
	}
	var columns []newColumn
	for _, name := range missingColumns(m, t, r) {
		column, err := defineColumn(ctx, tx.Conn, t, name)
		if err != nil || column == nil {
			return err
		}
		columns = append(columns, *column)
	}
	if len(columns) == 0 {
		return nil
	}
	if err = tx.Exec(ctx, shortLockTimeout); err != nil {
		return err
	}
	if r.OID == 0 {
		return change(ctx, tx, r, createTable(t, r, columns))
	}
	return addColumns(ctx, tx, r, columns)
}

// newColumn is a column's definition, apart from NOT NULL.
type newColumn struct {
	name, definition string
	required         bool
}

// defineColumn returns nil if the column is to be like another, which does not exist.
func defineColumn(ctx context.Context, conn pg.Conn, t *model.Table, name string) (*newColumn, error) {
	declared := model.Column{Type: coltype.Type{SQL: "text"}} // that of a scope
	if i := t.ColumnIndex(name); i >= 0 {
		declared = t.Columns[i]
	} else if name == t.HotelID.Name {
		declared = t.HotelID
	}
	column := &newColumn{name: quote(name), required: declared.Required}
	inKey := slices.Contains(identifyingColumns(t), name)

	like, likeColumn := t.Translates, name
	if like == nil && name == t.HotelID.Name {
		like, likeColumn = t.Parent, t.References
	}
	if like != nil && inKey && !isLanguage(t, name) {
		r, err := readTable(ctx, conn, like)
		if err != nil || r.column(likeColumn) == nil {
			return nil, err
		}
		// The collation too, as columns of two collations cannot be joined.
		a := r.column(likeColumn)
		column.definition = a.Types[0]
		if a.Collation != "" {
			column.definition += " COLLATE " + a.Collation
		}
		return column, nil
	}

	oid, collatable, err := findType(ctx, conn, declared.Type.SQL)
	if err != nil {
		return nil, err
	}
	if oid == 0 {
		return nil, problem("column %s of table %s is of type %s, which does not exist; create the type, or name it with its schema", name, t, declared.Type.SQL)
	}
	if _, refusal, err := resolve(ctx, conn, oid, -1); err != nil {
		return nil, err
	} else if refusal != nil {
		return nil, problem("column %s of table %s: %v", name, t, refusal)
	}
	column.definition = declared.Type.SQL
	if inKey && collatable {
		column.definition += ` COLLATE "C"`
	}
	return column, nil
}

func createTable(t *model.Table, r *relation, columns []newColumn) string {
	var definitions, key []string
	for _, column := range columns {
		definitions = append(definitions, column.sql(true))
	}
	for _, name := range identifyingColumns(t) {
		key = append(key, quote(name))
	}
	return fmt.Sprintf("CREATE TABLE %s (%s, PRIMARY KEY (%s))", r.SQL, strings.Join(definitions, ", "), strings.Join(key, ", "))
}

// addColumns lets a required column be NULL in a table that has rows, as those have no value for it yet.
func addColumns(ctx context.Context, tx pg.Tx, r *relation, columns []newColumn) error {
	var additions, requirements []string
	for _, column := range columns {
		additions = append(additions, "ADD "+column.sql(false))
		if column.required {
			requirements = append(requirements, "ALTER "+column.name+" SET NOT NULL")
		}
	}
	alter := "ALTER TABLE " + r.SQL + " "
	if err := change(ctx, tx, r, alter+strings.Join(additions, ", ")); err != nil || len(requirements) == 0 {
		return err
	}
	var hasRows bool
	if err := tx.Raw.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+r.SQL+")").Scan(&hasRows); err != nil || hasRows {
		return err
	}
	return change(ctx, tx, r, alter+strings.Join(requirements, ", "))
}

func (c newColumn) sql(empty bool) string {
	if c.required && empty {
		return c.name + " " + c.definition + " NOT NULL"
	}
	return c.name + " " + c.definition
}

// change runs the statement as it is: tx.Exec would take braces in a name for a schema.
func change(ctx context.Context, tx pg.Tx, r *relation, statement string) error {
	_, err := tx.Raw.Exec(ctx, statement)
	switch {
	case pg.Code(err) == insufficientPrivilege:
		return problem("the model needs a change to table %s that this role may not make; have its owner run %s", r.SQL, statement)
	case err != nil:
		return fmt.Errorf("bring table %s up to the model: %w", r.SQL, err)
	}
	return nil
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }
