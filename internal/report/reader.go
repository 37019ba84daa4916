// Package report reads runs, hotels and the state of the data. It changes nothing.
package report

import (
	"cmp"
	"context"
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// Reader gives reports on runs.
type Reader struct {
	Conn pg.Conn
	// Lease is the span within which a worker must have been heard to count as live.
	Lease time.Duration
	// These two are the reading process's settings.
	Calling       ledger.Calling
	RefreshNights int
	// WhyNotResume says what keeps a paused run from being resumed under the reading process's settings.
	WhyNotResume func(ledger.Run) error
}

// Run returns one run, or ErrNoRun.
func (r Reader) Run(ctx context.Context, id int64) (Run, error) {
	return first(r.reports(ctx, `id = $2`, id))
}

// Recent returns the latest runs, and any older ones that are unfinished, the newest first.
func (r Reader) Recent(ctx context.Context, limit int) ([]Run, error) {
	return r.reports(ctx, ledger.IsUnfinished+` OR id IN (SELECT id FROM {sync}.runs ORDER BY id DESC LIMIT $2)`, int64(limit))
}

// RecentSyncs returns the latest full syncs, the newest first.
func (r Reader) RecentSyncs(ctx context.Context, limit int) ([]Run, error) {
	return r.reports(ctx, ledger.IsNight+` ORDER BY id DESC LIMIT $2`, int64(limit))
}

// Partitions returns a run's partitions in order.
func (r Reader) Partitions(ctx context.Context, runID int64) ([]Partition, error) {
	return pg.Structs[Partition](r.Conn.Query(ctx, `
		SELECT number, state, size, settled, unreachable + rejected AS failed, coalesce(w.name, '') AS worker, error
		FROM {sync}.tasks t LEFT JOIN {sync}.workers w ON w.id = t.worker_id AND state = 'running'
		WHERE t.run_id = $1 AND number > 0 ORDER BY number`, runID))
}

// reports gives the condition its one argument as $2.
func (r Reader) reports(ctx context.Context, condition string, argument int64) ([]Run, error) {
	reports, err := pg.Structs[Run](r.Conn.Query(ctx, `WITH picked AS (SELECT * FROM {sync}.runs WHERE `+condition+`)`+selectReports, r.Lease, argument))
	if err != nil {
		return nil, err
	}
	undos, err := ledger.UndosInForce(ctx, r.Conn)
	if err != nil {
		return nil, err
	}
	findings, err := held.Findings(ctx, r.Conn)
	for i := range reports {
		reports[i].noteUndo(undos)
		reports[i].addFindings(findings)
		reports[i].derive()
		if err == nil && reports[i].Status == ledger.Paused {
			reports[i].ResumeRefusal, err = r.resumeRefusal(ctx, reports[i].RunID)
		}
	}
	return reports, err
}

func (r Reader) resumeRefusal(ctx context.Context, id int64) (string, error) {
	paused, err := ledger.RunByID(ctx, r.Conn, id)
	if err != nil || paused.Status != ledger.Paused {
		return "", err
	}
	if refusal := r.WhyNotResume(paused); refusal != nil {
		return refusal.Error(), nil
	}
	return "", nil
}

// Findings returns a verify run's examples, a few of each kind.
func (r Reader) Findings(ctx context.Context, runID int64) ([]ledger.Finding, error) {
	return pg.Values[ledger.Finding](r.Conn.Query(ctx, `
		SELECT details FROM (
			SELECT *, row_number() OVER (PARTITION BY kind ORDER BY hotel_id) AS nth FROM {sync}.findings WHERE run_id = $1) AS found
		WHERE nth <= $2 ORDER BY kind, hotel_id`, runID, ledger.ExamplesPerKind))
}

func first(runs []Run, err error) (Run, error) {
	if err != nil || len(runs) == 0 {
		return Run{}, cmp.Or(err, ledger.ErrNoRun)
	}
	return runs[0], nil
}

const columnCounts = `
	SELECT name, sum(changed) AS changed, sum(emptied) AS emptied, sum(overruled) AS overruled FROM {sync}.column_counts WHERE run_id = r.id GROUP BY name`

const selectReports = `
	SELECT r.id AS run_id, kind, status, message, cause, deferral, r.held, CASE WHEN ` + ledger.IsUnfinished + ` THEN t.waiting ELSE 0 END AS waiting, write_mode, started_at, stopped_at, listed, rate AS rate_limit,
		extract(epoch FROM coalesce(stopped_at, now()) - started_at)::float8 AS seconds,
		greatest(0, extract(epoch FROM least(coalesce(stopped_at, now()), greatest(started_at, worked_until, w.worked_through)) - started_at)::float8 - idle_seconds) AS working_seconds,
		status = 'running' AND (w.workers <> '[]' OR coalesce(attended_at > now() - $1::interval, false)) AS attended, w.outage,
		CASE WHEN NOT ` + ledger.IsUnfinished + ` THEN '' WHEN t.finishing THEN 'finishing' WHEN t.planned THEN 'fetching' ELSE 'listing' END AS phase,
		t.total_unknown,
		CASE WHEN t.total_unknown AND r.stored > t.total THEN 100 * t.settled::float8 / r.stored
			WHEN t.total_unknown THEN 100 * t.closed_passes::float8 / t.passes
			WHEN t.planned AND t.total > 0 THEN 100 * t.settled::float8 / t.total WHEN status = 'succeeded' THEN 100 ELSE 0 END AS percent,
		t.total, t.settled, t.unchanged, t.failed, t.gone + t.extra AS gone, t.removed, t.dropped, t.deferred, reasons, least(t.partly_written, t.failed) AS partly_written, t.partitions,
		CASE WHEN ` + ledger.IsNight + ` AND write_mode = 'swap' AND table_totals = '{}' THEN 0 -- it ended without a switch
			ELSE t.written + CASE WHEN repair THEN t.missing + t.different ELSE 0 END END AS written,
		CASE WHEN kind = 'verify' THEN jsonb_build_object('repair', repair, 'missing', t.missing, 'extra', t.extra,
			'different', t.different, 'unreachable', t.failed, 'not_found', t.gone) END AS verify,
		(SELECT coalesce(jsonb_object_agg(name, jsonb_build_object('changed', changed, 'emptied', emptied)), '{}')
			FROM (` + columnCounts + `) AS counts WHERE changed > 0) AS columns,
		ARRAY(SELECT jsonb_build_object('cause', 'published', 'text', unnest(r.findings)))
			|| ARRAY(SELECT jsonb_array_elements(notices) FROM {sync}.tasks WHERE run_id = r.id ORDER BY number LIMIT 100) AS notices,
		(SELECT jsonb_object_agg(name, overruled) FROM (` + columnCounts + `) AS counts WHERE overruled > 0) AS overruled,
		(` + droppedColumns + `) AS dropped_columns,
		cardinality(r.findings) AS guard_findings, r.spared,
		coalesce(table_totals, ` + ledger.TableTotals + `) AS tables,
		r.requests + w.requests AS requests, w.requests_per_second, w.hotels_per_second, w.bottleneck, w.workers,
		jsonb_build_object('quota', r.quota_seconds + w.quota, 'supplier', r.supplier_seconds + w.supplier,
			'database', r.database_seconds + w.database) AS time_spent
	FROM picked r,
	LATERAL (
		SELECT sum(size) AS total, sum(settled) AS settled, sum(written) AS written, sum(unchanged) AS unchanged,
			sum(unreachable + rejected) AS failed, sum(gone) AS gone, sum(missing) AS missing, sum(different) AS different,
			sum(extra) AS extra, sum(removed) AS removed, sum(deferred) AS deferred, sum(waiting) AS waiting, sum(partly_written) AS partly_written, sum(dropped)::bigint AS dropped,
			bool_or(number = 0 AND state = 'done') AS planned, bool_or(number = -1) AS finishing,
			count(pass) AS passes, count(pass) FILTER (WHERE state IN ('done', 'failed')) AS closed_passes,
			-- Further languages' passes count only once the first's have ended.
			coalesce(bool_or(NOT has_total) FILTER (WHERE pass IS NOT NULL AND state IN ('pending', 'running') AND stage = 0),
				bool_or(NOT has_total) FILTER (WHERE pass IS NOT NULL AND state IN ('pending', 'running')), false) AS total_unknown,
			jsonb_build_object(
				'pending', count(*) FILTER (WHERE number > 0 AND state = 'pending'), 'running', count(*) FILTER (WHERE number > 0 AND state = 'running'),
				'done', count(*) FILTER (WHERE number > 0 AND state = 'done'), 'failed', count(*) FILTER (WHERE number > 0 AND state = 'failed')) AS partitions
		FROM {sync}.tasks WHERE run_id = r.id) AS t,
	LATERAL (
		SELECT coalesce(sum(requests), 0)::bigint AS requests, coalesce(sum(quota_seconds), 0) AS quota,
			coalesce(sum(supplier_seconds), 0) AS supplier, coalesce(sum(database_seconds), 0) AS database,
			coalesce(sum(requests_per_second) FILTER (WHERE fresh), 0) AS requests_per_second,
			coalesce(sum(hotels_per_second) FILTER (WHERE fresh), 0) AS hotels_per_second,
			max(CASE WHEN fresh THEN now() ELSE seen_at END) AS worked_through,
			(array_agg(jsonb_build_object('since', down_since, 'gives_up_at', gives_up_at) ORDER BY down_since)
				FILTER (WHERE live AND down_since IS NOT NULL))[1] AS outage,
			coalesce(mode() WITHIN GROUP (ORDER BY bottleneck) FILTER (WHERE live AND bottleneck <> ''), '') AS bottleneck,
			coalesce(jsonb_agg(jsonb_build_object('name', name, 'busy', busy, 'rate_share', share, 'requests_per_second', CASE WHEN fresh THEN requests_per_second ELSE 0 END)
				ORDER BY name) FILTER (WHERE live), '[]') AS workers
		FROM (SELECT *, r.status = 'running' AND seen_at > now() - $1::interval AS live,
			-- The others take a silent worker's share of the rate long before its lease ends.
			r.status = 'running' AND seen_at > now() - $1::interval / 3 AS fresh FROM {sync}.workers WHERE run_id = r.id) AS own) AS w
	ORDER BY r.id DESC`

// noteUndo leaves out a verification, which wrote nothing that could be undone.
func (r *Run) noteUndo(undos ledger.Undos) {
	if r.Verify != nil && !r.Verify.Repair {
		return
	}
	undo := undos.Of(r.RunID)
	r.UndoneBy, r.UndoneInPart = undo.ID, undo.ID != 0 && !undo.Whole
	if undo.Whole {
		r.Notices, r.GuardFindings, r.Overruled, r.Spared = nil, 0, nil, nil
	}
}

func (r *Run) derive() {
	r.word()
	r.wordDropped()
	r.Outcome, r.DeferredBecause = r.outcome(), r.whyDeferred()
	if r.Cause == cause.ChangeGuard {
		r.StoppedBy = r.Cause
	}
	if r.Phase == Fetching && !r.TotalUnknown && r.Outage == nil && r.HotelsPerSecond > 0.001 {
		r.SecondsLeft = new(float64(r.Total-r.Settled) / r.HotelsPerSecond)
	}
	if r.Status == ledger.Running {
		return
	}
	switch spent := r.TimeSpent; max(spent.Quota, spent.Supplier, spent.Database) {
	case 0:
	case spent.Quota:
		r.Bottleneck = ledger.Quota
	case spent.Supplier:
		r.Bottleneck = ledger.Supplier
	default:
		r.Bottleneck = ledger.Database
	}
}
