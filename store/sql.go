package store

import (
	"fmt"
	"slices"
	"strings"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// The schemas of the live tables and of their shadows, as prefixes of a table's name.
const (
	live   = "{live}."
	shadow = "{sync}."
)

// byteOrder sorts keys as Go does. Queries name it because a user may have made
// the tables with another collation.
const byteOrder = ` COLLATE "C"`

// tableSQL holds the parts of statements that follow from a table's columns.
type tableSQL struct {
	columns string // in the order of a record's fields
	key     string
	upsert  string
}

var statements = func() (all [hotel.TableCount]tableSQL) {
	for t := range hotel.All.Each() {
		var names, arrays, updates []string
		for i, column := range t.Columns() {
			name := `"` + column.Name + `"`
			names = append(names, name)
			arrays = append(arrays, fmt.Sprintf("$%d::%s[]", i+1, column.Type))
			updates = append(updates, name+" = excluded."+name)
		}
		s := tableSQL{columns: strings.Join(names, ", "), key: names[0] + byteOrder}
		if t.Many() {
			s.key += ", " + names[1]
			if t.Columns()[1].Type == hotel.Text {
				s.key += byteOrder
			}
		}
		s.upsert = fmt.Sprintf("INSERT INTO %s%s (%s) SELECT * FROM unnest(%s) ON CONFLICT (hotel_id) DO UPDATE SET %s",
			live, t, s.columns, strings.Join(arrays, ", "), strings.Join(updates[1:], ", "))
		all[t] = s
	}
	return all
}()

// forceIndexScans pins the plan for a batch's ids to the primary key. With the stale
// statistics of a table that is filling, the planner would scan all of it.
const forceIndexScans = `SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
	set_config('enable_sort', 'off', true), set_config('jit', 'off', true), set_config('lock_timeout', '5s', true),
	set_config('max_parallel_workers_per_gather', '0', true), ` + pg.NoTimeouts

func ids(items []*Item) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = item.Record.ID
	}
	return all
}

func inKeyOrder(items []*Item) []*Item {
	return slices.SortedFunc(slices.Values(items), func(a, b *Item) int { return strings.Compare(a.Record.ID, b.Record.ID) })
}

func filter(items []*Item, keep func(*Item) bool) (kept []*Item) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
