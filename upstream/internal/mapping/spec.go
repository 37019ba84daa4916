package mapping

import (
	"errors"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/yamlnode"
)

// ReadModel reads a profile's model, which may be absent. It notes each fault at its line, and then returns nil.
func ReadModel(n yamlnode.Node, translated bool) *model.Model {
	n.Only("key", "standard", "tables", "roles", "after_write")
	standard := n.Get("standard")
	spec := model.Spec{WithoutStandard: standard.Present() && !standard.Bool(), Translated: translated, Roles: readRoles(n.Get("roles"))}
	spec.AfterWrite = n.Get("after_write").Text()
	for _, table := range n.Get("tables").Entries() {
		spec.Tables = append(spec.Tables, readTable(table))
	}
	if !n.Present() && !translated {
		return model.Standard()
	}
	m, err := model.New(spec, model.Binding{})
	faults := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults = joined.Unwrap()
	}
	for _, fault := range faults {
		if located, ok := errors.AsType[*model.SpecError](fault); ok {
			noteFault(n, located)
		} else {
			n.Check(fault)
		}
	}
	return m
}

func readRoles(n yamlnode.Node) map[model.Role]string {
	var known []string
	for _, role := range model.Roles {
		known = append(known, string(role))
	}
	roles := map[model.Role]string{}
	for _, role := range n.Only("role", known...).Entries() {
		roles[model.Role(role.Name())] = role.Required().Text()
	}
	return roles
}

func readTable(n yamlnode.Node) model.TableSpec {
	n.Only("key", "columns", "hotel_id", "parent", "key", "position", "identity", "scope", "write", "on_remove", "on_drop", "translate")
	t := model.TableSpec{
		Name: n.Name(), HotelID: n.Get("hotel_id").Text(), Key: texts(n.Get("key")), Position: n.Get("position").Text(),
		Merge: n.Get("write").Choice("replace", "merge") == "merge", KeepsRemoved: n.Get("on_remove").Present(), Translate: texts(n.Get("translate")),
		Identity: texts(n.Get("identity")),
	}
	for _, column := range n.Get("columns").Entries() {
		declared := column.Text()
		if declared == "" || strings.Count(declared, "(") > strings.Count(declared, ")") {
			column.Fail(`needs a type; inside {…}, put quotes round one with a comma, as in "numeric(9,6)"`)
		}
		t.Columns = append(t.Columns, model.ColumnSpec{Name: column.Name(), Type: declared})
	}
	if parent := n.Get("parent"); parent.Present() {
		parent.Only("key", "table", "column", "references")
		t.Parent = &model.ParentSpec{
			Table: parent.Get("table").Required().Text(), Column: parent.Get("column").Required().Text(), References: parent.Get("references").Required().Text(),
		}
	}
	for _, constant := range n.Get("scope").Entries() {
		t.Scope = append(t.Scope, model.Constant{Column: constant.Name(), Value: constant.Required().Text()})
	}
	for _, constant := range n.Get("on_remove").Entries() {
		t.OnRemove = append(t.OnRemove, model.Constant{Column: constant.Name(), Value: constant.Text()})
	}
	for _, constant := range n.Get("on_drop").Entries() {
		t.OnDrop = append(t.OnDrop, model.Constant{Column: constant.Name(), Value: constant.Text()})
	}
	if onDrop := n.Get("on_drop"); onDrop.Present() && t.OnDrop == nil {
		onDrop.Fail("needs a value, by which a retired row is told from the others, as in {active: false}")
	}
	return t
}

// noteFault puts a fault at the nearest place that the profile spells out.
func noteFault(n yamlnode.Node, fault *model.SpecError) {
	table := n.Get("tables").Get(fault.Table)
	key := table.Get(fault.Key)
	column, problem, _ := strings.Cut(fault.Problem, ": ")
	switch {
	case fault.Table == "":
		n.Fail("%s", fault.Problem)
	case key.Get(column).Present():
		key.Get(column).Fail("%s", problem)
	case key.Present():
		key.Fail("%s", fault.Problem)
	case table.Present():
		table.Fail("%s", fault.Problem)
	default:
		n.Check(fault)
	}
}
