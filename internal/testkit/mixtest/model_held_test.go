package mixtest

import (
	"maps"
	"slices"
)

// heldHotel is the latest that the supplier has sent of a hotel that keeps its old rows.
type heldHotel struct {
	// emptied are the tables whose findings hold it.
	emptied []*table
	write   func()
}

// holds are the held hotels by their ids.
type holds map[string]heldHotel

// offer writes a hotel, unless it would lose all its rows in a table that has a finding. Either way, older held rows are forgotten.
func (held holds) offer(m *model, h hotel, g growth, findings []*table, write func()) {
	delete(held, h.ID)
	emptied := slices.DeleteFunc(slices.Clone(findings), func(t *table) bool {
		return len(slices.DeleteFunc(m.rowsOf(t, h.ID), m.isRetired)) == 0 || len(t.rows(h, g)) > 0
	})
	if len(emptied) > 0 {
		held[h.ID] = heldHotel{emptied, write}
		return
	}
	write()
}

// accept lifts the tables' findings from the hotels, and writes those that no other finding holds.
func (held holds) accept(findings []*table, ids []string) {
	for _, id := range ids {
		h, isHeld := held[id]
		h.emptied = slices.DeleteFunc(h.emptied, func(t *table) bool { return slices.Contains(findings, t) })
		switch {
		case len(h.emptied) > 0:
			held[id] = h
		case isHeld:
			delete(held, id)
			h.write()
		}
	}
}

func (held holds) ids() []string { return slices.Sorted(maps.Keys(held)) }
