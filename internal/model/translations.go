package model

import (
	"slices"
	"strings"
)

const (
	translationsSuffix = "_translations"
	languageColumn     = "language"
)

// addTranslations adds the table that has t's key, the language and the translated columns.
func (c *compiler) addTranslations(t *Table, translated []string) {
	out := &Table{
		Name: t.Name + translationsSuffix, Schema: t.Schema, Relation: t.Relation + translationsSuffix,
		HotelID: t.HotelID, Parent: t.Parent, References: t.References, Scope: t.Scope, KeyColumns: t.KeyColumns + 1,
		// Merged, so that one language's write never touches another's rows.
		Merge: true, KeepsRemoved: t.KeepsRemoved, Translates: t,
	}
	for i, key := range t.Columns[:t.KeyColumns] {
		out.Columns, out.sourceFields = append(out.Columns, key), append(out.sourceFields, i+1)
	}
	out.Columns, out.sourceFields = append(out.Columns, c.column(out, ColumnSpec{languageColumn, "text not null"})), append(out.sourceFields, 0)
	for _, name := range translated {
		i := t.ColumnIndex(name)
		if i < t.KeyColumns {
			c.fail(t.Name, "translate", "%s must be among its columns, and not in its key", name)
			return
		}
		column := t.Columns[i]
		column.Required = false
		out.Columns, out.sourceFields = append(out.Columns, column), append(out.sourceFields, i+1)
	}
	if spec := c.model.Spec; len(translated) > 0 && (spec.Translated || slices.Contains(spec.StoredTranslations, t.Name)) {
		c.checkName(out, "name", out.Relation)
		c.checkDistinct(out)
		t.Translations = out
		c.add(out)
	}
}

// Language is a further language that a record speaks for, in some tables of translations.
// The stored rows of any other language, or in any other table, stay as they are.
type Language struct {
	Code   string
	Tables Set
}

// Translate adds a further language. From has been filled as b was, but from that language's
// replies. Only its rows in the given tables count, and only those with a translated value.
func (b *Builder) Translate(code string, from *Builder, tables Set) {
	language := Language{Code: code}
	for source := range b.model.Each(tables) {
		t := source.Translations
		if t == nil {
			continue
		}
		language.Tables |= t.Set()
		b.scratch = b.scratch[:0]
		codeField, _ := t.languageColumn().encode([]byte(code), &b.scratch)
		for fields := range from.drafts[source.Index].rows.Each() {
			row := append(b.fields[:0], b.id)
			for _, at := range t.sourceFields {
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

// Translations finishes a record that has only what Translate added.
func (b *Builder) Translations() *Record {
	record := b.collect(b.model.Where(func(t *Table) bool { return t.Translates == nil }))
	record.OnlyTranslations = true
	return record
}

func (t *Table) languageColumn() *Column { return &t.Columns[t.KeyColumns-1] }

// Will returns the rows that the hotel is to have in t, where it has was. They are the
// record's, and among translations also the stored ones that it does not speak for.
func (r *Record) Will(t *Table, was Rows) Rows {
	will := r.Rows[t.Index]
	if t.Translates == nil || r.Exact {
		return will
	}
	will = slices.Clip(will)
	for fields := range was.Each() {
		code := t.languageColumn().Format(fields[t.KeyColumns])
		if !slices.ContainsFunc(r.Languages, func(l Language) bool {
			return code != nil && l.Tables.Has(t) && l.Code == strings.TrimRight(*code, " ")
		}) {
			will = will.Append(fields...)
		}
	}
	return t.Sorted(will)
}
