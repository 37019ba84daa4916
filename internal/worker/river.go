package worker

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"
	"github.com/sirupsen/logrus"
	logrusslog "github.com/sirupsen/logrus/hooks/slog"
	"golang.org/x/time/rate"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
)

// taskArgs is the River job that carries out one task.
type taskArgs struct {
	RunID  int64 `json:"run_id"`
	Number int   `json:"number"`
}

func (taskArgs) Kind() string { return "hotelsync_task" }

// Each run has a queue of its own, so a paused run's jobs wait where no worker looks.
func queueOf(runID int64) string { return fmt.Sprintf("run_%d", runID) }

const (
	// jobSlots keeps the pipeline full: one partition is being written, one fetched, and one stands ready.
	jobSlots = 3
	// taskTries counts the tries of a task that make no progress.
	taskTries = 4
	// jobTimeout is finite only so that River's rescuer closes the jobs of dead workers in the end.
	jobTimeout = 24 * time.Hour
)

var unfinishedJobStates = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

func newRiverClient(fetching context.Context, db *database, run ledger.Run, log logrus.FieldLogger, jobs *jobs, timing Timing) (*river.Client[pgx.Tx], error) {
	slots := jobSlots
	if run.Route == policy.Bulk {
		slots = 1 // one pass fills every core, and other workers can take the next
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, jobs)
	return river.NewClient(riverpgxv5.New(db.Pool), &river.Config{
		ID: db.leaseID, Schema: db.SyncSchema(), Workers: workers, FetchOnlyKnownKinds: true,
		Queues: map[string]river.QueueConfig{queueOf(run.ID): {MaxWorkers: slots}},
		// LISTEN does not work through PgBouncer.
		PollOnly: true, FetchPollInterval: 100 * time.Millisecond, FetchCooldown: 10 * time.Millisecond,
		MaxAttempts: taskTries, JobTimeout: jobTimeout, SoftStopTimeout: 2 * timing.Drain,
		// REINDEX CONCURRENTLY waits for every older transaction, and these tables stay small.
		ReindexerIndexNames: []string{},
		Logger: slog.New(riverLog{
			logrusslog.NewHandler(log.WithFields(nil).Logger, nil), fetching, &rate.Sometimes{Interval: time.Minute},
		}).With("run_id", run.ID, "from", "river"),
	})
}

// riverLog keeps River's lines at debug level, but for one warning a minute: in
// an outage River fails ten times a second, and a stop fails whatever it was doing.
type riverLog struct {
	slog.Handler
	fetching context.Context
	warnings *rate.Sometimes
}

func (l riverLog) Handle(ctx context.Context, record slog.Record) error {
	level := slog.LevelDebug
	if record.Level >= slog.LevelWarn && l.fetching.Err() == nil {
		l.warnings.Do(func() { level = slog.LevelWarn })
	}
	record.Level = level
	return l.Handler.Handle(ctx, record)
}

func (l riverLog) WithAttrs(attrs []slog.Attr) slog.Handler {
	l.Handler = l.Handler.WithAttrs(attrs)
	return l
}

// CancelJobs cancels the jobs of a run that is ending, or that gets new ones as it resumes.
func CancelJobs(ctx context.Context, tx pg.Tx, runID int64) error {
	client, err := river.NewClient(riverpgxv5.New(nil), &river.Config{Schema: tx.SyncSchema()})
	if err != nil {
		return err
	}
	for page := river.NewJobListParams().Queues(queueOf(runID)).States(unfinishedJobStates...).First(1000); ; {
		found, err := client.JobListTx(ctx, tx.Raw, page)
		if err != nil || len(found.Jobs) == 0 {
			return err
		}
		for _, job := range found.Jobs {
			if _, err := client.JobCancelTx(ctx, tx.Raw, job.ID); err != nil {
				return err
			}
		}
		page = page.After(found.LastCursor)
	}
}
