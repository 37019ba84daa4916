package ledger_test

import (
	"errors"
	"testing"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

// A clean restart keeps unlogged rows, as a failover of Aurora does.
func TestALeaseEndsWithTheServerThatGaveIt(t *testing.T) {
	server, ctx := pgtest.Private(t), t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	pool, err := pg.Connect(ctx, server.URL(), "lease test", 2)
	must(err)
	defer pool.Close()
	db := pg.NewDB(pool, "public")
	must(store.Migrate(ctx, pool, db.Schema))
	join := func(tx pg.Tx) error {
		_, err := ledger.Join(ctx, tx, 1, "lease", "worker")
		return err
	}
	must(db.Tx(ctx, func(tx pg.Tx) error {
		_, err := ledger.CreateRun(ctx, tx, ledger.Run{Kind: policy.Full})
		return errors.Join(err, join(tx))
	}))
	must(ledger.Fence(ctx, db.Conn, "lease"))

	pool.Reset()
	must(server.RestartCleanly(ctx))
	if kept, err := db.Found(ctx, `SELECT FROM {sync}.fences`); !kept {
		t.Fatalf("the restart emptied the unlogged table, or %v", err)
	}
	if err := ledger.Fence(ctx, db.Conn, "lease"); !errors.Is(err, ledger.ErrLeaseLost) {
		t.Errorf("the fence gave %v", err)
	}
	if _, _, err := ledger.Heartbeat(ctx, db.Conn, "lease", ledger.Usage{}); !errors.Is(err, ledger.ErrLeaseLost) {
		t.Errorf("the heartbeat gave %v", err)
	}
	must(db.Tx(ctx, join))
	must(ledger.Fence(ctx, db.Conn, "lease"))
}
