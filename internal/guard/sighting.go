package guard

import (
	"slices"

	"hotelsync/internal/model"
)

// Sighting is what one hotel's diff shows, and what it could have shown.
type Sighting struct {
	Hits []Hit
	had  []stock
}

// stock says that a hotel had rows in a table, and in which columns it had values.
type stock struct {
	table    *model.Table
	language string
	columns  uint64
}

// bitOf lets the columns past the 63rd share a bit.
func bitOf(column int) uint64 { return 1 << min(column, 63) }

func stockOf(t *model.Table, language string, rows model.Rows) stock {
	s := stock{table: t, language: language}
	all := bitOf(len(t.Columns)-1)<<1 - 1
	var buffer [16][]byte
	for fields := buffer[:0]; len(rows) > 0 && s.columns != all; {
		fields, rows = rows.Next(fields)
		for i, field := range fields[1:] {
			if len(field) > 0 {
				s.columns |= bitOf(i)
			}
		}
	}
	return s
}

func (s stock) subjects() []Subject {
	subjects := []Subject{{Table: s.table.Name, Language: s.language}}
	for i, column := range s.table.Columns {
		if s.columns&bitOf(i) != 0 {
			subjects = append(subjects, Subject{s.table.Name, column.Name, s.language})
		}
	}
	return subjects
}

// couldShow reports whether the hotel had what a sign would take away. Hotels without it
// say nothing, so a column that few hotels fill is watched as well as any.
func (s Sighting) couldShow(subject Subject) bool {
	return slices.ContainsFunc(s.had, func(had stock) bool {
		return had.table.Name == subject.Table && had.language == subject.Language &&
			(subject.Column == "" || had.columns&bitOf(max(0, had.table.ColumnIndex(subject.Column))) != 0)
	})
}
