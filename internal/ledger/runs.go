package ledger

import (
	"context"
	"errors"
	"time"

	"hotelsync/internal/guard"
	"hotelsync/internal/hours"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// Status is the state of a run.
type Status string

// A run is unfinished while it is Running or Paused.
const (
	Running   Status = "running"
	Paused    Status = "paused"
	Succeeded Status = "succeeded"
	Partial   Status = "partial" // it ended, with hotels failed, held or found out of step
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// ErrNoRun means that there is no such run, or none that is unfinished.
var ErrNoRun = errors.New("no such run")

// Run is what a process needs to know of a run to steer it or work on it.
type Run struct {
	ID     int64
	Kind   policy.Kind
	Status Status
	policy.Policy
	// Scope is the same for runs that the same request started.
	Scope  string
	Since  *time.Time
	Sample int
	Repair bool
	// FromListing says that the source gives the ids, and not the request.
	FromListing bool
	Route       policy.Route
	// File is a local file that stands in for the supplier's. Only a process that was given it works on the run.
	File string
	// RefreshNights is more than 1 in a full sync that takes only the hotels that are due.
	RefreshNights int
	// AsOf is when its content was current: its start, or when its file was made if that is earlier.
	AsOf time.Time
	// UndoFrom is the first change that an undo takes back.
	UndoFrom int64
	// Profile and Host are the supplier's, as the process that began the run had them.
	Profile, Host string
	WriteMode     store.Mode
	Terms

	// FirstLoad says that there was no catalogue yet when it began, so that a new hotel is no sign.
	FirstLoad bool
	// FromEarlierRelease says that a release began it whose unfinished work this one cannot take up.
	FromEarlierRelease bool
	// Overtaken says that another run has written since this one stopped.
	Overtaken bool
	// Age is the time since the run began, and StoppedFor the time since it stopped.
	Age, StoppedFor time.Duration
	// LastSeen is the latest sign of life from any process, or nil. Silence is the time since.
	LastSeen *time.Time
	Silence  time.Duration
}

// Terms are what a run takes from the command that starts, joins or resumes it,
// so that it does not matter which worker applies them.
type Terms struct {
	Rate float64
	guard.Permits
	Limits Limits
}

// Limits are stored as this JSON.
type Limits struct {
	MaxRemovePercent float64       `json:"max_remove_percent"`
	FailureBudget    int           `json:"failure_budget"`
	Partitions       int           `json:"partitions"`
	PartitionBy      PartitionBy   `json:"partition_by"`
	Retention        time.Duration `json:"retention"`
	// History is nil in a run of a release that kept none.
	History          *time.Duration `json:"history,omitempty"`
	ChangeGuard      guard.Mode     `json:"change_guard,omitempty"`
	MaxChangePercent float64        `json:"max_change_percent"`
	// DailyCalls and Hours go by the clocks of Zone. Zero values set no limit.
	DailyCalls int         `json:"daily_calls,omitempty"`
	Hours      hours.Hours `json:"hours,omitzero"`
	Zone       string      `json:"zone,omitempty"`
}

// Request returns what the run's policy depends on.
func (r Run) Request() policy.Request {
	request := policy.Request{Kind: r.Kind, Hotels: policy.Given, FromFile: r.File != "", Repair: r.Repair}
	switch {
	case r.Since != nil:
		request.Hotels = policy.Changed
	case r.Sample > 0:
		request.Hotels = policy.Sample
	case r.FromListing:
		request.Hotels = policy.Catalogue
	}
	return request
}

// Swaps reports whether the run loads shadow tables.
func (r Run) Swaps() bool { return r.IsNight && r.WriteMode == store.Swap }

// CoversCatalogue reports whether the run's listing is meant to hold every hotel.
func (r Run) CoversCatalogue() bool { return r.FromListing && r.Since == nil }

// Alive reports whether a process has shown a sign of life within the lease's span.
// An earlier release's process does not count: the upgrade has dropped what it was working on.
func (r Run) Alive(lease time.Duration) bool {
	return r.LastSeen != nil && r.Silence < lease && !r.FromEarlierRelease
}

// Conditions on a row of runs.
const (
	isRunning    = `status = 'running'`
	IsUnfinished = `status IN ('running', 'paused')`
	IsNight      = `kind = '` + string(policy.Full) + `'`
	IsWriting    = `(kind <> '` + string(policy.Verify) + `' OR repair)`
	// IsSuccessfulNight also holds if some hotels were left out of step.
	IsSuccessfulNight = IsNight + ` AND status IN ('succeeded', 'partial')`
)

// RunByID returns a run, or ErrNoRun.
func RunByID(ctx context.Context, conn pg.Conn, id int64) (Run, error) {
	return first(loadRuns(ctx, conn, `id = $1`, id))
}

// RunningRun returns the one run that is running, or ErrNoRun.
func RunningRun(ctx context.Context, conn pg.Conn) (Run, error) {
	return first(loadRuns(ctx, conn, isRunning))
}

// NewestRun returns the run that began last, or ErrNoRun.
func NewestRun(ctx context.Context, conn pg.Conn) (Run, error) {
	return first(loadRuns(ctx, conn, `id = (SELECT max(id) FROM {sync}.runs)`))
}

// UnfinishedRuns returns the running run, if there is one, and then the paused ones, the latest first.
func UnfinishedRuns(ctx context.Context, conn pg.Conn) ([]Run, error) {
	return loadRuns(ctx, conn, IsUnfinished)
}

func loadRuns(ctx context.Context, conn pg.Conn, condition string, args ...any) ([]Run, error) {
	runs, err := pg.Structs[Run](conn.Query(ctx, `
		SELECT id, kind, status, scope, since, sample, repair, from_listing, route, file, undo_from, refresh_nights, profile, host, write_mode, rate, allow_removals, allow_changes, limits, first_load, from_earlier_release,
			EXISTS (SELECT FROM {sync}.runs WHERE `+IsWriting+` AND coalesce(stopped_at, 'infinity') > r.stopped_at) AS overtaken,
			least(started_at, content_as_of) AS as_of, now() - started_at AS age, coalesce(now() - stopped_at, '0') AS stopped_for, last_seen, coalesce(now() - last_seen, '0') AS silence
		FROM {sync}.runs r, greatest(attended_at, (SELECT max(seen_at) FROM {sync}.workers WHERE run_id = r.id)) AS last_seen
		WHERE `+condition+` ORDER BY `+isRunning+` DESC, id DESC`, args...))
	for i := range runs {
		runs[i].Policy, _ = policy.Of(runs[i].Request()) // it had one when it began
	}
	return runs, err
}

func first[T any](runs []T, err error) (run T, _ error) {
	if err != nil {
		return run, err
	}
	if len(runs) == 0 {
		return run, ErrNoRun
	}
	return runs[0], nil
}
