package ledger

import (
	"context"
	"strings"
	"time"

	"hotelsync/internal/pg"
)

// Reader gives reports on runs.
type Reader struct {
	conn  pg.Conn
	lease time.Duration
}

// NewReader returns a reader to which a worker is live if it was heard within the lease's span.
func NewReader(conn pg.Conn, lease time.Duration) Reader { return Reader{conn, lease} }

// Report returns one run, or ErrNoRun.
func (r Reader) Report(ctx context.Context, id int64) (Report, error) {
	return first(r.reports(ctx, `id = $2`, id))
}

// Recent returns the latest runs, and any older ones that are unfinished, the newest first.
func (r Reader) Recent(ctx context.Context, limit int) ([]Report, error) {
	return r.reports(ctx, isUnfinished+` OR id IN (SELECT id FROM {sync}.runs ORDER BY id DESC LIMIT $2)`, int64(limit))
}

// RecentSyncs returns the latest full syncs, the newest first.
func (r Reader) RecentSyncs(ctx context.Context, limit int) ([]Report, error) {
	return r.reports(ctx, `kind = 'sync' ORDER BY id DESC LIMIT $2`, int64(limit))
}

// LastSuccess returns the latest full sync that went through to its end, also if
// some hotels went to compensation, or ErrNoRun.
func (r Reader) LastSuccess(ctx context.Context) (Report, error) {
	return first(r.reports(ctx, isSuccessfulSync+` ORDER BY id DESC LIMIT $2`, 1))
}

// Partitions returns a run's partitions in order.
func (r Reader) Partitions(ctx context.Context, runID int64) ([]Partition, error) {
	return pg.Structs[Partition](r.conn.Query(ctx, `
		SELECT number, state, size, settled, unreachable + rejected AS failed, coalesce(w.name, '') AS worker, error
		FROM {sync}.tasks t LEFT JOIN {sync}.workers w ON w.id = t.worker_id AND state = 'running'
		WHERE t.run_id = $1 AND number > 0 ORDER BY number`, runID))
}

// reports gives the condition its one argument as $2.
func (r Reader) reports(ctx context.Context, condition string, argument int64) ([]Report, error) {
	reports, err := pg.Structs[Report](r.conn.Query(ctx, `WITH picked AS (SELECT * FROM {sync}.runs WHERE `+condition+`)`+selectReports, r.lease, argument))
	for i := range reports {
		reports[i].derive()
	}
	return reports, err
}

const selectReports = `
	SELECT r.id AS run_id, kind, status, message, stopped_by, write_mode, started_at, stopped_at, listed, rate AS rate_limit,
		extract(epoch FROM coalesce(stopped_at, now()) - started_at)::float8 AS seconds,
		greatest(0, extract(epoch FROM least(coalesce(stopped_at, now()), greatest(started_at, worked_until, w.worked_through)) - started_at)::float8 - idle_seconds) AS working_seconds,
		status = 'running' AND (w.workers <> '[]' OR coalesce(attended_at > now() - $1::interval, false)) AS attended, w.outage,
		CASE WHEN NOT ` + isUnfinished + ` THEN '' WHEN t.finishing THEN 'finishing' WHEN t.planned THEN 'fetching' ELSE 'listing' END AS phase,
		CASE WHEN t.planned AND t.total > 0 THEN 100 * t.settled::float8 / t.total WHEN status = 'succeeded' THEN 100 ELSE 0 END AS percent,
		t.total, t.settled, t.unchanged, t.failed, t.gone + t.extra AS gone, t.removed, t.dropped, t.deferred, reasons, least(t.partly_written, t.failed) AS partly_written, t.partitions,
		CASE WHEN kind = 'sync' AND write_mode = 'swap' AND table_totals = '{}' THEN 0 -- it ended without a switch
			ELSE t.written + CASE WHEN repair THEN t.missing + t.different ELSE 0 END END AS written,
		CASE WHEN kind = 'verify' THEN jsonb_build_object('repair', repair, 'missing', t.missing, 'extra', t.extra,
			'different', t.different, 'unreachable', t.failed, 'not_found', t.gone) END AS verify,
		(SELECT coalesce(jsonb_object_agg(name, jsonb_build_object('changed', changed, 'emptied', emptied)), '{}')
			FROM {sync}.column_counts WHERE run_id = r.id AND changed > 0) AS columns,
		r.findings || ARRAY(SELECT unnest(warnings) FROM {sync}.tasks WHERE run_id = r.id ORDER BY number LIMIT 100) || ARRAY(
			SELECT format('a trigger changed or skipped what was written to %s for %s of the hotels, so every sync will write those again; have the profile give the value that the trigger wants, or take the column out of the model', name, overruled)
			FROM {sync}.column_counts WHERE run_id = r.id AND overruled > 0 ORDER BY name) AS warnings,
		CASE WHEN allow_changes THEN 0 ELSE cardinality(r.findings) END AS guard_findings,
		coalesce(table_totals, ` + tableTotals + `) AS tables,
		r.requests + w.requests AS requests, w.requests_per_second, w.hotels_per_second, w.bottleneck, w.workers,
		jsonb_build_object('quota', r.quota_seconds + w.quota, 'supplier', r.supplier_seconds + w.supplier,
			'database', r.database_seconds + w.database) AS time_spent
	FROM picked r,
	LATERAL (
		SELECT sum(size) AS total, sum(settled) AS settled, sum(written) AS written, sum(unchanged) AS unchanged,
			sum(unreachable + rejected) AS failed, sum(gone) AS gone, sum(missing) AS missing, sum(different) AS different,
			sum(extra) AS extra, sum(removed) AS removed, sum(deferred) AS deferred, sum(partly_written) AS partly_written, sum(dropped)::bigint AS dropped,
			bool_or(number = 0 AND state = 'done') AS planned, bool_or(number = -1) AS finishing,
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

func (r *Report) derive() {
	if len(r.Warnings) == 0 {
		r.Warnings = nil
	}
	r.Reason = WithoutAdvice(r.Message)
	for i, warning := range r.Warnings {
		r.FindingsText = append(r.FindingsText, WithoutAdvice(warning))
		if r.Phase == "" && strings.Contains(warning, "--allow-changes") { // a run that has ended cannot go ahead
			r.Warnings[i] = r.FindingsText[i]
		}
	}
	if r.Phase == Fetching && r.Outage == nil && r.HotelsPerSecond > 0.001 {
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
