package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// A worker's row is its lease. Every transaction that writes for a run locks the
// row first, and a takeover deletes it. So a takeover waits for what is being
// written, and a worker that only seemed dead can write nothing afterwards.

// isFenced is false once the database has crashed or failed over, and so may have lost what worker w committed.
// Those events empty the unlogged table. Where they do not, as on Aurora, they change the server's start.
const isFenced = `EXISTS (SELECT FROM {sync}.fences WHERE worker_id = w.id AND server_started_at = pg_postmaster_start_time())`

// ErrLeaseLost means that the worker has been evicted, or that the database has restarted or failed over.
var ErrLeaseLost = errors.New("this worker's lease has ended, by a takeover, a crash of the database or a failover")

// Join gives a worker a lease on a run, and reports false if the run is not running.
// The lease's id must begin the application name of the worker's connections.
func Join(ctx context.Context, tx pg.Tx, runID int64, leaseID, name string) (bool, error) {
	if err := LockRuns(ctx, tx); err != nil {
		return false, err
	}
	return tx.Found(ctx, `
		WITH run AS (
			UPDATE {sync}.runs SET attended_at = NULL, worked_until = now(), idle_seconds = idle_seconds + greatest(0,
				extract(epoch FROM now() - greatest(started_at, worked_until, (SELECT max(seen_at) FROM {sync}.workers WHERE run_id = $2))))
			WHERE id = $2 AND `+isRunning+` RETURNING id),
		worker AS (
			INSERT INTO {sync}.workers (id, run_id, name) SELECT $1, id, $3 FROM run
			ON CONFLICT (id) DO UPDATE SET seen_at = now() RETURNING id)
		INSERT INTO {sync}.fences (worker_id) TABLE worker
		ON CONFLICT (worker_id) DO UPDATE SET server_started_at = excluded.server_started_at`, leaseID, runID, name)
}

// Fence keeps the lease from being taken until the transaction ends, or returns ErrLeaseLost.
func Fence(ctx context.Context, tx pg.Conn, leaseID string) error {
	held, err := tx.Found(ctx, `SELECT FROM {sync}.workers w WHERE id = $1 AND `+isFenced+` FOR KEY SHARE`, leaseID)
	if err == nil && !held {
		return ErrLeaseLost
	}
	return err
}

// Usage is what a worker measures of itself.
type Usage struct {
	// Busy says that it has calls to make, and so needs a share of the rate.
	Busy                               bool
	Bottleneck                         Bottleneck
	HotelsPerSecond, RequestsPerSecond float64
	Requests                           int64
	Spent                              TimeSpent
	// Down says that the supplier has been down for DownFor. The worker will wait PatienceLeft more.
	Down                  bool
	DownFor, PatienceLeft time.Duration
}

// Heartbeat renews the lease, saves the worker's usage, and returns the run's status and rate.
func Heartbeat(ctx context.Context, conn pg.Conn, leaseID string, u Usage) (status Status, rate float64, err error) {
	var fenced bool
	err = conn.QueryRow(ctx, `
		UPDATE {sync}.workers w SET seen_at = now(), busy = $2, bottleneck = $3, hotels_per_second = $4, requests_per_second = $5,
			requests = greatest(w.requests, $6), quota_seconds = $7, supplier_seconds = $8, database_seconds = $9,
			down_since = CASE WHEN $10 THEN coalesce(down_since, now() - $11::interval) END, gives_up_at = CASE WHEN $10 THEN now() + $12::interval END
		FROM {sync}.runs r WHERE w.id = $1 AND r.id = w.run_id RETURNING r.status, r.rate, `+isFenced,
		leaseID, u.Busy, u.Bottleneck, u.HotelsPerSecond, u.RequestsPerSecond,
		u.Requests, u.Spent.Quota, u.Spent.Supplier, u.Spent.Database, u.Down, u.DownFor, u.PatienceLeft).Scan(&status, &rate, &fenced)
	if errors.Is(err, pgx.ErrNoRows) || (err == nil && !fenced) {
		err = ErrLeaseLost
	}
	return status, rate, err
}

// ClaimShare divides the rate evenly among the busy workers that were heard within
// the given time. A worker takes only what the others have already given up, so the
// sum holds as workers come and go.
func ClaimShare(ctx context.Context, db pg.DB, leaseID string, rate float64, heardWithin time.Duration) (share float64, err error) {
	// One round trip, so that the lock is never held by a process that freezes.
	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_xact_lock(hashtext($1), hashtext('share'))`, db.SyncSchema())
	batch.Queue(db.SQL(`
		UPDATE {sync}.workers SET share = CASE WHEN busy THEN greatest(0, least($2::float8 / (others.working + 1), $2 - others.taken)) ELSE 0 END
		FROM (SELECT count(*) FILTER (WHERE busy) AS working, coalesce(sum(share), 0) AS taken
			FROM {sync}.workers WHERE id <> $1 AND seen_at > now() - $3::interval) AS others
		WHERE id = $1 RETURNING CASE WHEN share < $2 * 1e-6 THEN 0 ELSE share END`), leaseID, rate, heardWithin).
		QueryRow(func(row pgx.Row) error { return row.Scan(&share) })
	err = db.Pool.SendBatch(ctx, &batch).Close()
	return share, err
}

// Leases returns, by its id, how long each lease's worker has been silent.
func Leases(ctx context.Context, conn pg.Conn) (map[string]time.Duration, error) {
	type lease struct {
		ID      string
		Silence time.Duration
	}
	silence := map[string]time.Duration{}
	err := pg.Each(conn.Query(ctx, `SELECT id, now() - seen_at AS silence FROM {sync}.workers`), func(l lease) error {
		silence[l.ID] = l.Silence
		return nil
	})
	return silence, err
}

// OthersHoldTasks reports whether another worker, heard within span, has one of the run's tasks in hand.
func OthersHoldTasks(ctx context.Context, conn pg.Conn, runID int64, ownLeaseID string, span time.Duration) (bool, error) {
	return conn.Found(ctx, `
		SELECT FROM {sync}.tasks t JOIN {sync}.workers w ON w.id = worker_id
		WHERE t.run_id = $1 AND state = 'running' AND w.id <> $2 AND seen_at > now() - $3::interval LIMIT 1`, runID, ownLeaseID, span)
}

// Leave ends a worker's own lease.
func Leave(ctx context.Context, tx pg.Tx, leaseID string) error {
	_, err := evict(ctx, tx, `id = $1`, leaseID)
	return err
}

// EvictRun ends the leases on a run.
func EvictRun(ctx context.Context, tx pg.Tx, runID int64) error {
	_, err := evict(ctx, tx, `run_id = $1`, runID)
	return err
}

// EvictAll ends every lease. The workers of a run that has just paused may still be writing what they fetched.
func EvictAll(ctx context.Context, tx pg.Tx) error {
	_, err := evict(ctx, tx, `true`)
	return err
}

// EvictSilent ends the leases of the other workers that have been silent for longer than span, and returns their names.
func EvictSilent(ctx context.Context, tx pg.Tx, ownLeaseID string, span time.Duration) ([]string, error) {
	return evict(ctx, tx, `id <> $1 AND seen_at < now() - $2::interval`, ownLeaseID, span)
}

// evict adds the workers' usage to their runs', and hands their tasks back.
func evict(ctx context.Context, tx pg.Tx, condition string, args ...any) (names []string, err error) {
	leases, err := pg.Values[string](tx.Query(ctx, `SELECT id FROM {sync}.workers WHERE `+condition, args...))
	if err != nil || len(leases) == 0 {
		return nil, err
	}
	if err := pg.EndBackends(ctx, tx, leases); err != nil {
		return nil, err
	}
	names, err = pg.Values[string](tx.Query(ctx, `
		WITH evicted AS (DELETE FROM {sync}.workers WHERE id = ANY($1) RETURNING *),
		usage AS (
			SELECT run_id, max(seen_at) AS seen_at, sum(requests) AS requests, sum(quota_seconds) AS quota, sum(supplier_seconds) AS supplier, sum(database_seconds) AS database
			FROM evicted GROUP BY run_id),
		kept AS (
			UPDATE {sync}.runs r SET requests = r.requests + u.requests, quota_seconds = quota_seconds + u.quota,
				supplier_seconds = supplier_seconds + u.supplier, database_seconds = database_seconds + u.database, worked_until = greatest(worked_until, u.seen_at)
			FROM usage u WHERE r.id = u.run_id)
		SELECT name FROM evicted`, leases))
	if err != nil {
		return nil, err
	}
	// A statement of its own, to see the claims that the DELETE waited for.
	return names, tx.Exec(ctx, `
		WITH released AS (
			UPDATE {sync}.tasks SET state = 'pending', worker_id = NULL WHERE state = 'running' AND worker_id = ANY($1) RETURNING run_id)
		UPDATE {sync}.runs SET repeated = true WHERE id IN (TABLE released)`, leases)
}

// Bottleneck is what a run is waiting for.
type Bottleneck string

// The bottlenecks.
const (
	Quota    Bottleneck = "quota"
	Supplier Bottleneck = "supplier"
	Database Bottleneck = "database"
)

// TimeSpent is the seconds for which each bottleneck held the workers back.
type TimeSpent struct {
	Quota    float64 `json:"quota"`
	Supplier float64 `json:"supplier"`
	Database float64 `json:"database"`
}
