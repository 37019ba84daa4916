package dbschema

import (
	"cmp"
	"context"
	"slices"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// declare returns the spec's model, with the tables of translations that runs in more languages have left.
func declare(ctx context.Context, conn pg.Conn, spec model.Spec) (*model.Model, error) {
	spec.StoredTranslations = nil
	asGiven, err := model.New(spec, model.Binding{})
	if err != nil || spec.Translated {
		return asGiven, err
	}
	spec.Translated = true
	translated, impossible := model.New(spec, model.Binding{})
	if impossible != nil {
		return asGiven, nil //nolint:nilerr // a model that cannot have translations has none stored
	}
	spec.Translated = false
	var schemas, names, sources []string
	for _, t := range translated.Tables[len(asGiven.Tables):] {
		schemas, names, sources = append(schemas, cmp.Or(t.Schema, conn.Schema)), append(names, t.Relation), append(sources, t.Translates.Name)
	}
	spec.StoredTranslations, err = pg.Values[string](conn.Query(ctx, `
		SELECT source FROM unnest($1::text[], $2::text[], $3::text[]) WITH ORDINALITY AS wanted (schema, name, source, nth)
		JOIN pg_namespace n ON nspname = schema JOIN pg_class c ON relnamespace = n.oid AND relname = name AND relkind IN ('r', 'p')
		WHERE EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'language') ORDER BY nth`, schemas, names, sources))
	if err != nil || len(spec.StoredTranslations) == 0 {
		return asGiven, err
	}
	return model.New(spec, model.Binding{})
}

// BindSurviving is BindFor for a model of the past. It leaves out the tables and columns that
// have been dropped since, and takes the types that the others have now.
func BindSurviving(ctx context.Context, conn pg.Conn, spec model.Spec, use Use) (*model.Model, error) {
	past, err := model.New(spec, model.Binding{})
	if err != nil {
		return nil, err
	}
	relations, err := readModel(ctx, conn, past)
	if err != nil {
		return nil, err
	}
	tables := spec.Tables
	spec.Tables, spec.Roles, spec.Translated = nil, nil, false
	for _, table := range tables {
		r := relations[past.Table(table.Name).Index]
		if r.OID == 0 {
			continue
		}
		columns := table.Columns
		table.Columns = nil
		for _, column := range columns {
			if a := r.column(column.Name); a != nil {
				table.Columns = append(table.Columns, model.ColumnSpec{Name: a.Name, Type: a.Types[0]})
			}
		}
		dropped := func(name string) bool { return r.column(name) == nil }
		table.Translate, table.Identity = slices.DeleteFunc(table.Translate, dropped), slices.DeleteFunc(table.Identity, dropped)
		spec.Tables = append(spec.Tables, table)
	}
	return BindFor(ctx, conn, spec, use)
}
