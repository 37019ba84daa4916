package guard

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/store"
)

const maxShownRunes = 80

// Look finds the signs in a hotel's diff.
func Look(m *model.Model, item *store.Item) Sighting {
	l := looker{model: m, item: item}
	switch {
	case item.Added:
		l.atNewHotel()
	case item.WasStored:
		l.atStoredHotel()
	}
	return l.Sighting
}

type looker struct {
	model *model.Model
	item  *store.Item
	Sighting
	// diminished are the tables that lose most of their rows, which says all about their values and translations too.
	diminished model.Set
}

func (l *looker) note(kind Kind, subject Subject, old, fresh string) {
	hit := Hit{Sign: Sign{Kind: kind, Subject: subject}, Old: shown(old), New: shown(fresh)}
	if kind == Same {
		hit.Value = hit.New
	}
	l.Hits = append(l.Hits, hit)
}

func shown(text string) string {
	runes := 0
	for at := range text {
		if runes++; runes > maxShownRunes {
			return text[:at] + "…"
		}
	}
	return text
}

func (l *looker) atNewHotel() {
	name := l.text(model.Name, l.newRows)
	l.note(Added, Subject{}, "", name)
	if place := l.model.Roles[model.Name]; name != "" {
		l.note(Same, Subject{Table: place.Table.Name, Column: place.Column().Name}, "", name)
	}
}

func (l *looker) oldRows(t *model.Table) model.Rows { return l.item.Stored[t.Index] }

func (l *looker) newRows(t *model.Table) model.Rows {
	if l.item.Differs.Has(t) {
		return l.item.Changes[t.Index].New
	}
	return l.oldRows(t)
}

// text is empty if the model has no such role, or the hotel no value.
func (l *looker) text(role model.Role, rowsIn func(*model.Table) model.Rows) string {
	place, found := l.model.Roles[role]
	if !found {
		return ""
	}
	field := place.Field(rowsIn(place.Table))
	if field == nil {
		return ""
	}
	return place.Column().Type.Format(field)
}

// watchedTables yields those that the record speaks for, and one of translations in each of its languages.
func (l *looker) watchedTables() iter.Seq2[*model.Table, string] {
	record := l.item.Record
	return func(yield func(*model.Table, string) bool) {
		for t := range l.model.Each(^(record.Unknown | record.Omitted)) {
			if repeatsOthers := t.Derived && t.Inputs == nil; repeatsOthers {
				continue
			}
			if t.Translates == nil && !yield(t, "") {
				return
			}
			for _, language := range record.Languages {
				if t.Translates != nil && language.Tables.Has(t) && !yield(t, language.Code) {
					return
				}
			}
		}
	}
}

func (l *looker) atStoredHotel() {
	l.had = make([]stock, 0, len(l.model.Tables))
	for t, language := range l.watchedTables() {
		if t.Translates == nil || !l.diminished.Has(t.Translates) {
			l.atTable(t, language, offered(t, language, l.oldRows), offered(t, language, l.newRows))
		}
	}
	if latitude, found := l.model.Roles[model.Latitude]; found && l.item.Differs != 0 {
		l.atPosition(latitude)
	}
}

// offered leaves out retired rows, which are as lost to the site as deleted ones.
func offered(t *model.Table, language string, rowsIn func(*model.Table) model.Rows) model.Rows {
	rows := t.WithoutRetired(rowsIn(t), rowsIn(cmp.Or(t.Translates, t)))
	if t.Translates != nil {
		return inLanguage(t, language, rows)
	}
	return rows
}

func inLanguage(t *model.Table, code string, rows model.Rows) (own model.Rows) {
	for fields := range rows.Each() {
		if strings.TrimRight(t.LanguageColumn().Type.Format(fields[t.KeyColumns]), " ") == code {
			own = own.Append(fields...)
		}
	}
	return own
}

func (l *looker) atTable(t *model.Table, language string, old, fresh model.Rows) {
	if len(old) > 0 {
		l.had = append(l.had, stockOf(t, language, old))
	}
	if !l.item.Differs.Has(t) || len(old) == 0 && t.Many() {
		return
	}
	table := Subject{Table: t.Name, Language: language}
	was, will := old.Count(), fresh.Count()
	switch {
	case 2*will < was:
		kind := Shrunk
		if will == 0 {
			kind = Emptied
		}
		l.diminished |= t.Set()
		l.note(kind, table, strconv.Itoa(was), strconv.Itoa(will))
	case !t.Many() && t.IsActive(old) && !t.IsActive(fresh):
		table.Column = t.Columns[t.OnRemove[0].Column].Name
		l.had[len(l.had)-1].columns |= bitOf(t.OnRemove[0].Column) // its value for a stored hotel may be NULL
		l.note(Gone, table, l.text(model.Name, l.oldRows), "")
	default:
		for i := range t.Columns {
			if numbersRows := t.Positioned && i == 0; !numbersRows {
				l.atColumn(model.Place{Table: t, Index: i}, language, old, fresh)
			}
		}
	}
}

func (l *looker) atColumn(place model.Place, language string, oldRows, newRows model.Rows) {
	old, fresh := valuesIn(place, oldRows), valuesIn(place, newRows)
	if slices.Equal(old, fresh) {
		return
	}
	subject := Subject{place.Table.Name, place.Column().Name, language}
	if len(fresh) < len(old) && 2*len(fresh)*oldRows.Count() < len(old)*newRows.Count() { // in most of the rows that had one
		l.note(Lost, subject, firstAmiss(old, fresh), "")
		return
	}
	if len(old) > 0 && len(fresh) > 0 && l.isRewritten(place, old, fresh) {
		l.note(Rewritten, subject, firstAmiss(old, fresh), firstAmiss(fresh, old))
	}
	// Whether many others take the same value, only the run's end will tell.
	if len(slices.Compact(slices.Clone(fresh))) == 1 && l.mayBePlaceholder(place, firstAmiss(old, fresh), fresh[0]) {
		l.note(Same, subject, firstAmiss(old, fresh), fresh[0])
		l.Hits[len(l.Hits)-1].Slight = isNudge(&place.Column().Type, firstAmiss(old, fresh), fresh[0])
	}
	l.atAddedWords(place, subject, old, fresh)
}

// valuesIn leaves out NULL, and the empty text that stands in for it.
func valuesIn(place model.Place, rows model.Rows) (values []string) {
	for fields := range rows.Each() {
		if field := fields[place.Index+1]; len(field) > 0 {
			values = append(values, place.Column().Type.Format(field))
		}
	}
	return values
}

// firstAmiss returns the first of the values that the others lack, or else just the first.
func firstAmiss(values, others []string) string {
	if len(values) == 0 {
		return ""
	}
	known := make(map[string]bool, len(others))
	for _, other := range others {
		known[other] = true
	}
	return values[max(0, slices.IndexFunc(values, func(value string) bool { return !known[value] }))]
}

func (l *looker) isRewritten(place model.Place, old, fresh []string) bool {
	t, name := place.Table, l.model.Roles[model.Name]
	if place == name || t.Translates != nil && t.Translates == name.Table && t.SourceFields[place.Index] == name.Index+1 {
		return !isSameName(old[0], fresh[0])
	}
	return slices.Contains(t.Translatable, place.Index) && !isSameProse(old, fresh)
}

func (l *looker) mayBePlaceholder(place model.Place, old, fresh string) bool {
	isCoordinate := place == l.model.Roles[model.Latitude] || place == l.model.Roles[model.Longitude]
	return !isCoordinate && mayReplace(&place.Column().Type, old, fresh)
}
