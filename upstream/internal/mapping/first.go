package mapping

import (
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
	"hotelsync/upstream/internal/yamlnode"
)

const onlyFirstKey = "only_first"

// firstOnly is a boolean column that is true in one of a hotel's rows at most, whichever source gives them.
type firstOnly struct {
	table *model.Table
	input int
	taken bool
}

var untrue = []byte("false")

// firstOnlyColumns returns the columns of a source that have only_first.
func firstOnlyColumns(n yamlnode.Node, table *model.Table) (columns []firstOnly) {
	for i, input := range table.Inputs {
		key := n.Get(keyOf(input)).Get(onlyFirstKey)
		if !key.Bool() {
			continue
		}
		if input.Type.Kind != coltype.Boolean && !input.Type.Unresolved {
			key.Fail("goes only with a boolean column, and %s is %s", input.Name, input.Type.SQL)
		}
		columns = append(columns, firstOnly{table: table, input: i})
	}
	return columns
}

func (m *mapper) noteFirstOnly(parts []Part) {
	m.firstOnly = m.firstOnly[:0]
	for _, part := range parts {
		if part.Document == nil {
			continue
		}
		for _, column := range part.Tables.firstOnly {
			if !slices.Contains(m.firstOnly, column) {
				m.firstOnly = append(m.firstOnly, column)
			}
		}
	}
}

// add adds a row of the first language. One that is not kept does not use up a column's only true.
func (m *mapper) add(t *model.Table, row [][]byte) {
	before := m.builder.Count(t)
	for _, column := range m.firstOnly {
		if column.table == t && column.taken && isTrue(row[column.input]) {
			row[column.input] = untrue
		}
	}
	m.builder.Add(t, row)
	for i, column := range m.firstOnly {
		if column.table == t && !column.taken && isTrue(row[column.input]) {
			m.firstOnly[i].taken = m.builder.Count(t) > before && !m.builder.LastRepeatsKey(t)
		}
	}
}

func isTrue(text []byte) bool {
	truth, _ := coltype.ReadBoolean(text)
	return truth
}
