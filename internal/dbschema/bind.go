package dbschema

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
	"hotelsync/internal/pg"
)

// Bind returns the model with the types and foreign keys that the database has, or an
// *Error that names every mismatch. It reads only the catalog, and waits for no table's lock.
func Bind(ctx context.Context, conn pg.Conn, spec model.Spec) (*model.Model, error) {
	declared, err := declare(ctx, conn, spec)
	if err != nil {
		return nil, err
	}
	m, _, err := bind(ctx, conn, declared)
	return m, err
}

// HasTables reports whether each of the model's tables exists.
func HasTables(ctx context.Context, conn pg.Conn, spec model.Spec) (bool, error) {
	declared, invalid := model.New(spec, model.Binding{})
	if invalid != nil {
		return false, nil //nolint:nilerr // a model that cannot be has no tables
	}
	relations, err := readModel(ctx, conn, declared)
	return !slices.ContainsFunc(relations, func(r *relation) bool { return r.OID == 0 }), err
}

func bind(ctx context.Context, conn pg.Conn, declared *model.Model) (_ *model.Model, _ []*relation, err error) {
	b := binder{conn: conn, declared: declared, binding: model.Binding{Types: map[model.ColumnName]coltype.Type{}, Refers: map[string][]string{}}}
	if b.relations, err = readModel(ctx, conn, declared); err != nil {
		return nil, nil, err
	}
	for _, t := range declared.Tables {
		if err := b.bindTable(ctx, t); err != nil {
			return nil, nil, fmt.Errorf("check table %s: %w", t, err)
		}
	}
	if err := b.err(); err != nil {
		return nil, nil, err
	}
	bound, err := model.New(declared.Spec, b.binding)
	if err != nil {
		return nil, nil, &Error{strings.Split(err.Error(), "\n")}
	}
	return bound, b.relations, nil
}

// binder holds a declared model against its relations.
type binder struct {
	findings
	conn      pg.Conn
	declared  *model.Model
	relations []*relation
	binding   model.Binding
}

func (b *binder) bindTable(ctx context.Context, t *model.Table) error {
	r := b.relations[t.Index]
	switch {
	case r.OID != 0:
	case b.declared.IsStandard(t):
		b.add("table %s does not exist; restore it, or create it again as docs/database.md describes", r.SQL)
		return nil
	case t.Schema == "":
		b.add("table %s does not exist; hotelsync migrate makes it", r.SQL)
		return nil
	default:
		b.add("table %s does not exist, and hotelsync makes none that is named with its schema; create it with the columns %s, or correct the model",
			r.SQL, strings.Join(ownedColumns(t), ", "))
		return nil
	}
	for _, column := range append([]model.Column{t.HotelID}, t.Columns...) {
		if err := b.bindColumn(ctx, t, column); err != nil {
			return err
		}
	}
	for _, constant := range t.Scope {
		if err := b.checkScope(ctx, r, constant); err != nil {
			return err
		}
	}
	b.checkParentColumn(t)
	for i, other := range b.relations {
		if i < t.Index && other.OID == r.OID {
			b.add("the model has table %s twice, as %s and as %s; keep one", r.SQL, b.declared.Tables[i], t)
		}
		if slices.Contains(r.Refers, other.OID) {
			b.binding.Refers[t.Name] = append(b.binding.Refers[t.Name], b.declared.Tables[i].Name)
		}
	}
	return nil
}

func (b *binder) bindColumn(ctx context.Context, t *model.Table, column model.Column) error {
	r, typed := b.relations[t.Index], b.hasDeclaredType(t, column.Name)
	a := r.column(column.Name)
	if a == nil && !typed {
		b.add("table %s has no column %s; add it, or correct the model", r.SQL, column.Name)
		return nil
	}
	if a == nil {
		b.add("table %s has no column %s of type %s; add it, or correct the model", r.SQL, column.Name, column.Type.SQL)
		return nil
	}
	if a.Generated {
		b.add("column %s of table %s is generated, so a sync cannot write it; take it out of the model", a.SQL, r.SQL)
		return nil
	}
	if b.declared.IsStandard(t) && column.Type.SQL == "text" && a.isText() {
		return nil // read as text, so that a value that is too long fails its hotel and is not dropped
	}
	if typed {
		if same, err := hasType(ctx, b.conn, a, column.Type); err != nil {
			return err
		} else if !same {
			b.add("table %s has no column %s of type %s, but one of type %s; make the two agree", r.SQL, a.SQL, column.Type.SQL, a.Types[0])
			return nil
		}
	}
	if t.Translates != nil && !isLanguage(t, column.Name) {
		b.checkTranslation(t, a)
		return nil
	}
	actual, refusal, err := resolve(ctx, b.conn, a.TypeOID, a.Modifier)
	if refusal != nil {
		b.add("column %s of table %s: %v", a.SQL, r.SQL, refusal)
	}
	b.binding.Types[model.ColumnName{Table: t.Name, Column: column.Name}] = actual
	return err
}

// hasDeclaredType is false for the columns that may have whichever type suits them, such as the hotel's id.
func (b *binder) hasDeclaredType(t *model.Table, column string) bool {
	return b.declared.IsStandard(t) || slices.ContainsFunc(b.declared.Spec.Tables, func(spec model.TableSpec) bool {
		return spec.Name == t.Name && slices.ContainsFunc(spec.Columns, func(c model.ColumnSpec) bool { return c.Name == column })
	})
}

// isLanguage reports whether the column is the one that holds a translation's language.
func isLanguage(t *model.Table, column string) bool {
	return t.Translates != nil && t.ColumnIndex(column) == t.KeyColumns-1
}

// checkTranslation wants the type of the translated table's column, as values are encoded for that.
func (b *binder) checkTranslation(t *model.Table, a *attribute) {
	source := b.relations[t.Translates.Index]
	original := source.column(a.Name)
	if original == nil || a.baseType() == original.baseType() || a.isText() && original.isText() {
		return
	}
	b.add("column %s of table %s is of type %s, and in %s of type %s; give both one type", a.SQL, b.relations[t.Index].SQL, a.Types[0], source.SQL, original.Types[0])
}

func (b *binder) checkScope(ctx context.Context, r *relation, constant model.Constant) error {
	a := r.column(constant.Column)
	if a == nil || a.Generated {
		b.add("table %s has no column %s that can hold its scope; add it, or correct the model", r.SQL, constant.Column)
		return nil
	}
	if constant.Value == scopePlaceholder {
		b.add("the scope of table %s still has %s for %s; give it this supplier's value", r.SQL, scopePlaceholder, a.SQL)
		return nil
	}
	actual, refusal, err := resolve(ctx, b.conn, a.TypeOID, a.Modifier)
	if refusal != nil {
		b.add("column %s of table %s: %v", a.SQL, r.SQL, refusal)
	}
	if refusal != nil || err != nil || constant.Value == "" && a.isText() {
		return err
	}
	if field, lost := actual.Encode([]byte(constant.Value), new([]byte)); field == nil || lost != "" {
		b.add("column %s of table %s is of type %s, and cannot take the scope's value %q; give another", a.SQL, r.SQL, a.Types[0], constant.Value)
	}
	return nil
}

func (b *binder) checkParentColumn(t *model.Table) {
	if t.Parent == nil || t.Translates != nil || b.relations[t.Parent.Index].OID == 0 {
		return
	}
	r, parent := b.relations[t.Index], b.relations[t.Parent.Index]
	switch a, referenced := r.column(t.HotelID.Name), parent.column(t.References); {
	case referenced == nil:
		b.add("table %s has no column %s, which the parent of %s references; correct the model", parent.SQL, t.References, t)
	case a != nil && !a.canEqual(referenced):
		b.add("column %s of table %s is of type %s, and cannot hold %s of %s, of type %s; correct the model's parent",
			a.SQL, r.SQL, a.Types[0], referenced.SQL, parent.SQL, referenced.Types[0])
	}
}
