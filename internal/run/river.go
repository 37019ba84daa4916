package run

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
)

// taskArgs is a River job: an offer of one task to whichever worker is free.
type taskArgs struct {
	RunID  int64 `json:"run_id"`
	Number int   `json:"number"`
}

func (taskArgs) Kind() string { return "hotelsync_task" }

// wakeArgs is a River job that does nothing.
type wakeArgs struct{}

func (wakeArgs) Kind() string { return "hotelsync_wake" }

// pollingDriver never uses LISTEN, which does not work through PgBouncer. Unlike
// the PollOnly option, it leaves wakeRiver a way in.
type pollingDriver struct{ *riverpgxv5.Driver }

func (pollingDriver) SupportsListener() bool { return false }

func queueOf(runID int64) string { return fmt.Sprintf("run_%d", runID) }

const pollEvery = 100 * time.Millisecond

func (s *shift) newJobClient(poll time.Duration) (*river.Client[pgx.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.workJob))
	river.AddWorker(workers, river.WorkFunc(func(context.Context, *river.Job[wakeArgs]) error { return nil }))
	return river.NewClient(pollingDriver{riverpgxv5.New(s.db.Pool)}, &river.Config{
		ID: s.lease, Schema: s.db.SyncSchema(), Workers: workers,
		// One job at a time keeps the partitions in order.
		Queues:            map[string]river.QueueConfig{queueOf(s.run.ID): {MaxWorkers: 1}},
		FetchPollInterval: poll, FetchCooldown: time.Millisecond,
		// River rescues jobs by age alone, and cannot stop a worker that wakes. The
		// leases do both, so a job is never retried: its task gets a new one.
		JobTimeout: -1, MaxAttempts: 1, LeaderElectionDisabled: true,
		Logger: slog.New(slog.DiscardHandler),
	})
}

func (s *shift) startRiver(ctx context.Context) error {
	err := s.jobs.Start(ctx)
	s.riverStarted.Store(err == nil)
	return err
}

// wakeRiver makes this process look for jobs now and not at its next poll. River
// does so after an insert, but only one that is outside a transaction.
func (s *shift) wakeRiver(ctx context.Context) {
	if !s.riverStarted.Load() { // River does not guard a wake against its own start
		return
	}
	if _, err := s.jobs.Insert(ctx, wakeArgs{}, &river.InsertOpts{Queue: queueOf(s.run.ID)}); err != nil {
		s.log.WithError(err).Debug("new jobs wait for the next poll")
	}
}
