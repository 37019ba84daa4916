package mixtest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"hotelsync/store"
)

// values are a row's columns as text. An empty text is NULL.
type values map[string]string

// with returns a changed copy. A row's values are never changed in place, so snapshots can share them.
func (v values) with(changes values) values {
	changed := values{}
	maps.Copy(changed, v)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, value string) bool { return value == "" })
	return changed
}

func (v values) only(columns ...string) values {
	part := values{}
	for _, column := range columns {
		part[column] = v[column]
	}
	return part
}

// table is what the test knows of a table.
type table struct {
	name string
	// hotelSQL gives the hotel of the row t.
	hotelSQL string
	// key tells a hotel's rows apart in the database, and identity from one night to the next.
	key, identity []string
	numbered      bool
	// onRemove is not nil where a removed hotel's rows stay.
	onRemove values
	// retires says that a dropped row stays, with the values of onRemove.
	retires bool
	// mapped returns the hotel's rows as the profile maps them, without their numbers.
	mapped func(hotel, growth) []values

	// translated is the column that has translations, if any.
	translated   string
	translations *table

	hasID bool
	// editable are the user's text columns, and defaults are what a new row has in the user's columns.
	editable []string
	defaults values
}

func (t *table) keyedBy(column string) *table {
	t.key, t.identity = []string{column}, []string{column}
	return t
}

func (t *table) numberedBy(position, identity string) *table {
	t.key, t.identity, t.numbered = []string{position}, []string{identity}, true
	return t
}

func (t *table) translating(column string) *table {
	t.translated = column
	t.translations = &table{name: t.name + "_translations", hotelSQL: t.hotelSQL, key: append(slices.Clone(t.key), "language")}
	return t
}

func (t *table) retiring() *table {
	t.retires, t.onRemove = true, values{"offered": "false"}
	return t
}

// rows returns what the table is to hold of a hotel: numbered, or with the first of each key.
func (t *table) rows(h hotel, g growth) (rows []values) {
	for _, row := range t.mapped(h, g) {
		if t.retires {
			row["offered"] = "true"
		}
		if t.numbered {
			row[t.key[0]] = fmt.Sprint(len(rows) + 1)
		}
		if !slices.ContainsFunc(rows, func(other values) bool { return maps.Equal(other.only(t.key...), row.only(t.key...)) }) {
			rows = append(rows, row)
		}
	}
	return rows
}

// layout is a set of tables, with a profile of the same name in testdata.
type layout struct {
	name string
	// schema ends with a dot, or is empty for plain names.
	schema string
	merged map[string]bool
	// tables leaves out those of translations.
	tables []*table
	// main has the column fax, and rooms gains the column floor.
	main, rooms, policies *table
	// policyLink is the column that gives a policy to its hotel.
	policyLink string
}

func (l layout) withTranslations() (all []*table) {
	for _, t := range l.tables {
		all = append(all, t)
		if t.translations != nil {
			all = append(all, t.translations)
		}
	}
	return all
}

// addUserColumns leaves some tables without any, as those are written in another way.
func (w *world) addUserColumns(random *rand.Rand) {
	for _, t := range w.layout.withTranslations() {
		if random.IntN(4) == 0 {
			continue
		}
		w.site.Exec(`ALTER TABLE ` + t.name + ` ADD note text, ADD mark text NOT NULL DEFAULT 'unseen'`)
		t.editable, t.defaults = append(t.editable, "note", "mark"), values{"mark": "unseen"}
		if !t.hasID && random.IntN(2) == 0 {
			w.site.Exec(`ALTER TABLE ` + t.name + ` ADD id ` + w.idType() + ` UNIQUE`)
			t.hasID = true
		}
	}
}

// idType does without an identity column in write mode swap, which refuses those.
func (w *world) idType() string {
	if w.site.Config.Mode != store.Swap {
		return "bigint GENERATED ALWAYS AS IDENTITY"
	}
	w.site.Exec(`CREATE SEQUENCE IF NOT EXISTS row_ids`)
	return "bigint NOT NULL DEFAULT nextval('row_ids')"
}

func oneRow(row func(hotel) values) func(hotel, growth) []values {
	return func(h hotel, _ growth) []values { return []values{row(h)} }
}

// mainRow is oneRow with the fax, once that is mapped.
func mainRow(row func(hotel) values) func(hotel, growth) []values {
	return func(h hotel, g growth) []values {
		mapped := row(h)
		if g.FaxMapped {
			mapped["fax"] = h.Fax
		}
		return []values{mapped}
	}
}

// itemColumns names the columns that take an item's fields. Flag may be empty.
type itemColumns struct{ key, text, flag string }

func eachOf(list string, columns itemColumns) func(hotel, growth) []values {
	return func(h hotel, g growth) (rows []values) {
		for _, it := range h.Lists[list] {
			row := values{columns.key: it.Key, columns.text: it.Text}
			if columns.flag != "" {
				row[columns.flag] = fmt.Sprint(it.Flag)
			}
			if list == "rooms" && g.FloorMapped {
				row["floor"] = fmt.Sprint(it.Floor)
			}
			rows = append(rows, row)
		}
		return rows
	}
}
