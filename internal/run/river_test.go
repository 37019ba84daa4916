package run

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/pg"
	"hotelsync/internal/pgtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// Should a later River stop looking after an insert, runs would only get slower, and no other test would tell.
func TestAWakeNeedsNoPoll(t *testing.T) {
	ctx := t.Context()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	pool, err := pg.Connect(ctx, pgtest.URL(t), "wake test", leaseConnections)
	check(err)
	defer pool.Close()
	check(store.Migrate(ctx, pool, "public"))

	s := &shift{db: pg.NewDB(pool, "public"), log: logrus.New()}
	s.jobs, err = s.newJobClient(time.Hour)
	check(err)
	completed, unsubscribe := s.jobs.Subscribe(river.EventKindJobCompleted)
	defer unsubscribe()
	check(s.startRiver(ctx))
	defer func() { check(s.jobs.Stop(context.WithoutCancel(ctx))) }()

	// River also looks as it starts and after each job, so one wake would prove nothing.
	for range 3 {
		s.wakeRiver(ctx)
		select {
		case <-completed:
		case <-time.After(time.Minute):
			t.Fatal("the job is waiting for a poll")
		}
	}
}
