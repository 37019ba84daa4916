// Package pg holds what every package that talks to PostgreSQL shares:
// connecting, naming the two schemas, and telling kinds of error apart.
package pg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const connectTimeout = 10 * time.Second

// Connect makes a pool whose backends show under the given application name.
// Connections are opened on first use.
func Connect(ctx context.Context, url, application string, size int) (*pgxpool.Pool, error) {
	config, err := configure(url, application, size)
	if err != nil {
		return nil, err
	}
	return pgxpool.NewWithConfig(ctx, config)
}

func configure(url, application string, size int) (*pgxpool.Config, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	config.MaxConns = int32(size)
	config.PingTimeout = connectTimeout
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	config.ConnConfig.RuntimeParams["application_name"] = application
	config.ConnConfig.RuntimeParams["client_encoding"] = "UTF8"
	// Named prepared statements would clash behind PgBouncer in transaction mode.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	return config, nil
}

func parse(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, unread // a certificate or key that the URL names
	}
	if err != nil {
		// pgx hides the password only in the URLs that it can read.
		return nil, errors.New("not a PostgreSQL URL; write it as postgres://user:password@host:5432/database, with special characters percent-encoded")
	}
	return config, nil
}

// CheckURL says why Connect would refuse a URL, without repeating it.
func CheckURL(url string) error {
	_, err := parse(url)
	return err
}

// River limits its schema, which is this name and "_sync", to 46 characters.
var schemaName = regexp.MustCompile(`^[a-z_][a-z0-9_]{0,40}$`)

// CheckSchema says why a name cannot be the schema of the nine tables.
func CheckSchema(name string) error {
	if !schemaName.MatchString(name) || strings.HasPrefix(name, "pg_") {
		return fmt.Errorf("%q is no usable schema name; use up to 41 lower-case letters, digits and underscores, not starting with a digit or pg_", name)
	}
	return nil
}

// Querier is a pool or a transaction.
type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Conn runs SQL in which {live} stands for the schema of the nine tables and
// {sync} for the bookkeeping schema.
type Conn struct {
	Querier Querier
	Schema  string
}

// SyncSchema returns the name of the bookkeeping schema.
func (c Conn) SyncSchema() string { return c.Schema + "_sync" }

// SQL fills in the schema names.
func (c Conn) SQL(sql string) string {
	sql = strings.ReplaceAll(sql, "{live}", pgx.Identifier{c.Schema}.Sanitize())
	return strings.ReplaceAll(sql, "{sync}", pgx.Identifier{c.SyncSchema()}.Sanitize())
}

// Exec runs a statement.
func (c Conn) Exec(ctx context.Context, sql string, args ...any) error {
	_, err := c.Count(ctx, sql, args...)
	return err
}

// Count runs a statement and returns the number of rows that it affected.
func (c Conn) Count(ctx context.Context, sql string, args ...any) (int, error) {
	tag, err := c.Querier.Exec(ctx, c.SQL(sql), args...)
	return int(tag.RowsAffected()), err
}

// Found runs a statement and reports whether it selected or changed any row.
func (c Conn) Found(ctx context.Context, sql string, args ...any) (bool, error) {
	rows, err := c.Count(ctx, sql, args...)
	return rows > 0, err
}

// Query runs a query. Its error comes out of the rows.
func (c Conn) Query(ctx context.Context, sql string, args ...any) Rows {
	rows, err := c.Querier.Query(ctx, c.SQL(sql), args...)
	return Rows{rows, err}
}

// QueryRow runs a query for one row.
func (c Conn) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return c.Querier.QueryRow(ctx, c.SQL(sql), args...)
}

// Rows is the result of Query.
type Rows struct {
	rows pgx.Rows
	err  error
}

// Values reads rows of one column.
func Values[T any](r Rows) ([]T, error) { return collect(r, pgx.RowTo[T]) }

// Structs reads rows into the struct fields of the same names.
func Structs[T any](r Rows) ([]T, error) { return collect(r, pgx.RowToStructByNameLax[T]) }

// Each hands over rows as Structs reads them, without keeping them.
func Each[T any](r Rows, use func(T) error) error {
	if r.err != nil {
		return r.err
	}
	defer r.rows.Close()
	for r.rows.Next() {
		row, err := pgx.RowToStructByNameLax[T](r.rows)
		if err != nil {
			return err
		}
		if err := use(row); err != nil {
			return err
		}
	}
	return r.rows.Err()
}

func collect[T any](r Rows, read pgx.RowToFunc[T]) ([]T, error) {
	if r.err != nil {
		return nil, r.err
	}
	return pgx.CollectRows(r.rows, read)
}
