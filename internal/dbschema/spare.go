package dbschema

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// Spare takes out of the spec each column that the built-in model adds to one of hotelsync's tables, if a user
// has put values under that name first. Any other column is the user's own word that it may be written.
func Spare(ctx context.Context, conn pg.Conn, spec, builtIn model.Spec) (model.Spec, error) {
	if len(builtIn.Tables) == 0 {
		return spec, nil
	}
	m, err := model.New(spec, model.Binding{})
	if err != nil {
		return spec, err
	}
	written, err := writtenColumns(ctx, conn)
	if err != nil {
		return spec, err
	}
	spec.Tables = slices.Clone(spec.Tables)
	for i := range spec.Tables {
		table := &spec.Tables[i]
		t := m.Table(table.Name)
		known, wasWritten := written[t.Name]
		if !wasWritten && !m.IsStandard(t) {
			continue
		}
		var added []string
		for _, column := range table.Columns {
			if declares(builtIn, table.Name, column.Name) && !slices.Contains(known, column.Name) && !slices.Contains(identifyingColumns(t), column.Name) {
				added = append(added, column.Name)
			}
		}
		if table.Spared, err = withValues(ctx, conn, t, added); err != nil {
			return spec, err
		}
		table.Columns = slices.DeleteFunc(slices.Clone(table.Columns), func(c model.ColumnSpec) bool { return slices.Contains(table.Spared, c.Name) })
	}
	if _, err := model.New(spec, model.Binding{}); err != nil {
		return spec, problem("the model needs %s, which holds values that hotelsync did not write; rename your column to keep them, or drop it",
			strings.Join(spec.SparedColumns(), ", "))
	}
	return spec, nil
}

func declares(spec model.Spec, table, column string) bool {
	return slices.ContainsFunc(spec.Tables, func(t model.TableSpec) bool {
		return t.Name == table && slices.ContainsFunc(t.Columns, func(c model.ColumnSpec) bool { return c.Name == column })
	})
}

// writtenColumns gives, by table, the columns that any of the schema's models has declared.
func writtenColumns(ctx context.Context, conn pg.Conn) (map[string][]string, error) {
	specs, err := pg.Values[model.Spec](conn.Query(ctx, `SELECT spec FROM {sync}.models UNION SELECT model FROM {sync}.state WHERE model IS NOT NULL`))
	written := map[string][]string{}
	for _, spec := range specs {
		for _, table := range spec.Tables {
			names := written[table.Name]
			for _, column := range table.Columns {
				names = append(names, column.Name)
			}
			written[table.Name] = names
		}
	}
	return written, err
}

// withValues returns those of the columns that exist, and are not NULL in every row.
func withValues(ctx context.Context, conn pg.Conn, t *model.Table, columns []string) (filled []string, err error) {
	if len(columns) == 0 {
		return nil, nil
	}
	r, err := readTable(ctx, conn, t)
	if err != nil {
		return nil, err
	}
	for _, name := range columns {
		a := r.column(name)
		if a == nil {
			continue
		}
		var hasValues bool
		// Not through conn's own methods, which would take braces in a name for a schema.
		err := conn.Querier.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+r.SQL+" WHERE "+a.SQL+" IS NOT NULL)").Scan(&hasValues)
		if err != nil {
			return nil, fmt.Errorf("look for values in column %s of table %s: %w", a.SQL, r.SQL, err)
		}
		if hasValues {
			filled = append(filled, name)
		}
	}
	return filled, nil
}
