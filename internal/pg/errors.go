package pg

import (
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

const readOnly = "25006"

// Code returns the error's SQLSTATE, or "" if the server did not send it.
func Code(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// is matches the error's SQLSTATE against whole codes and two-character classes.
func is(err error, codes ...string) bool {
	code := Code(err)
	return len(code) == 5 && (slices.Contains(codes, code) || slices.Contains(codes, code[:2]))
}

// Unavailable reports whether the database is away, restarting, read-only after
// a failover, or out of space or connections. No statement is to blame.
func Unavailable(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if Code(err) != "" {
		return is(err, "08", "53", "57P01", "57P02", "57P03", "57P05", "25P03", "25P04", readOnly)
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
}

// Busy reports a server that is there, but is starting, stopping or out of connections.
func Busy(err error) bool { return is(err, "57P03", "53300") }

// Contended reports a deadlock or a lock timeout.
func Contended(err error) bool { return is(err, "40P01", "55P03") }

// Rejected reports whether the database refused a row for what it holds: a bad
// value, a constraint, a size limit, or an exception raised by a trigger.
func Rejected(err error) bool { return is(err, "22", "23", "54", "P0") }

// Systemic reports a failure that no row can have caused: a rollback, a cancelled statement or an I/O error.
func Systemic(err error) bool { return is(err, "40", "57", "58") }

// Missing reports that a schema or table does not exist.
func Missing(err error) bool { return is(err, "3F000", "42P01") }

// Malformed reports that a statement names a column, function or type that does not exist, or mistakes a type.
func Malformed(err error) bool { return is(err, "42703", "42704", "42804", "42883") }
