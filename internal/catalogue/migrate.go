package catalogue

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"hotelsync/internal/pg"
)

// A released file is never edited.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// Migrate makes or upgrades the catalogue's tables. Any number of processes may call it at once.
func (c *Catalogue) Migrate(ctx context.Context) error {
	files, err := fs.Glob(migrationFiles, "migrations/*.sql")
	if err != nil {
		return err
	}
	return c.db.Tx(ctx, func(tx pg.Tx) error {
		if err := waitForLock(ctx, tx, "migrate"); err != nil {
			return err
		}
		version, err := readVersion(ctx, tx)
		switch {
		case err != nil || version == len(files):
			return err
		case version > len(files):
			return refuse(ErrSchema, "catalogue %s is at version %d and this hotelsync knows only %d; upgrade hotelsync", tx.Schema, version, len(files))
		case version == 0:
			if err := claimSchemas(ctx, tx); err != nil {
				return err
			}
		}
		for _, name := range files[version:] {
			script, err := migrationFiles.ReadFile(name)
			if err == nil {
				err = tx.Exec(ctx, string(script))
			}
			if err != nil {
				return fmt.Errorf("migrate catalogue %s: %w", tx.Schema, err)
			}
		}
		return tx.Exec(ctx, `UPDATE {sync}.catalogue SET version = $1`, len(files))
	})
}

func readVersion(ctx context.Context, tx pg.Tx) (version int, err error) {
	exists, err := tx.Found(ctx, `SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'catalogue'`, tx.SyncSchema())
	if err == nil && exists {
		err = tx.QueryRow(ctx, `SELECT version FROM {sync}.catalogue`).Scan(&version)
	}
	return version, err
}

// claimSchemas makes the two schemas, or checks that those which exist are free to use.
func claimSchemas(ctx context.Context, tx pg.Tx) error {
	obstacles, err := pg.Values[string](tx.Query(ctx, `
		SELECT CASE WHEN relname = 'change_log' THEN format('schema %s belongs to a supplier', $1::text)
			ELSE format('%s.%s exists, and is not the catalogue''s', nspname, relname) END
		FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
		WHERE nspname = $2::text OR nspname = $1::text AND relname IN ('properties', 'property_hotels', 'candidates')
			OR nspname IN ($1::text, $2::text || '_sync') AND relname = 'change_log'
				AND EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = 'feed_state')
		ORDER BY relname <> 'change_log', relkind = 'i', relname LIMIT 1`, tx.Schema, tx.SyncSchema()))
	if err != nil {
		return err
	}
	if len(obstacles) > 0 {
		return refuse(ErrSchema, "%s; set HOTELSYNC_CATALOGUE to a schema of its own", obstacles[0])
	}
	// It looks first, because IF NOT EXISTS needs the right to create even so.
	for _, schema := range []string{tx.Schema, tx.SyncSchema()} {
		exists, err := tx.Found(ctx, `SELECT FROM pg_namespace WHERE nspname = $1`, schema)
		if err == nil && !exists {
			err = tx.Exec(ctx, "CREATE SCHEMA "+pg.Ident(schema))
		}
		if err != nil {
			return fmt.Errorf("create schemas %s and %s (or create them by hand, owned by this role): %w", tx.Schema, tx.SyncSchema(), err)
		}
	}
	return nil
}
