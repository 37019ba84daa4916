package pg

import (
	"context"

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
	SET LOCAL idle_in_transaction_session_timeout = '15s'; SET LOCAL statement_timeout = 0; SET LOCAL jit = off`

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
