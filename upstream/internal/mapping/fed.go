package mapping

import (
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/yamlnode"
)

// CheckFed notes, at n, the columns that need a value and that no call gives one.
// Certain are those of all the calls that are not optional.
func CheckFed(n yamlnode.Node, m *model.Model, all, certain []*Tables) {
	var problems []string
	for _, t := range m.Tables {
		fed := feeds(all, t, func(*source) bool { return true })
		if t.Derived || m.IsStandard(t) && t.Many() && !fed {
			continue
		}
		calls, who := all, "a call"
		if t == m.Main {
			calls, who = certain, "a call that is not optional"
		}
		before := len(problems)
		for i, input := range t.Inputs {
			why, needed := needsValue(t, input)
			if needed && !feeds(calls, t, func(s *source) bool { return s.columns[i] != nil }) {
				problems = append(problems, who+" must fill the column "+input.Name+" of the table "+t.Name+why)
			}
		}
		if t == m.Main && len(problems) == before && !feeds(calls, t, func(*source) bool { return true }) {
			problems = append(problems, who+" must feed the table "+t.Name+", which says which hotels are stored")
		}
	}
	if problems != nil {
		n.Fail("%s", strings.Join(problems, "; "))
	}
}

func feeds(calls []*Tables, t *model.Table, meets func(*source) bool) bool {
	return slices.ContainsFunc(calls, func(call *Tables) bool {
		return slices.ContainsFunc(call.sources, func(s source) bool { return s.table == t && meets(&s) })
	})
}

// needsValue also holds where NULL would pass for a removal's value: NULL itself, or false.
func needsValue(t *model.Table, input model.Column) (why string, needed bool) {
	for _, removed := range slices.Concat(t.OnRemove, t.OnDrop) {
		if t.Columns[removed.Column].Name == input.Name {
			why = ", with the value that a hotel has until it is removed"
			if t.OnDrop != nil {
				why = ", with the value that a row has until it is dropped"
			}
			return why,
				input.Required || removed.Field == nil || input.Type.Format(removed.Field) == "false"
		}
	}
	return "", input.Required
}
