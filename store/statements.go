package store

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strconv"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// rowStatements writes the rows that COPY cannot: those that are merged, or carry the user's values.
type rowStatements struct {
	*tableWrite
	// parked are the rows that get another number. They first step aside, as a unique index is checked row by row.
	parked textRows
	groups []*rowGroup
}

// rowGroup is the rows that have values for the same of the user's columns. The others take their defaults.
type rowGroup struct {
	userColumns []model.Column
	rows        textRows
}

func (s *rowStatements) addHotel(id string, change model.Change) {
	var deleted map[string][][]byte
	if s.merge && len(change.Old) > 0 {
		deleted = s.deletedKeys(change)
	}
	spareNumber := 0
	for old, fresh := range s.Pairs(change) {
		if fresh.Rows == nil {
			continue
		}
		fields, user := fresh.Fields(), change.Restored[fresh.Index]
		key := formatted(s.keys(), fields)
		switch {
		case old.Rows == nil:
		case !s.merge || deleted[s.KeyOf(old.Fields())] != nil:
			user = s.taken[id][old.Index]
		case bytes.Equal(old.Rows, fresh.Rows):
			continue
		case s.KeyOf(old.Fields()) != s.KeyOf(fields):
			spareNumber = cmp.Or(spareNumber, s.highestNumber(change)) + 1
			key = []*string{new(strconv.Itoa(spareNumber))}
			s.parked.add(id, formatted(s.keys(), old.Fields()), key)
		default:
			key = formatted(s.keys(), old.Fields()) // one of citext may have changed its case
		}
		if !s.merge {
			key = nil
		}
		group := s.groupFor(user)
		var values []*string
		for _, c := range group.userColumns {
			values = append(values, user[c.Name])
		}
		group.rows.add(id, key, formatted(s.Columns, fields), values)
	}
}

func (s *rowStatements) highestNumber(change model.Change) (highest int) {
	for fields := range slices.Concat(change.Old, change.New).Each() {
		if text := s.Columns[0].Format(fields[1]); text != nil {
			number, _ := strconv.Atoi(*text) // a position is an integer
			highest = max(highest, number)
		}
	}
	return highest
}

func (s *rowStatements) groupFor(user model.UserValues) *rowGroup {
	var columns []model.Column
	for _, c := range s.columns {
		if _, has := user[c.Name]; has {
			columns = append(columns, c)
		}
	}
	for _, group := range s.groups {
		if slices.EqualFunc(group.userColumns, columns, func(a, b model.Column) bool { return a.Name == b.Name }) {
			return group
		}
	}
	s.groups = append(s.groups, &rowGroup{userColumns: columns})
	return s.groups[len(s.groups)-1]
}

func (s *rowStatements) run(ctx context.Context, tx pg.Tx) error {
	if s.parked.count() > 0 {
		if err := tx.Exec(ctx, s.renumberSQL(), s.parked.arguments()...); err != nil {
			return err
		}
	}
	for _, group := range s.groups {
		sql := s.insertSQL(group.userColumns)
		if s.merge {
			sql = s.mergeSQL(group.userColumns)
		}
		if err := tx.Exec(ctx, sql, group.rows.arguments()...); err != nil {
			return err
		}
		s.counts.Written += group.rows.count()
	}
	return nil
}

// textRows gathers rows as an array of text for the hotel's id and for each column.
// Text can be cast to any type, arrays and enums included, which unnest cannot take as they are.
type textRows struct{ arrays [][]*string }

func (r *textRows) add(hotelID string, values ...[]*string) {
	row := append([]*string{&hotelID}, slices.Concat(values...)...)
	if r.arrays == nil {
		r.arrays = make([][]*string, len(row))
	}
	for i, value := range row {
		r.arrays[i] = append(r.arrays[i], value)
	}
}

// formatted gives a row's first columns as text.
func formatted(columns []model.Column, fields [][]byte) []*string {
	values := make([]*string, len(columns))
	for i := range columns {
		values[i] = columns[i].Format(fields[i+1])
	}
	return values
}

func (r *textRows) count() int {
	if r.arrays == nil {
		return 0
	}
	return len(r.arrays[0])
}

func (r *textRows) arguments() []any {
	arguments := make([]any, len(r.arrays))
	for i, array := range r.arrays {
		arguments[i] = array
	}
	return arguments
}
