package history

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/model"
)

// rooms has a key and two more columns. Its rows are written as "key name view".
var rooms = &model.Table{Name: "rooms", KeyColumns: 1, Columns: make([]model.Column, 3)}

func rowsOf(lines ...string) (rows model.Rows) {
	for _, line := range lines {
		fields := [][]byte{[]byte("hotel")}
		for value := range strings.FieldsSeq(line) {
			fields = append(fields, []byte(value))
		}
		rows = rows.Append(fields...)
	}
	return rows
}

// describe gives each new row with the key of the stored row that it continues, or else with the user's values that it gets back.
func describe(c model.Change) (lines []string) {
	for old, fresh := range rooms.Pairs(c) {
		if fresh.Rows == nil {
			continue
		}
		line := fmt.Sprintf("%s", fresh.Fields()[1:])
		if old.Rows != nil {
			line += fmt.Sprintf(" from %s", old.Fields()[1])
		}
		for name, value := range c.Restored[fresh.Index] {
			line += fmt.Sprintf(" with %s=%s", name, *value)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestReverse(t *testing.T) {
	wrote := func(old, fresh model.Rows, origins ...int) fact {
		return fact{table: rooms, Change: model.Change{Old: old, New: fresh, Origins: origins}}
	}
	deletion := wrote(rowsOf("a twin sea"), nil)
	deletion.deleted = map[int]model.UserValues{0: {"note": new("ours")}}

	for name, c := range map[string]struct {
		facts  []fact // the newest first
		stored model.Rows
		want   []string
	}{
		"only the written columns go back": {
			[]fact{wrote(rowsOf("a twin sea"), rowsOf("a bad sea"))},
			rowsOf("a bad edited"), []string{"[a twin edited] from a"},
		},
		"an added row goes, and one added by hand stays": {
			[]fact{wrote(rowsOf("a twin sea"), rowsOf("a twin sea", "b bad sea"))},
			rowsOf("a twin sea", "b bad sea", "c own sea"), []string{"[a twin sea] from a", "[c own sea] from c"},
		},
		"where the write found no rows, only its own go": {
			[]fact{{table: rooms, keys: firstKeysOf(rooms, []Write{{Change: model.Change{New: rowsOf("a twin sea", "c twin sea")}}})[0]}},
			rowsOf("a edited sea", "b own sea"), []string{"[b own sea] from b"},
		},
		"a row deleted by hand stays deleted": {
			[]fact{wrote(rowsOf("a twin sea"), rowsOf("a bad sea"))},
			nil, nil,
		},
		"a deleted row comes back whole, in the place of its successor": {
			[]fact{wrote(nil, nil), deletion},
			rowsOf("a twin sea"), []string{"[a twin sea] with note=ours"},
		},
		"rows that moved twice are followed": {
			[]fact{
				wrote(rowsOf("1 new sea", "2 twin sea"), rowsOf("1 twin sea", "2 new sea"), 1, 0),
				wrote(rowsOf("1 twin sea"), rowsOf("1 new sea", "2 twin sea"), model.NoOrigin, 0),
			},
			rowsOf("1 twin edited", "2 new sea"), []string{"[1 twin edited] from 1"},
		},
		"another table's facts change nothing": {
			[]fact{{table: &model.Table{}}},
			rowsOf("a twin sea"), []string{"[a twin sea] from a"},
		},
	} {
		step := Step{facts: c.facts}
		if got := describe(step.Reverse(rooms, c.stored)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
