package run

import (
	"context"
	"errors"
	"time"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Status is the state of a run.
type Status string

// A run is unfinished while it is Running or Paused. Only one can be Running.
const (
	Running   Status = "running"
	Paused    Status = "paused"
	Succeeded Status = "succeeded"
	Partial   Status = "partial" // it ended, with hotels failed or found out of step
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// ErrNoRun means that there is no such run, or none that is unfinished.
var ErrNoRun = errors.New("no such run")

// runRow is what the engine needs to know of a run to steer or work on it.
type runRow struct {
	ID          int64
	Kind        Kind
	Scope       string
	Status      Status
	Since       *time.Time
	Sample      int
	Repair      bool
	FromListing bool
	Profile     string
	Host        string
	WriteMode   store.Mode
	Limits      limits
	Rate        float64
	// EmptyingStopped says that the emptying guard has paused it before.
	EmptyingStopped bool
	AgeSeconds      float64
	// Pulse is the latest sign of life from any process, or nil. Alive says that it is recent.
	Pulse *time.Time
	Alive bool
}

// limits are the settings that a run takes from the command that starts or
// resumes it, so that it does not matter which worker applies them.
type limits struct {
	MaxRemovePercent float64       `json:"max_remove_percent"`
	FailureBudget    int           `json:"failure_budget"`
	Partitions       int           `json:"partitions"`
	PartitionBy      PartitionBy   `json:"partition_by"`
	Retention        time.Duration `json:"retention"`
}

func (c Config) limits() limits {
	return limits{c.MaxRemovePercent, c.FailureBudget, c.Partitions, c.PartitionBy, c.Retention}
}

func loadRuns(ctx context.Context, conn pg.Conn, condition string, args ...any) ([]runRow, error) {
	return pg.Structs[runRow](conn.Query(ctx, `
		SELECT id, kind, scope, status, since, sample, repair, from_listing, profile, host, write_mode, limits, rate, emptying_stopped,
			extract(epoch FROM now() - started_at)::float8 AS age_seconds, pulse, coalesce(pulse > now() - `+leaseSQL+`, false) AS alive
		FROM {sync}.runs r, greatest(attended_at, (SELECT max(seen_at) FROM {sync}.workers WHERE run_id = r.id)) AS pulse
		WHERE `+condition+` ORDER BY status = 'running' DESC, id DESC`, args...))
}

func loadRun(ctx context.Context, conn pg.Conn, condition string, args ...any) (runRow, error) {
	runs, err := loadRuns(ctx, conn, condition, args...)
	if err != nil {
		return runRow{}, err
	}
	if len(runs) == 0 {
		return runRow{}, ErrNoRun
	}
	return runs[0], nil
}

const (
	isRunning    = `status = 'running'`
	isUnfinished = `status IN ('running', 'paused')`
	isWriting    = `(kind <> 'verify' OR repair)`
)

func (r runRow) writes() bool { return r.Kind != Verify || r.Repair }

// swaps reports whether the run loads shadow tables. Only a full run does.
func (r runRow) swaps() bool { return r.Kind == Full && r.WriteMode == store.Swap }

func (e *Engine) expired(r runRow) bool { return r.AgeSeconds > e.config.MaxRunAge.Seconds() }
