package pg

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// DB is a pool and the schema that it works in.
type DB struct {
	Conn
	Pool *pgxpool.Pool
}

// NewDB joins a pool and a schema.
func NewDB(pool *pgxpool.Pool, schema string) DB { return DB{Conn{pool, schema}, pool} }

// Tx is a transaction and the schema that it works in.
type Tx struct {
	Conn
	Raw pgx.Tx
}

// The settings are local because PgBouncer refuses them at start-up. The
// timeouts keep a frozen process from blocking others, or queueing them behind
// a lock for which it waits. The isolation level must not follow the server's
// default: a statement that has waited for a lock has to see what its holder did.
const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '5s';
	SET LOCAL idle_in_transaction_session_timeout = '15s'; SET LOCAL jit = off; SELECT ` + NoTimeouts

// NoTimeouts is a select list that lifts the server's limits on time until the transaction
// ends. They would blame hotels for a slow night. PostgreSQL has the second from version 17.
const NoTimeouts = `set_config('statement_timeout', '0', true),
	CASE WHEN current_setting('transaction_timeout', true) <> '0' THEN set_config('transaction_timeout', '0', true) END`

// Writable returns an error unless the database answers and takes writes.
func (db DB) Writable(ctx context.Context) error {
	refuses, err := db.Found(ctx, `SELECT WHERE current_setting('transaction_read_only')::boolean`)
	if refuses {
		db.Pool.Reset() // a new session may be writable again
		return errors.New("the database is read-only")
	}
	return err
}

// Tx runs step in a transaction, which it commits if step succeeds.
func (db DB) Tx(ctx context.Context, step func(Tx) error) error {
	return pgx.BeginTxFunc(ctx, db.Pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		return step(Tx{Conn{tx, db.Schema}, tx})
	})
}

// Lock takes a named lock, private to the schema, until the transaction ends.
func (tx Tx) Lock(ctx context.Context, name string) error {
	return tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext($1), hashtext($2))`, tx.SyncSchema(), name)
}
