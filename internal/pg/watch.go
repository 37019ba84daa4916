package pg

import (
	"context"
	"crypto/rand"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// Watch tells a connection that has gone silent from a statement that is only
// slow. No timeout can: so when no byte has moved for a while, it asks the server
// over a new connection what the backend is doing.
type Watch struct {
	// Every is the time between two checks. A silent connection is given up at the third or fourth.
	Every time.Duration
	Log   logrus.FieldLogger
	// Turns bounds the new connections, over all the pools that share it.
	Turns *semaphore.Weighted
}

// ConnectWatched is Connect for a pool whose connections are watched. Each has
// the application name and a suffix of its own, as PgBouncer hides a backend's pid.
func ConnectWatched(ctx context.Context, url, application string, size int, watch Watch) (pool *pgxpool.Pool, err error) {
	config, err := configure(url, application, size)
	if err != nil {
		return nil, err
	}
	plain, slowNotices := config.ConnConfig.Copy(), &rate.Sometimes{Interval: 30 * time.Second}
	config.BeforeConnect = func(_ context.Context, own *pgx.ConnConfig) error {
		name := application + " " + rand.Text()[:8]
		own.RuntimeParams["application_name"] = name
		own.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := plain.DialFunc(ctx, network, address)
			if err != nil {
				return nil, err
			}
			watching, stop := context.WithCancel(context.Background())
			watched := &watchedConn{Conn: conn, stopWatching: stop}
			go watcher{watch, watched, name, plain, pool, slowNotices}.run(watching)
			return watched, nil
		}
		return nil
	}
	// A session that began read-only stays so, and the old primary of a failover too.
	config.ConnConfig.OnPgError = func(conn *pgconn.PgConn, refusal *pgconn.PgError) bool {
		if refusal.Code == readOnly {
			pool.Reset()
		}
		return plain.OnPgError(conn, refusal)
	}
	// pgx keeps a broken connection's place for up to 15 seconds while it drains it. A pool of one has no other.
	config.BeforeClose = func(conn *pgx.Conn) {
		if size == 1 && conn.IsClosed() {
			_ = conn.PgConn().Conn().Close()
		}
	}
	pool, err = pgxpool.NewWithConfig(ctx, config)
	return pool, err
}

// watchedConn counts its reads and writes.
type watchedConn struct {
	net.Conn
	begun, ended atomic.Int64
	stopWatching context.CancelFunc
}

func (c *watchedConn) Read(p []byte) (int, error) {
	c.begun.Add(1)
	defer c.ended.Add(1)
	return c.Conn.Read(p)
}

func (c *watchedConn) Write(p []byte) (int, error) {
	c.begun.Add(1)
	defer c.ended.Add(1)
	return c.Conn.Write(p)
}

func (c *watchedConn) Close() error {
	c.stopWatching()
	return c.Conn.Close()
}

// watcher watches one connection until it is closed.
type watcher struct {
	Watch
	conn        *watchedConn
	name        string
	plain       *pgx.ConnConfig
	pool        *pgxpool.Pool
	slowNotices *rate.Sometimes
}

func (w watcher) run(ctx context.Context) {
	// Give up only after two silent checks in a row, as an answer may be on its way during one.
	for lastEnded, silentChecks := int64(-1), 0; silentChecks < 2; {
		select {
		case <-time.After(w.Every):
		case <-ctx.Done():
			return
		}
		ended := w.conn.ended.Load()
		madeProgress, isIdle := ended != lastEnded, w.conn.begun.Load() == ended
		silentChecks++
		// The count is read again, as the answer may arrive while the server is asked.
		if madeProgress || isIdle || w.serverIsAtWork(ctx) || w.conn.ended.Load() != ended {
			silentChecks = 0
		}
		lastEnded = ended
	}
	if ctx.Err() != nil {
		return
	}
	w.Log.Warn("a connection to the database has gone silent; giving it up")
	w.pool.Reset() // its idle connections most likely went the same way
	_, _ = w.ask(ctx, func(ctx context.Context, tx Tx) error { return EndBackends(ctx, tx, []string{w.name}) })
	_ = w.conn.Close()
}

// serverIsAtWork is also true if the server is there and cannot say.
func (w watcher) serverIsAtWork(ctx context.Context) bool {
	var waits []string
	reached, err := w.ask(ctx, func(ctx context.Context, tx Tx) (err error) {
		waits, err = Values[string](tx.Query(ctx, `
			SELECT coalesce(wait_event_type || ': ' || wait_event, 'CPU') FROM pg_stat_activity
			WHERE application_name = $1 AND wait_event_type IS DISTINCT FROM 'Client'`, w.name))
		return err
	})
	if len(waits) > 0 {
		w.slowNotices.Do(func() { w.Log.WithField("waits_for", waits[0]).Info("the database is still at work on a statement") })
	}
	return len(waits) > 0 || (reached && err != nil)
}

// ask runs step over a new connection, as the role that logs in: only that sees its own backends.
func (w watcher) ask(ctx context.Context, step func(context.Context, Tx) error) (reached bool, err error) {
	if err := w.Turns.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer w.Turns.Release(1)
	ctx, cancel := context.WithTimeout(ctx, 2*connectTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, w.plain)
	if err != nil {
		return Code(err) != "", err
	}
	defer conn.Close(ctx)
	return true, pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{BeginQuery: `BEGIN; SET LOCAL ROLE NONE`}, func(tx pgx.Tx) error {
		return step(ctx, Tx{Conn{Querier: tx}, tx})
	})
}

// EndBackends ends the open transactions, other than tx, whose application names
// begin with one of the prefixes. No timeout frees the locks of a client that went
// silent in the middle of a COPY.
func EndBackends(ctx context.Context, tx Tx, prefixes []string) error {
	// After ALTER ROLE ... SET role, the current role may neither see nor end the login's backends.
	if err := tx.Exec(ctx, `SAVEPOINT as_login; SET LOCAL ROLE NONE`); err != nil {
		return err
	}
	err := tx.Exec(ctx, `
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE application_name ^@ ANY($1) AND xact_start IS NOT NULL AND usename = session_user AND pid <> pg_backend_pid()`, prefixes)
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `ROLLBACK TO as_login; RELEASE as_login`)
}
