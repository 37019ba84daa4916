// Package migrations makes and upgrades the nine tables and the bookkeeping. A released file is never edited.
package migrations

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"hotelsync/internal/pg"
)

//go:embed *.sql
var migrationFiles embed.FS

// Versions returns the version that a schema is at, and the one that Migrate brings it to.
// A schema without bookkeeping is at 0. It only reads.
func Versions(ctx context.Context, db pg.DB) (current, latest int, err error) {
	files, err := fs.Glob(migrationFiles, "*.sql")
	if err != nil {
		return 0, 0, err
	}
	err = db.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM {sync}.migrations`).Scan(&current)
	if pg.Missing(err) {
		return 0, len(files), nil
	}
	return current, len(files), err
}

// nineTablesVersion is the migration that makes the nine tables. No other depends on it.
const nineTablesVersion = 1

// Apply brings the bookkeeping up to date, River's included, and withNine also the nine tables.
// Any number of processes may call it at once. It needs two connections.
func Apply(ctx context.Context, db pg.DB, withNine bool) error {
	schema := db.Schema
	if err := pg.CheckSchema(schema); err != nil {
		return err
	}
	// A transaction holds the lock, as a session's lock would not survive PgBouncer.
	return db.Tx(ctx, func(lock pg.Tx) error {
		if err := lock.Exec(ctx, `SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = '10min'`); err != nil {
			return err
		}
		if err := lock.Lock(ctx, "migrate"); err != nil {
			return err
		}
		if err := refuseSchemaOverlap(ctx, db); err != nil {
			return err
		}
		if withNine {
			if err := checkExistingTables(ctx, db); err != nil {
				return err
			}
		}
		if err := createSchemas(ctx, db); err != nil {
			return fmt.Errorf("create schemas %s and %s (or create them by hand, owned by this role): %w", schema, db.SyncSchema(), err)
		}
		if err := migrateOurs(ctx, db, withNine); err != nil {
			return fmt.Errorf("migrate schema %s: %w", schema, err)
		}
		return migrateRiver(ctx, db)
	})
}

// createSchemas looks first, because IF NOT EXISTS needs the right to create even so.
func createSchemas(ctx context.Context, db pg.DB) error {
	for _, schema := range []string{"{live}", "{sync}"} {
		var exists bool
		if err := db.QueryRow(ctx, `SELECT to_regnamespace($1) IS NOT NULL`, db.SQL(schema)).Scan(&exists); err != nil {
			return err
		}
		if !exists {
			if err := db.Exec(ctx, "CREATE SCHEMA "+schema); err != nil {
				return err
			}
		}
	}
	return nil
}

func migrateOurs(ctx context.Context, db pg.DB, withNine bool) (err error) {
	names, err := fs.Glob(migrationFiles, "*.sql")
	if err != nil {
		return err
	}
	migrations := make([]*goose.Migration, len(names))
	for i, name := range names {
		migrations[i] = goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			script, err := migrationFiles.ReadFile(name)
			if err == nil {
				_, err = tx.ExecContext(ctx, db.SQL(string(script)))
			}
			return err
		}}, nil)
	}
	if !withNine {
		migrations = migrations[nineTablesVersion:]
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db.Pool), nil,
		goose.WithGoMigrations(migrations...), goose.WithTableName(db.SyncSchema()+".migrations"), goose.WithDisableGlobalRegistry(true),
		goose.WithAllowOutofOrder(true))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, provider.Close()) }()

	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > known:
		return fmt.Errorf("it is at version %d and this hotelsync knows only %d; upgrade hotelsync", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

func migrateRiver(ctx context.Context, db pg.DB) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(db.Pool),
		&rivermigrate.Config{Schema: db.SyncSchema(), Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return fmt.Errorf("migrate River's tables: %w", err)
	}
	return nil
}
