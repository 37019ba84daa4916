package hotel

import (
	"slices"

	"hotelsync/internal/model"
)

// Language is a further language in use, and the tables of translations in which a record speaks for it.
type Language struct {
	Code   string
	Tables model.Set
}

// Translate adds a further language. From has been filled as b was, but from that language's
// replies. Only its rows in the given tables count, and only those with a translated value.
func (b *Builder) Translate(code string, from *Builder, tables model.Set) {
	language := Language{Code: code}
	for source := range b.model.Each(tables) {
		t := source.Translations
		if t == nil {
			continue
		}
		language.Tables |= t.Set()
		b.scratch = b.scratch[:0]
		codeField, _ := t.LanguageColumn().Encode([]byte(code), &b.scratch)
		for fields := range from.drafts[source.Index].rows.Each() {
			row := append(b.fields[:0], b.id)
			for _, at := range t.SourceFields {
				row = append(row, fields[at])
			}
			row[t.KeyColumns] = codeField
			if slices.ContainsFunc(row[t.KeyColumns+1:], func(field []byte) bool { return field != nil }) {
				b.drafts[t.Index].add(row)
			}
			b.fields = row
		}
	}
	b.languages = append(b.languages, language)
}

// Translations finishes the record of a further language's pass: what Translate added, beside the rows that it translates.
func (b *Builder) Translations() *Record {
	record := b.collect(0)
	record.Omitted = b.model.All()
	for _, language := range b.languages {
		if language.Tables != 0 || record.FurtherLanguage == "" {
			record.FurtherLanguage = language.Code
		}
		record.Omitted &^= language.Tables
	}
	return record
}
