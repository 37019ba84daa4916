package mixtest

import (
	"fmt"
	"maps"
	"slices"

	onecatalogue "hotelsync/internal/catalogue"
)

type ref = onecatalogue.Ref

// property is a row of the catalogue's properties, with its hotels.
type property struct {
	ID, MergedInto int64
	Name           string
	Active         bool
	Hotels         []ref
}

// propertyModel is what the catalogue should hold. It cannot foresee an id, so it learns each at first sight.
type propertyModel struct {
	// names has the stored hotels, as each supplier was last read.
	names     map[ref]string
	decisions []onecatalogue.Decision

	before map[int64]property
	// lastID and lastHotels outlast a removal.
	lastID     map[ref]int64
	lastHotels map[int64][]ref
	// heirs may bring an id back: they have had it, or one that was merged into it.
	heirs map[int64][]ref
}

func newPropertyModel() propertyModel {
	return propertyModel{names: map[ref]string{}, lastID: map[ref]int64{}, lastHotels: map[int64][]ref{}, heirs: map[int64][]ref{}}
}

func (m *propertyModel) read(supplier string, names map[string]string) {
	maps.DeleteFunc(m.names, func(h ref, _ string) bool { return h.Supplier == supplier })
	for id, name := range names {
		m.names[ref{Supplier: supplier, HotelID: id}] = name
	}
}

// decide puts a decision in place of any on the same two hotels, unless it contradicts the others.
func (m *propertyModel) decide(d onecatalogue.Decision) (accepted bool) {
	decisions := append(slices.DeleteFunc(slices.Clone(m.decisions), func(old onecatalogue.Decision) bool {
		return old.A == d.A && old.B == d.B || old.A == d.B && old.B == d.A
	}), d)
	for _, apart := range decisions {
		if !apart.Same && saidToBeSame(decisions, apart.A)[apart.B] {
			return false
		}
	}
	m.decisions = decisions
	return true
}

// saidToBeSame returns a hotel and all that decisions join it to, also through others.
func saidToBeSame(decisions []onecatalogue.Decision, h ref) map[ref]bool {
	same := map[ref]bool{h: true}
	for range decisions {
		for _, d := range decisions {
			if d.Same && (same[d.A] || same[d.B]) {
				same[d.A], same[d.B] = true, true
			}
		}
	}
	return same
}

// observe says what is wrong with the properties as they now stand, and remembers them. The feed has named those in told.
func (m *propertyModel) observe(now map[int64]property, told []int64) (found []string) {
	idOf := map[ref]int64{}
	for id, p := range now {
		for _, h := range p.Hotels {
			if _, stored := m.names[h]; !stored || idOf[h] != 0 {
				found = append(found, fmt.Sprintf("%s is not stored, or has two rows", h))
			}
			idOf[h] = id
		}
		old := m.before[id]
		if (old.Active != p.Active || old.MergedInto != p.MergedInto || old.Name != p.Name) && !slices.Contains(told, id) {
			found = append(found, fmt.Sprintf("the feed has not told that %+v became %+v", old, p))
		}
	}
	for h := range m.names {
		if idOf[h] == 0 {
			found = append(found, fmt.Sprintf("%s has no row", h))
		}
	}
	found = slices.Concat(found, m.faultsInValues(now), m.faultsInLinks(idOf), m.faultsInIDs(now))

	m.before = now
	maps.Copy(m.lastID, idOf)
	for id, p := range now {
		if p.Active {
			m.lastHotels[id] = p.Hotels
		}
		for _, h := range slices.Concat(p.Hotels, m.heirs[id]) {
			for _, inherited := range []int64{id, p.MergedInto} {
				if !slices.Contains(m.heirs[inherited], h) {
					m.heirs[inherited] = append(m.heirs[inherited], h)
				}
			}
		}
	}
	return found
}

func (m *propertyModel) faultsInValues(now map[int64]property) (found []string) {
	for _, p := range now {
		if p.Active != (len(p.Hotels) > 0) || p.Active && p.MergedInto != 0 {
			found = append(found, fmt.Sprintf("%+v must be active if it has hotels, and have none if it is merged", p))
		}
		named := slices.DeleteFunc(slices.Clone(p.Hotels), func(h ref) bool { return m.names[h] == "" })
		if len(named) > 0 && !slices.ContainsFunc(named, func(h ref) bool { return h.Supplier == named[0].Supplier && m.names[h] == p.Name }) {
			found = append(found, fmt.Sprintf("%+v does not have the name of its best supplier, such as %q", p, m.names[named[0]]))
		}
	}
	return found
}

// faultsInLinks holds hotels to their decisions, and those that no decision is near to their GIATA ids.
func (m *propertyModel) faultsInLinks(idOf map[ref]int64) (found []string) {
	decided := map[string]bool{}
	for _, d := range m.decisions {
		decided[m.names[d.A]], decided[m.names[d.B]] = true, true
		if idOf[d.A] != 0 && idOf[d.B] != 0 && d.Same != (idOf[d.A] == idOf[d.B]) {
			found = append(found, fmt.Sprintf("%+v does not hold", d))
		}
	}
	for a, giataA := range m.names {
		for b, giataB := range m.names {
			isLeftToGiata := giataA != "" && giataB != "" && !decided[giataA] && !decided[giataB]
			if isLeftToGiata && a.String() < b.String() && (giataA == giataB) != (idOf[a] == idOf[b]) {
				found = append(found, fmt.Sprintf("%s with GIATA id %q is in %d, and %s with %q in %d", a, giataA, idOf[a], b, giataB, idOf[b]))
			}
		}
	}
	return found
}

func (m *propertyModel) faultsInIDs(now map[int64]property) (found []string) {
	for id := range m.before {
		if now[id].ID == 0 {
			found = append(found, fmt.Sprintf("property %d was deleted", id))
		}
	}
	for id, p := range now {
		if !p.Active {
			continue
		}
		if m.before[id].ID != 0 && !slices.ContainsFunc(p.Hotels, func(h ref) bool { return slices.Contains(m.heirs[id], h) }) {
			found = append(found, fmt.Sprintf("%+v reuses the id of %v", p, m.heirs[id]))
		}
		for _, h := range p.Hotels {
			last := m.lastID[h]
			// An id may leave hotels that have not changed only for a hotel that had it too, and has come back.
			wasReclaimed := slices.ContainsFunc(now[last].Hotels, func(other ref) bool { return m.lastID[other] == last })
			if last != 0 && !wasReclaimed && last != id && slices.Equal(m.lastHotels[last], p.Hotels) && m.before[last].MergedInto == 0 {
				found = append(found, fmt.Sprintf("%+v is the same hotels as %d was", p, last))
			}
			if last != 0 && !leadsToActive(now, last) {
				found = append(found, fmt.Sprintf("%s is stored, but its id %d leads to no active property", h, last))
			}
		}
	}
	return found
}

func leadsToActive(properties map[int64]property, id int64) bool {
	for range properties {
		if properties[id].MergedInto != 0 {
			id = properties[id].MergedInto
		}
	}
	return properties[id].Active
}
