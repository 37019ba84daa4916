package mixtest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// serial stands for a row for as long as it is the same row, also while it is deleted.
type serial int

type row struct {
	table  *table
	hotel  string
	values values
	// translates is the row that this one is a translation of, or 0.
	translates serial
}

// model is what the tables should hold.
type model struct {
	tables []*table
	rows   map[serial]row
	last   serial
	runs   []pastRun
}

func (m *model) insert(r row) serial {
	m.last++
	r.values = r.table.defaults.with(r.values)
	m.rows[m.last] = r
	return m.last
}

func (m *model) update(s serial, changes values) {
	r := m.rows[s]
	r.values = r.values.with(changes)
	m.rows[s] = r
}

// delete takes the row's translations with it.
func (m *model) delete(s serial) {
	delete(m.rows, s)
	maps.DeleteFunc(m.rows, func(_ serial, r row) bool { return r.translates == s })
}

func (m *model) where(holds func(row) bool) (found []serial) {
	for s, r := range m.rows {
		if holds(r) {
			found = append(found, s)
		}
	}
	slices.Sort(found)
	return found
}

// rowsOf returns a hotel's rows in a table, by their numbers if they have any.
func (m *model) rowsOf(t *table, id string) []serial {
	found := m.where(func(r row) bool { return r.table == t && r.hotel == id })
	if t.numbered {
		position := func(s serial) int {
			number, _ := strconv.Atoi(m.rows[s].values[t.key[0]])
			return number
		}
		slices.SortFunc(found, func(a, b serial) int { return cmp.Compare(position(a), position(b)) })
	}
	return found
}

// pair finds for each sent row the stored one with its identity, or 0. Equal rows pair off in order.
func (m *model) pair(t *table, id string, sent []values) (paired, leftOver []serial) {
	leftOver = m.rowsOf(t, id)
	paired = make([]serial, len(sent))
	for i, v := range sent {
		at := slices.IndexFunc(leftOver, func(s serial) bool {
			return maps.Equal(m.rows[s].values.only(t.identity...), v.only(t.identity...))
		})
		if at >= 0 {
			paired[i] = leftOver[at]
			leftOver = slices.Delete(leftOver, at, at+1)
		}
	}
	return paired, leftOver
}

// write stores a hotel in the first language. Translations follow their rows,
// but those in a language that is not in use go when the text that they translate changes.
func (m *model) write(h hotel, g growth, inUse []string) {
	for _, t := range m.tables {
		sent := t.rows(h, g)
		paired, dropped := m.pair(t, h.ID, sent)
		for i, s := range dropped {
			if t.retires {
				m.retire(s, len(sent)+i+1)
			} else {
				m.delete(s)
			}
		}
		for i, s := range paired {
			if s == 0 {
				m.insert(row{table: t, hotel: h.ID, values: sent[i]})
				continue
			}
			reworded := m.rows[s].values[t.translated] != sent[i][t.translated]
			m.update(s, sent[i])
			for _, translation := range m.where(func(r row) bool { return r.translates == s }) {
				m.update(translation, sent[i].only(t.key...))
				if reworded && !slices.Contains(inUse, m.rows[translation].values["language"]) {
					m.delete(translation)
				}
			}
		}
	}
}

// retire keeps a dropped row and its translations, under the given number if the table has numbers.
func (m *model) retire(s serial, number int) {
	t := m.rows[s].table
	m.update(s, t.onRemove)
	if !t.numbered {
		return
	}
	for _, moved := range append(m.where(func(r row) bool { return r.translates == s }), s) {
		m.update(moved, values{t.key[0]: strconv.Itoa(number)})
	}
}

func (m *model) isRetired(s serial) bool { return m.rows[s].values["offered"] == "false" }

// translate makes a hotel's translations in one language the supplier's.
func (m *model) translate(h hotel, g growth, language string) {
	for _, t := range m.tables {
		if t.translations == nil {
			continue
		}
		sent := t.rows(h, g)
		paired, untranslated := m.pair(t, h.ID, sent)
		for i, s := range paired {
			if s != 0 {
				m.setTranslation(s, language, sent[i][t.translated])
			}
		}
		for _, s := range slices.DeleteFunc(untranslated, m.isRetired) {
			m.setTranslation(s, language, "")
		}
	}
}

func (m *model) setTranslation(of serial, language, text string) {
	original := m.rows[of]
	t := original.table
	stored := m.where(func(r row) bool { return r.translates == of && r.values["language"] == language })
	v := original.values.only(t.key...).with(values{"language": language, t.translated: text})
	switch {
	case len(stored) == 0 && text != "":
		m.insert(row{table: t.translations, hotel: original.hotel, values: v, translates: of})
	case len(stored) > 0 && text != "":
		m.update(stored[0], v)
	case len(stored) > 0:
		m.delete(stored[0])
	}
}

func (m *model) remove(id string) {
	for _, t := range m.tables {
		for _, s := range m.rowsOf(t, id) {
			if t.onRemove == nil {
				m.delete(s)
			} else {
				m.update(s, t.onRemove)
			}
		}
	}
}

// holds reports whether the hotel has anything that a removal would take. Rows that it would only retire do not count.
func (m *model) holds(id string) bool {
	removed := model{tables: m.tables, rows: maps.Clone(m.rows)}
	removed.remove(id)
	return !maps.EqualFunc(m.rows, removed.rows, func(a, b row) bool { return a.table.retires || maps.Equal(a.values, b.values) })
}
