package pgtest

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close(context.Background()) })
	return conn
}

func TestSilenceSparesNewConnectionsAndCutSparesNone(t *testing.T) {
	proxy := NewProxy(t, URL(t))
	old := connect(t, proxy.URL())
	proxy.Silence()
	fresh := connect(t, proxy.URL())
	briefly, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := old.Ping(briefly); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a silent connection gave %v, want no answer", err)
	}
	proxy.Cut()
	if fresh.Ping(t.Context()) == nil {
		t.Error("a connection outlived the cut")
	}
	if _, err := pgx.Connect(t.Context(), proxy.URL()); err == nil {
		t.Error("a connection was made after the cut")
	}
}

func TestALostCommitHappens(t *testing.T) {
	url := URL(t)
	proxy := NewProxy(t, url)
	proxy.LoseCommits(1)
	err := pgx.BeginFunc(t.Context(), connect(t, proxy.URL()), func(tx pgx.Tx) error {
		_, err := tx.Exec(t.Context(), `SELECT pg_advisory_xact_lock(1); CREATE TABLE kept ()`)
		return err
	})
	if err == nil || proxy.LostCommits() != 1 {
		t.Fatalf("the commit gave %v, and %d were lost", err, proxy.LostCommits())
	}
	if _, err := connect(t, url).Exec(t.Context(), `SELECT pg_advisory_lock(1); TABLE kept`); err != nil {
		t.Error(err)
	}
}
