package model

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotelsync/internal/model/coltype"
)

const (
	// PostgreSQL cuts a longer name short.
	maxNameBytes = 63
	// A table's name leaves room for the names of its translations and its shadow.
	maxOwnTableBytes = 46
)

// compiler turns a Spec into a Model, and notes its faults.
type compiler struct {
	model   *Model
	binding Binding
	faults  []error
}

func (c *compiler) fail(table, key, format string, args ...any) {
	c.faults = append(c.faults, &SpecError{table, key, fmt.Sprintf(format, args...)})
}

func (c *compiler) compile() {
	m, specs := c.model, c.withStandard()
	for _, spec := range specs {
		c.add(c.table(spec))
	}
	if m.HasStandard() {
		deriveAggregates(m.Tables)
	}
	for i, spec := range specs {
		c.linkParent(m.Tables[i], spec.Parent)
	}
	c.retireOnRemoval()
	for i, spec := range specs {
		c.addTranslations(m.Tables[i], spec.Translate)
	}
	switch main := slices.IndexFunc(m.Tables, func(t *Table) bool { return !t.Many() && t.Parent == nil }); {
	case len(m.Tables) > MaxTables:
		c.fail("", "", "has %d tables, counting those of translations; the most is %d", len(m.Tables), MaxTables)
	case main < 0:
		c.fail("", "", "needs a table with one row for a hotel, which says which hotels are stored: one without key, position and parent")
	case len(c.faults) == 0:
		m.Main = m.Tables[main]
		if m.Main.KeepsRemoved && len(m.Main.OnRemove) == 0 {
			c.fail(m.Main.Name, "on_remove", "needs a value, by which a removed hotel is told from a stored one")
		}
		c.formFamilies()
		c.assignRoles()
		c.nameAfterWrite()
	}
}

func (c *compiler) add(t *Table) {
	if c.model.Table(t.Name) != nil {
		c.fail(t.Name, "name", "the model has this table twice; a table of translations is made from translate")
	}
	t.Index = len(c.model.Tables)
	c.model.Tables = append(c.model.Tables, t)
}

// withStandard returns the nine, with what the spec adds to them, and then the spec's other tables.
func (c *compiler) withStandard() []TableSpec {
	if !c.model.HasStandard() {
		return c.model.Spec.Tables
	}
	specs := standardTables()
	for _, added := range c.model.Spec.Tables {
		i := slices.IndexFunc(specs[:Ratings+1], func(s TableSpec) bool { return s.Name == added.Name })
		switch {
		case i < 0:
			specs = append(specs, added)
		case i >= Summaries:
			c.fail(added.Name, "name", "it is worked out from the other tables; add your own columns to it in SQL")
		case added.HotelID != "" || added.Parent != nil || added.Key != nil || added.Position != "" || added.Scope != nil || added.KeepsRemoved:
			c.fail(added.Name, "name", "one of the nine tables takes only columns, write, translate, identity and on_drop")
		default:
			specs[i].Columns, specs[i].Merge = append(specs[i].Columns, added.Columns...), added.Merge
			specs[i].OnDrop = added.OnDrop
			if added.Identity != nil {
				specs[i].Identity = added.Identity
			}
			for _, name := range added.Translate {
				if !slices.Contains(specs[i].Translate, name) {
					specs[i].Translate = append(specs[i].Translate, name)
				}
			}
		}
	}
	return specs
}

func (c *compiler) table(spec TableSpec) *Table {
	t := &Table{Name: spec.Name, Relation: spec.Name, Scope: spec.Scope, Merge: spec.Merge, KeepsRemoved: spec.KeepsRemoved}
	if schema, relation, qualified := strings.Cut(spec.Name, "."); qualified {
		t.Schema, t.Relation = schema, relation
		c.checkName(t, "name", schema)
	} else if len(spec.Name) > maxOwnTableBytes {
		c.fail(t.Name, "name", "use at most %d bytes", maxOwnTableBytes)
	}
	if c.checkName(t, "name", t.Relation); strings.Contains(t.Name, "{") {
		c.fail(t.Name, "name", "a table's name cannot hold {; rename the table") // SQL's escape for it does not work in a regclass
	}
	switch {
	case spec.Parent != nil && spec.HotelID != "":
		c.fail(t.Name, "parent", "stands in place of hotel_id; give only one")
	case spec.Parent != nil:
		spec.HotelID = spec.Parent.Column
	}
	if spec.Position != "" && spec.Key != nil {
		c.fail(t.Name, "position", "stands in place of key; give only one")
	}
	c.placeColumns(t, spec)
	c.checkDistinct(t)
	c.setIdentity(t, spec)
	t.OnRemove = c.assignments(t, "on_remove", spec.OnRemove)
	c.setOnDrop(t, spec)
	return t
}

// placeColumns puts the key's columns first. The hotel's id and the position may be declared, to give them a type.
func (c *compiler) placeColumns(t *Table, spec TableSpec) {
	rest := slices.Clone(spec.Columns)
	take := func(name, otherwise string) (column Column, found bool) {
		declared := ColumnSpec{name, otherwise}
		if i := slices.IndexFunc(rest, func(s ColumnSpec) bool { return s.Name == name }); i >= 0 {
			declared, found = rest[i], true
			rest = slices.Delete(rest, i, i+1)
		}
		column = c.column(t, declared)
		column.Required = true
		return column, found
	}
	t.HotelID, _ = take(cmp.Or(spec.HotelID, "hotel_id"), "text")
	if id := &t.HotelID.Type; spec.Parent == nil && !id.CanHoldID() {
		c.fail(t.Name, "hotel_id", "column %s is of type %s; a hotel's id needs text, varchar, char, citext, uuid, numeric or an integer", t.HotelID.Name, id.SQL)
	}
	t.Positioned = spec.Position != ""
	if t.Positioned {
		position, _ := take(spec.Position, "integer")
		t.Columns = append(t.Columns, position)
		if !position.Type.IsInteger() && !position.Type.Unresolved {
			c.fail(t.Name, "position", "column %s is of type %s, and needs an integer", position.Name, position.Type.SQL)
		}
	}
	for _, name := range spec.Key {
		key, declared := take(name, "text")
		t.Columns = append(t.Columns, key)
		if !declared {
			c.fail(t.Name, "key", "%s is not among its columns", name)
		} else if !key.Type.CanBeKey() {
			c.fail(t.Name, "key", "column %s is of type %s, whose values cannot be compared", name, key.Type.SQL)
		}
	}
	t.KeyColumns = len(t.Columns)
	for _, declared := range rest {
		t.Columns = append(t.Columns, c.column(t, declared))
	}
	t.Inputs = t.Columns
	if t.Positioned {
		t.Inputs = t.Columns[1:]
	}
}

var notNull = regexp.MustCompile(`(?i)\s+not\s+null\s*$`)

func (c *compiler) column(t *Table, spec ColumnSpec) Column {
	name := ColumnName{t.Name, spec.Name}
	column := Column{Name: spec.Name, Required: notNull.MatchString(spec.Type)}
	if c.model.HasStandard() {
		column.rule = standardRules[name]
	}
	var bound bool
	column.Type, bound = c.binding.Types[name]
	if !bound {
		var err error
		if column.Type, err = coltype.Parse(notNull.ReplaceAllString(spec.Type, "")); err != nil {
			c.fail(t.Name, "columns", "%s: %v", spec.Name, err)
		}
	}
	return column
}

func builtIn(name string) coltype.Type {
	parsed, _ := coltype.Parse(name) // the callers' names are known
	return parsed
}

func isName(name string) bool {
	return name != "" && len(name) <= maxNameBytes && !strings.ContainsRune(name, 0)
}

func (c *compiler) checkName(t *Table, key, name string) {
	if !isName(name) {
		c.fail(t.Name, key, "%q is no name; use 1 to %d bytes", name, maxNameBytes)
	}
}

func (c *compiler) checkDistinct(t *Table) {
	names := []string{t.HotelID.Name}
	for _, constant := range t.Scope {
		names = append(names, constant.Column)
	}
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	for i, name := range names {
		if c.checkName(t, "columns", name); slices.Contains(names[:i], name) {
			c.fail(t.Name, "columns", "the table has the column %s already", name)
		}
	}
}

func (c *compiler) assignments(t *Table, key string, constants []Constant) (values []Assignment) {
	for _, constant := range constants {
		i := t.ColumnIndex(constant.Column)
		if i < t.KeyColumns {
			c.fail(t.Name, key, "%s must be among its columns, and not in its key, so that a row that comes back gets its value again", constant.Column)
			continue
		}
		var scratch []byte
		column := &t.Columns[i]
		field, problem := column.encode([]byte(constant.Value), &scratch)
		if problem != "" || (field == nil && column.Required) {
			c.fail(t.Name, key, "%q is no value for %s, of type %s", constant.Value, column.Name, column.Type.SQL)
		}
		values = append(values, Assignment{i, field})
	}
	return values
}

func (c *compiler) linkParent(t *Table, spec *ParentSpec) {
	if spec == nil {
		return
	}
	c.checkName(t, "parent", spec.References)
	switch parent := c.model.Table(spec.Table); {
	case parent == nil || parent.Index >= t.Index:
		c.fail(t.Name, "parent", "%s must be a table of the model that stands before this one", spec.Table)
	case parent.Many() || parent.Derived:
		c.fail(t.Name, "parent", "%s must have one row for a hotel, and be mapped", spec.Table)
	case t.KeepsRemoved && !parent.KeepsRemoved:
		c.fail(t.Name, "on_remove", "its rows cannot stay while their parent in %s is deleted; give that on_remove too", spec.Table)
	default:
		t.Parent, t.References = parent, spec.References
		parent.Merge = true // a new row would get another key, and lose its children
	}
}
