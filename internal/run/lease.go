package run

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

// A worker's row is its lease. Every transaction that writes for a run locks the
// row first, and a takeover deletes it. So a takeover waits for what is being
// written, and a worker that only seemed dead can write nothing afterwards.

// leaseSQL is how long a worker may be silent before it is taken for dead.
const leaseSQL = `interval '10 seconds'`

func workerName() string {
	host, _ := os.Hostname() // only a label
	return fmt.Sprintf("%s:%d", host, os.Getpid())
}

func (s *shift) join(ctx context.Context) error {
	return s.db.Tx(ctx, func(tx pg.Tx) error {
		if err := tx.Lock(ctx, steeringLock); err != nil {
			return err
		}
		joined, err := tx.Count(ctx, `
			WITH run AS (UPDATE {sync}.runs SET attended_at = NULL WHERE id = $2 AND `+isRunning+` RETURNING id)
			INSERT INTO {sync}.workers (id, run_id, name) SELECT $1, id, $3 FROM run
			ON CONFLICT (id) DO UPDATE SET seen_at = now()`, s.lease, s.run.ID, workerName())
		if err == nil && joined == 0 {
			return errRunStopped
		}
		return err
	})
}

func (s *shift) fence(ctx context.Context, tx pgx.Tx) error {
	held, err := pg.Conn{Querier: tx, Schema: s.db.Schema}.Count(ctx, `SELECT FROM {sync}.workers WHERE id = $1 FOR KEY SHARE`, s.lease)
	if err == nil && held == 0 {
		return errLeaseLost
	}
	return err
}

func (s *shift) fenced(ctx context.Context, step func(pg.Tx) error) error {
	return s.db.Tx(ctx, func(tx pg.Tx) error {
		if err := s.fence(ctx, tx.Raw); err != nil {
			return err
		}
		return step(tx)
	})
}

// leave hands the shift's partitions back. If it cannot, the lease runs out.
func (s *shift) leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	err := s.saveUsage(ctx, s.engine.db.Conn)
	if err == nil {
		err = s.engine.db.Tx(ctx, func(tx pg.Tx) error {
			_, err := evict(ctx, tx, `id = $1`, s.lease)
			return err
		})
	}
	if err != nil {
		s.log.WithError(err).Warn("could not hand back this worker's partitions; they are taken over once it is missed")
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		s.db.Pool.Close()
	}()
	select {
	case <-closed:
	case <-ctx.Done(): // a connection to a dead server takes long to give up
	}
}

// evict ends the leases of the workers that meet the condition, returns their
// tasks to the queue, and gives their names. It costs the tasks no retry.
func evict(ctx context.Context, tx pg.Tx, condition string, args ...any) (names []string, err error) {
	leases, err := pg.Values[string](tx.Query(ctx, `SELECT id FROM {sync}.workers WHERE `+condition, args...))
	if err != nil || len(leases) == 0 {
		return nil, err
	}
	// No timeout frees the locks of a client that froze in the middle of a COPY.
	err = tx.Exec(ctx, `
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE application_name = ANY($1) AND xact_start IS NOT NULL AND usename = current_user AND pid <> pg_backend_pid()`, leases)
	if err != nil {
		return nil, err
	}
	names, err = pg.Values[string](tx.Query(ctx, `
		WITH evicted AS (DELETE FROM {sync}.workers WHERE id = ANY($1) RETURNING *),
		usage AS (
			SELECT run_id, sum(requests) AS requests, sum(quota_seconds) AS quota, sum(supplier_seconds) AS supplier, sum(database_seconds) AS database
			FROM evicted GROUP BY run_id),
		kept AS (
			UPDATE {sync}.runs r SET requests = r.requests + u.requests, quota_seconds = quota_seconds + u.quota,
				supplier_seconds = supplier_seconds + u.supplier, database_seconds = database_seconds + u.database
			FROM usage u WHERE r.id = u.run_id)
		SELECT name FROM evicted`, leases))
	if err != nil {
		return nil, err
	}
	// A statement of its own, to see the claims that the DELETE waited for.
	return names, tx.Exec(ctx, `
		WITH released AS (
			UPDATE {sync}.tasks SET state = 'pending', worker_id = NULL, job_id = NULL
			WHERE state = 'running' AND worker_id = ANY($1) RETURNING run_id)
		UPDATE {sync}.runs SET repeated = true WHERE id IN (SELECT run_id FROM released)`, leases)
}

// takeOver evicts the workers that have fallen silent.
func (s *shift) takeOver(ctx context.Context) error {
	silent := fmt.Sprintf(`id <> $1 AND seen_at < now() - make_interval(secs => %g)`, s.engine.config.Timing.Lease.Seconds())
	// After an outage every worker looks silent. The others get time to be heard.
	if time.Since(time.Unix(0, s.troubleAt.Load())) < 5*time.Second {
		return nil
	}
	if found, err := s.db.Count(ctx, `SELECT FROM {sync}.workers WHERE `+silent, s.lease); err != nil || found == 0 {
		return err
	}
	var names []string
	err := s.fenced(ctx, func(tx pg.Tx) (err error) {
		names, err = evict(ctx, tx, silent, s.lease)
		return err
	})
	if err == nil && len(names) > 0 {
		s.log.WithField("workers", names).Warn("taking over the partitions of silent workers")
	}
	return err
}
