package run

import (
	"context"
	"time"

	"hotelsync/internal/pg"
	"hotelsync/store"
)

// Report is the state of a run, whichever processes work on it. Its JSON is public.
type Report struct {
	RunID     int64      `json:"run_id"`
	Kind      Kind       `json:"kind"`
	Status    Status     `json:"status"`
	Message   string     `json:"message"` // why it paused, failed or was cancelled
	Phase     Phase      `json:"phase"`   // empty once it has ended
	WriteMode store.Mode `json:"write_mode"`
	StartedAt time.Time  `json:"started_at"`
	StoppedAt *time.Time `json:"stopped_at"`
	Seconds   float64    `json:"seconds"`

	// Total is Listed and the known hotels that the listing lacks. Each of them
	// is Settled once, as Written, Unchanged, Failed or Gone. Removed counts the
	// gone hotels that were stored, and are no longer.
	Listed    int     `json:"listed"`
	Total     int     `json:"total"`
	Settled   int     `json:"settled"`
	Percent   float64 `json:"percent"`
	Written   int     `json:"written"`
	Unchanged int     `json:"unchanged"`
	Failed    int     `json:"failed"`
	Gone      int     `json:"gone"`
	Removed   int     `json:"removed"`
	// Dropped counts the values that became NULL and the rows that were skipped.
	Dropped int64 `json:"dropped"`
	// Tables has an entry for each table that the run wrote.
	Tables map[string]TableTotals `json:"tables"`
	// Verify is set for verify runs.
	Verify *Verification `json:"verify,omitempty"`

	Requests          int64      `json:"requests"`
	RateLimit         float64    `json:"rate_limit"` // 0 is none
	RequestsPerSecond float64    `json:"requests_per_second"`
	HotelsPerSecond   float64    `json:"hotels_per_second"`
	SecondsLeft       *float64   `json:"seconds_left"` // nil while unknown
	Bottleneck        Bottleneck `json:"bottleneck"`   // now, or over the whole of a run that has stopped
	TimeSpent         TimeSpent  `json:"time_spent"`   // in seconds, summed over workers

	Partitions PartitionCounts `json:"partitions"`
	Workers    []Worker        `json:"workers"`
}

// Phase is how far an unfinished run has come.
type Phase string

// The phases, in order.
const (
	Listing   Phase = "listing"
	Fetching  Phase = "fetching"
	Finishing Phase = "finishing"
)

// TableTotals are the rows that a run deleted from a table and wrote to it.
type TableTotals struct {
	Deleted int64 `json:"deleted"`
	Written int64 `json:"written"`
}

// Verification counts what a verify run found, before any repair.
type Verification struct {
	Repair      bool `json:"repair"`
	Missing     int  `json:"missing"`
	Extra       int  `json:"extra"`
	Different   int  `json:"different"`
	Unreachable int  `json:"unreachable"`
	NotFound    int  `json:"not_found"` // on neither side
}

// PartitionCounts count a run's partitions by state.
type PartitionCounts struct {
	Pending int `json:"pending"`
	Running int `json:"running"`
	Done    int `json:"done"`
	Failed  int `json:"failed"`
}

// Worker is a process at work on a run.
type Worker struct {
	Name              string  `json:"name"`
	Busy              bool    `json:"busy"`
	RateShare         float64 `json:"rate_share"`
	RequestsPerSecond float64 `json:"requests_per_second"`
}

const isSuccessfulSync = `kind = 'sync' AND status IN ('succeeded', 'partial')`

const selectReports = `
	SELECT r.id AS run_id, kind, status, message, write_mode, started_at, stopped_at, listed, rate AS rate_limit,
		extract(epoch FROM coalesce(stopped_at, now()) - started_at)::float8 AS seconds,
		CASE WHEN NOT ` + isUnfinished + ` THEN '' WHEN t.finishing THEN 'finishing' WHEN t.planned THEN 'fetching' ELSE 'listing' END AS phase,
		CASE WHEN t.planned AND t.total > 0 THEN 100 * t.settled::float8 / t.total WHEN status = 'succeeded' THEN 100 ELSE 0 END AS percent,
		t.total, t.settled, t.unchanged, t.failed, t.gone + t.extra AS gone, t.removed, t.dropped, t.partitions,
		CASE WHEN kind = 'sync' AND write_mode = 'swap' AND table_totals = '{}' THEN 0 -- it ended without a switch
			ELSE t.written + CASE WHEN repair THEN t.missing + t.different ELSE 0 END END AS written,
		CASE WHEN kind = 'verify' THEN jsonb_build_object('repair', repair, 'missing', t.missing, 'extra', t.extra,
			'different', t.different, 'unreachable', t.failed, 'not_found', t.gone) END AS verify,
		coalesce(table_totals, ` + tableTotalsSQL + `) AS tables,
		r.requests + w.requests AS requests, w.requests_per_second, w.hotels_per_second, w.bottleneck, w.workers,
		jsonb_build_object('quota', r.quota_seconds + w.quota, 'supplier', r.supplier_seconds + w.supplier,
			'database', r.database_seconds + w.database) AS time_spent
	FROM picked r,
	LATERAL (
		SELECT sum(size) AS total, sum(settled) AS settled, sum(written) AS written, sum(unchanged) AS unchanged,
			sum(unreachable + rejected) AS failed, sum(gone) AS gone, sum(missing) AS missing, sum(different) AS different,
			sum(extra) AS extra, sum(removed) AS removed, sum(dropped)::bigint AS dropped,
			bool_or(number = 0 AND state = 'done') AS planned, bool_or(number = -1) AS finishing,
			jsonb_build_object(
				'pending', count(*) FILTER (WHERE number > 0 AND state = 'pending'), 'running', count(*) FILTER (WHERE number > 0 AND state = 'running'),
				'done', count(*) FILTER (WHERE number > 0 AND state = 'done'), 'failed', count(*) FILTER (WHERE number > 0 AND state = 'failed')) AS partitions
		FROM {sync}.tasks WHERE run_id = r.id) AS t,
	LATERAL (
		SELECT coalesce(sum(requests), 0)::bigint AS requests, coalesce(sum(quota_seconds), 0) AS quota,
			coalesce(sum(supplier_seconds), 0) AS supplier, coalesce(sum(database_seconds), 0) AS database,
			coalesce(sum(requests_per_second) FILTER (WHERE live), 0) AS requests_per_second,
			coalesce(sum(hotels_per_second) FILTER (WHERE live), 0) AS hotels_per_second,
			coalesce(mode() WITHIN GROUP (ORDER BY bottleneck) FILTER (WHERE live AND bottleneck <> ''), '') AS bottleneck,
			coalesce(jsonb_agg(jsonb_build_object('name', name, 'busy', busy, 'rate_share', share, 'requests_per_second', requests_per_second)
				ORDER BY name) FILTER (WHERE live), '[]') AS workers
		FROM (SELECT *, r.status = 'running' AND seen_at > now() - ` + leaseSQL + ` AS live FROM {sync}.workers WHERE run_id = r.id) AS own) AS w
	ORDER BY r.id DESC`

func (e *Engine) reports(ctx context.Context, condition string, args ...any) ([]Report, error) {
	reports, err := pg.Structs[Report](e.db.Query(ctx, `WITH picked AS (SELECT * FROM {sync}.runs WHERE `+condition+`)`+selectReports, args...))
	for i := range reports {
		reports[i].derive()
	}
	return reports, err
}

func (r *Report) derive() {
	if r.Phase == Fetching && r.HotelsPerSecond > 0.001 {
		r.SecondsLeft = new(float64(r.Total-r.Settled) / r.HotelsPerSecond)
	}
	if r.Status == Running {
		return
	}
	switch spent := r.TimeSpent; max(spent.Quota, spent.Supplier, spent.Database) {
	case 0:
	case spent.Quota:
		r.Bottleneck = Quota
	case spent.Supplier:
		r.Bottleneck = Supplier
	default:
		r.Bottleneck = Database
	}
}

func (e *Engine) report(ctx context.Context, condition string, args ...any) (Report, error) {
	reports, err := e.reports(ctx, condition, args...)
	if err != nil {
		return Report{}, err
	}
	if len(reports) == 0 {
		return Report{}, ErrNoRun
	}
	return reports[0], nil
}

// Report returns one run, or ErrNoRun.
func (e *Engine) Report(ctx context.Context, id int64) (Report, error) {
	return e.report(ctx, `id = $1`, id)
}

// Outcome returns a run's report, and its findings if it is a verify run. It waits out an outage.
func (e *Engine) Outcome(ctx context.Context, id int64) (report Report, findings []Finding, err error) {
	err = e.patiently(ctx, e.log(id), func() (err error) {
		if report, err = e.Report(ctx, id); err == nil && report.Kind == Verify {
			findings, err = e.Findings(ctx, id)
		}
		return err
	})
	return report, findings, err
}

// Recent returns the latest runs, and any older ones that are unfinished, the newest first.
func (e *Engine) Recent(ctx context.Context, limit int) ([]Report, error) {
	return e.reports(ctx, isUnfinished+` OR id IN (SELECT id FROM {sync}.runs ORDER BY id DESC LIMIT $1)`, limit)
}

// RecentSyncs returns the latest full syncs, the newest first.
func (e *Engine) RecentSyncs(ctx context.Context, limit int) ([]Report, error) {
	return e.reports(ctx, `kind = 'sync' ORDER BY id DESC LIMIT $1`, limit)
}

// LastSuccess returns the latest full sync that went through to its end, also if
// some hotels went to compensation, or ErrNoRun.
func (e *Engine) LastSuccess(ctx context.Context) (Report, error) {
	return e.report(ctx, isSuccessfulSync+` ORDER BY id DESC LIMIT 1`)
}

// Partition is the state of one partition.
type Partition struct {
	Number  int    `json:"number"`
	State   string `json:"state"` // pending, running, done or failed
	Size    int    `json:"size"`
	Settled int    `json:"settled"`
	Failed  int    `json:"failed"`
	Worker  string `json:"worker"`
	Error   string `json:"error"`
}

// Partitions returns a run's partitions in order.
func (e *Engine) Partitions(ctx context.Context, runID int64) ([]Partition, error) {
	return pg.Structs[Partition](e.db.Query(ctx, `
		SELECT number, state, size, settled, unreachable + rejected AS failed, coalesce(w.name, '') AS worker, error
		FROM {sync}.tasks t LEFT JOIN {sync}.workers w ON w.id = t.worker_id AND state = 'running'
		WHERE t.run_id = $1 AND number > 0 ORDER BY number`, runID))
}
