package pg_test

import (
	"context"
	"io"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
)

func openWatched(t *testing.T, url string) pg.DB {
	t.Helper()
	log := logrus.New()
	log.SetOutput(io.Discard)
	pool, err := pg.ConnectWatched(t.Context(), url, "watched", 4, pg.Watch{Every: 100 * time.Millisecond, Log: log, Turns: semaphore.NewWeighted(1)})
	must(t, err)
	t.Cleanup(pool.Close)
	return pg.NewDB(pool, "public")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func alterDatabase(t *testing.T, db pg.DB, clause string) {
	t.Helper()
	must(t, db.Exec(t.Context(), `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I `+clause+`', current_database()); END $$`))
}

// asGroupMember returns the URL of a login whose sessions begin with SET role.
func asGroupMember(t *testing.T, admin pg.DB, adminURL string) string {
	t.Helper()
	address, err := url.Parse(adminURL)
	must(t, err)
	name := strings.TrimPrefix(address.Path, "/")
	must(t, admin.Exec(t.Context(), strings.ReplaceAll(`CREATE ROLE group_@; CREATE ROLE login_@ LOGIN PASSWORD 'plain' IN ROLE group_@;
		ALTER ROLE login_@ SET role = group_@; GRANT ALL ON ALL TABLES IN SCHEMA public TO group_@`, "@", name)))
	address.User = url.UserPassword("login_"+name, "plain")
	return address.String()
}

// silencer makes the network go silent in the middle of a COPY.
type silencer struct {
	admin pg.DB
	proxy *pgtest.Proxy
}

func (s silencer) Read([]byte) (int, error) {
	for {
		copying, err := s.admin.Found(context.Background(), `SELECT FROM pg_stat_progress_copy WHERE datname = current_database()`)
		if copying || err != nil {
			s.proxy.Silence()
			return 0, io.EOF
		}
	}
}

func TestASilentConnectionIsGivenUpAndItsLocksAreFreed(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	direct := pgtest.URL(t)
	admin := open(t, direct)
	must(t, admin.Exec(ctx, `CREATE TABLE numbers (n integer)`))
	proxy := pgtest.NewProxy(t, asGroupMember(t, admin, direct))
	db := openWatched(t, proxy.URL())

	err := db.Tx(ctx, func(tx pg.Tx) error {
		_, err := tx.Raw.Conn().PgConn().CopyFrom(ctx, silencer{admin, proxy}, `COPY numbers FROM STDIN`)
		return err
	})
	if !pg.Unavailable(err) || ctx.Err() != nil {
		t.Fatalf("got %v, want an unavailable database before the test's own deadline", err)
	}
	must(t, db.Tx(ctx, func(tx pg.Tx) error { return tx.Exec(ctx, `LOCK numbers`) }))
}

func TestASlowStatementIsNotCutOff(t *testing.T) {
	t.Parallel()
	direct := pgtest.URL(t)
	admin := open(t, direct)
	alterDatabase(t, admin, `SET statement_timeout = 500`)
	if newer, err := admin.Found(t.Context(), `SELECT FROM pg_settings WHERE name = 'transaction_timeout'`); err != nil || newer {
		alterDatabase(t, admin, `SET transaction_timeout = 500`)
	}
	db := openWatched(t, asGroupMember(t, admin, direct))
	must(t, db.Tx(t.Context(), func(tx pg.Tx) error { return tx.Exec(t.Context(), `SELECT pg_sleep(1.5)`) }))
}

func TestConnectionsOfAReadOnlySpellLeaveThePool(t *testing.T) {
	t.Parallel()
	ctx, direct := t.Context(), pgtest.URL(t)
	admin := open(t, direct)
	must(t, admin.Exec(ctx, `CREATE TABLE numbers (n integer)`))
	alterDatabase(t, admin, `SET default_transaction_read_only = on`)
	writer, prober := openWatched(t, direct), openWatched(t, direct)
	if err := writer.Exec(ctx, `INSERT INTO numbers VALUES (1)`); !pg.Unavailable(err) {
		t.Errorf("a write got %v", err)
	}
	if err := prober.Writable(ctx); err == nil {
		t.Error("it passed for writable")
	}
	alterDatabase(t, admin, `RESET default_transaction_read_only`)
	must(t, writer.Exec(ctx, `INSERT INTO numbers VALUES (1)`))
	must(t, prober.Writable(ctx))
}

func TestAPoolOfOneReplacesASilentConnectionAtOnce(t *testing.T) {
	t.Parallel()
	proxy := pgtest.NewProxy(t, pgtest.URL(t))
	pool, err := pg.ConnectWatched(t.Context(), proxy.URL(), "watched", 1, pg.Watch{Every: time.Hour})
	must(t, err)
	t.Cleanup(pool.Close)
	ping := func(within time.Duration) error {
		ctx, cancel := context.WithTimeout(t.Context(), within)
		defer cancel()
		return pool.Ping(ctx)
	}
	must(t, ping(time.Minute))
	proxy.Silence()
	if err := ping(100 * time.Millisecond); err == nil {
		t.Fatal("a silent connection answered")
	}
	must(t, ping(5*time.Second))
}
