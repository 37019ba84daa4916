package store

import (
	"context"
	"fmt"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

// refuseSchemaOverlap keeps one site's tables out of another's bookkeeping schema,
// where a swap run would take them for its shadows and drop them.
func refuseSchemaOverlap(ctx context.Context, db pg.DB) error {
	var overlap bool
	err := db.QueryRow(ctx, `
		SELECT to_regclass($1 || '.change_log') IS NOT NULL AND to_regclass($1 || '.staged') IS NOT NULL
			OR to_regclass($2 || '.hotels') IS NOT NULL AND to_regclass($2 || '.staged') IS NULL`, db.SQL("{live}"), db.SQL("{sync}")).Scan(&overlap)
	if err != nil || !overlap {
		return err
	}
	return fmt.Errorf("schemas %s and %s would mix one site's hotels with another's bookkeeping; set another HOTELSYNC_SCHEMA", db.Schema, db.SyncSchema())
}

// checkExistingTables checks the tables that a user made beforehand. Rows are loaded
// in binary form, so each of our columns must have exactly its type.
func checkExistingTables(ctx context.Context, db pg.DB) error {
	var tables, names, types []string
	for t := range hotel.All.Each() {
		for _, column := range t.Columns() {
			tables, names, types = append(tables, t.String()), append(names, column.Name), append(types, string(column.Type))
		}
	}
	mismatches, err := pg.Values[string](db.Query(ctx, `
		SELECT format('table %s.%s has no column %s of type %s', $1::text, relation, name, type::regtype)
		FROM unnest($2::text[], $3::text[], $4::text[]) AS ours (relation, name, type), to_regclass(format('%I.%I', $1::text, relation)) AS found
		WHERE found IS NOT NULL AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = found AND attname = name
			AND (atttypid = type::regtype OR atttypid = 'varchar'::regtype AND type = 'text'))
		LIMIT 1`, db.Schema, tables, names, types))
	if err != nil || len(mismatches) == 0 {
		return err
	}
	return fmt.Errorf("%s; mend it, or if the table is not meant for hotelsync, set another HOTELSYNC_SCHEMA", mismatches[0])
}
