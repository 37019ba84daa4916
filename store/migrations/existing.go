package migrations

import (
	"context"
	"fmt"

	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// refuseSchemaOverlap keeps one site's tables out of another's bookkeeping schema,
// where a swap run would take them for its shadows and drop them.
func refuseSchemaOverlap(ctx context.Context, db pg.DB) error {
	var overlap bool
	err := db.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE schemaname = $1 AND tablename IN ('change_log', 'staged')) = 2
			OR coalesce(array_agg(tablename::text) FILTER (WHERE schemaname = $2 AND tablename IN ('hotels', 'staged')) = '{hotels}', false)
			OR count(*) FILTER (WHERE schemaname = $2 || '_sync' AND tablename IN ('change_log', 'staged')) = 2
		FROM pg_tables`, db.Schema, db.SyncSchema()).Scan(&overlap)
	if err != nil || !overlap {
		return err
	}
	return fmt.Errorf("schemas %s and %s would mix one site's hotels with another's bookkeeping; set another HOTELSYNC_SCHEMA", db.Schema, db.SyncSchema())
}

// checkExistingTables checks the tables that a user made beforehand. Rows are loaded
// in binary form, so each of our columns must have exactly its type. Once the nine are
// made, each run checks for itself, so that a broken table stops no other command.
func checkExistingTables(ctx context.Context, db pg.DB) error {
	migrated, err := db.Found(ctx, `SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'migrations'`, db.SyncSchema())
	if err == nil && migrated {
		migrated, err = db.Found(ctx, `SELECT FROM {sync}.migrations WHERE version_id = $1`, nineTablesVersion)
	}
	if err != nil || migrated {
		return err
	}
	var tables, names, types []string
	for _, t := range model.Standard().Tables {
		for _, column := range append([]model.Column{t.HotelID}, t.Columns...) {
			tables, names, types = append(tables, t.Name), append(names, column.Name), append(types, column.Type.SQL)
		}
	}
	mismatches, err := pg.Values[string](db.Query(ctx, `
		SELECT format('table %s.%s has no column %s of type %s', $1::text, relation, name, type::regtype)
		FROM unnest($2::text[], $3::text[], $4::text[]) WITH ORDINALITY AS ours (relation, name, type, nth), to_regclass(format('%I.%I', $1::text, relation)) AS found
		WHERE found IS NOT NULL AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = found AND attname = name
			AND (atttypid = type::regtype OR atttypid = 'varchar'::regtype AND type = 'text'))
		ORDER BY nth LIMIT 1`, db.Schema, tables, names, types))
	if err != nil || len(mismatches) == 0 {
		return err
	}
	return fmt.Errorf("%s; mend it, or if the table is not meant for hotelsync, set another HOTELSYNC_SCHEMA", mismatches[0])
}
