package hotel

import (
	"slices"
	"strings"

	"hotelsync/internal/model"
)

// TranslationChange says what becomes of a hotel's stored translations in t, given what becomes of
// the rows that they translate. The record's take the place of those that it speaks for. The others follow
// their rows, and go with them. In a language that is switched off, they also go with the text that they translate.
// A retired row keeps those that the record lacks.
func (r *Record) TranslationChange(t *model.Table, stored model.Rows, translated model.Change) model.Change {
	source := t.Translates
	successors, textChanged, stays := map[string][][]byte{}, map[string]bool{}, map[string]bool{}
	for old, fresh := range source.Pairs(translated) {
		if fresh.Rows == nil {
			continue
		}
		now := fresh.Fields()
		stays[source.KeyOf(now)] = true
		if old.Rows != nil {
			before := old.Fields()
			successors[source.KeyOf(before)] = now
			textChanged[source.KeyOf(before)] = slices.ContainsFunc(t.SourceFields[t.KeyColumns:], func(at int) bool { return !model.SameField(before[at], now[at]) })
		}
	}

	supplied, isSupplied := r.numberedAs(t, translated.New), map[string]bool{}
	for _, fields := range supplied {
		isSupplied[t.KeyOf(fields)] = true
	}

	var drafts []model.Draft
	origins := map[string]int{}
	for _, row := range t.Split(stored) {
		fields := row.Fields()
		key := source.KeyOf(fields)
		if successors[key] == nil {
			continue
		}
		copy(fields[1:], successors[key][1:1+source.KeyColumns])
		if _, repeated := origins[t.KeyOf(fields)]; repeated {
			continue
		}
		origins[t.KeyOf(fields)] = row.Index
		language, inUse := r.language(t, fields)
		follows := !language.Tables.Has(t) && (inUse || !textChanged[key])
		if follows || source.IsRetired(successors[key]) && !isSupplied[t.KeyOf(fields)] {
			drafts = append(drafts, model.Draft{Fields: fields, Origin: row.Index})
		}
	}
	for _, fields := range supplied {
		origin, wasStored := origins[t.KeyOf(fields)]
		if !wasStored {
			origin = model.NoOrigin
		}
		if stays[source.KeyOf(fields)] {
			drafts = append(drafts, model.Draft{Fields: fields, Origin: origin})
		}
	}
	return t.ChangeOf(stored, drafts)
}

func (r *Record) language(t *model.Table, fields [][]byte) (language Language, inUse bool) {
	code := t.LanguageColumn().Format(fields[t.KeyColumns])
	for _, l := range r.Languages {
		if code != nil && l.Code == strings.TrimRight(*code, " ") {
			return l, true
		}
	}
	return Language{}, false
}

// numberedAs returns the record's translations in t, under the numbers that their rows have among the given ones.
func (r *Record) numberedAs(t *model.Table, rows model.Rows) (translations [][][]byte) {
	source := t.Translates
	for _, row := range t.Split(r.Rows[t.Index]) {
		translations = append(translations, row.Fields())
	}
	if !source.Positioned || !r.Omitted.Has(source) {
		return translations
	}
	own, given := source.Split(r.Rows[source.Index]), source.Split(rows)
	numbers := map[string][]byte{}
	for i, origin := range source.PairAcrossLanguages(rows, r.Rows[source.Index]) {
		if origin != model.NoOrigin {
			numbers[source.KeyOf(own[i].Fields())] = given[origin].Fields()[1]
		}
	}
	for _, fields := range translations {
		fields[1] = numbers[source.KeyOf(fields)]
	}
	return slices.DeleteFunc(translations, func(fields [][]byte) bool { return fields[1] == nil })
}

// Followers returns the tables of translations in which the record speaks for no language, so that their rows only follow others.
func (r *Record) Followers(m *model.Model) model.Set {
	followers := m.Where(func(t *model.Table) bool { return t.Translates != nil })
	for _, language := range r.Languages {
		followers &^= language.Tables
	}
	return followers
}
