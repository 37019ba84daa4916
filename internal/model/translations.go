package model

import (
	"slices"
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
		Refers: t.Set(), // so that no crash or refusal parts a row from its translations
	}
	for i, key := range t.Columns[:t.KeyColumns] {
		out.Columns, out.SourceFields = append(out.Columns, key), append(out.SourceFields, i+1)
	}
	out.Columns, out.SourceFields = append(out.Columns, c.column(out, ColumnSpec{languageColumn, "text not null"})), append(out.SourceFields, 0)
	for _, name := range translated {
		i := t.ColumnIndex(name)
		if i < t.KeyColumns {
			c.fail(t.Name, "translate", "%s must be among its columns, and not in its key", name)
			return
		}
		t.Translatable, out.Translatable = append(t.Translatable, i), append(out.Translatable, len(out.Columns))
		column := t.Columns[i]
		column.Required = false
		out.Columns, out.SourceFields = append(out.Columns, column), append(out.SourceFields, i+1)
	}
	if spec := c.model.Spec; len(translated) > 0 && (spec.Translated || slices.Contains(spec.StoredTranslations, t.Name)) {
		c.checkName(out, "name", out.Relation)
		c.checkDistinct(out)
		t.Translations = out
		c.add(out)
	}
}

// LanguageColumn returns the column that holds the language in a table of translations.
func (t *Table) LanguageColumn() *Column { return &t.Columns[t.KeyColumns-1] }
