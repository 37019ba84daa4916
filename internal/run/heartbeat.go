package run

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/pg"
)

const (
	beatEvery   = 500 * time.Millisecond
	beatTimeout = 3 * time.Second
	// shareSQL is how long a silent worker keeps its share of the rate.
	shareSQL = `interval '4 seconds'`
)

// keepBeating shows that the worker lives, whatever its fetchers and writers
// wait for, and learns its share of the rate and whether the run goes on.
func (s *shift) keepBeating(ctx context.Context) {
	heard := time.Now()
	for {
		err := s.beat(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case errors.Is(err, errLeaseLost):
			s.abort(errLeaseLost)
			return
		case err == nil:
			heard = time.Now()
		case time.Since(heard) > s.engine.config.Supplier.Patience:
			s.pause(s.engine.outOfPatience(err))
		default:
			s.troubleAt.Store(time.Now().UnixNano())
			s.engine.waitNotice.Do(func() { s.log.WithError(err).Warn("waiting for the database") })
			if time.Since(heard) >= beatTimeout {
				s.setShare(0) // the others are about to divide it
			}
		}
		if !s.beatNow.wait(ctx, beatEvery) {
			return
		}
	}
}

func (s *shift) beat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	now := s.sample()
	var status Status
	var rate float64
	err := s.db.QueryRow(ctx, `
		UPDATE {sync}.workers w SET seen_at = now(), busy = $2, bottleneck = $3, hotels_per_second = $4, requests_per_second = $5,
			requests = greatest(w.requests, $6), quota_seconds = $7, supplier_seconds = $8, database_seconds = $9
		FROM {sync}.runs r WHERE w.id = $1 AND r.id = w.run_id RETURNING r.status, r.rate`,
		s.lease, now.busy, now.bottleneck, now.hotelsPerSecond, now.requestsPerSecond,
		now.requests, now.spent.Quota, now.spent.Supplier, now.spent.Database).Scan(&status, &rate)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return errLeaseLost
	case err != nil:
		return err
	case status != Running:
		s.stop(errRunStopped)
		return nil
	case rate == 0:
		s.setShare(math.Inf(1))
		return nil
	}
	return s.claimShare(ctx, rate)
}

// claimShare divides the rate evenly among the busy workers. A worker takes only
// what the others have already given up, so the sum holds as workers come and go.
func (s *shift) claimShare(ctx context.Context, rate float64) error {
	var share float64
	// One round trip, so that the lock is never held by a process that freezes.
	var batch pgx.Batch
	batch.Queue(`SELECT pg_advisory_xact_lock(hashtext($1), hashtext('share'))`, s.db.SyncSchema())
	batch.Queue(s.db.SQL(`
		UPDATE {sync}.workers SET share = CASE WHEN busy THEN greatest(0, least($2::float8 / (others.working + 1), $2 - others.taken)) ELSE 0 END
		FROM (SELECT count(*) FILTER (WHERE busy) AS working, coalesce(sum(share), 0) AS taken
			FROM {sync}.workers WHERE id <> $1 AND seen_at > now() - `+shareSQL+`) AS others
		WHERE id = $1 RETURNING CASE WHEN share < $2 * 1e-6 THEN 0 ELSE share END`), s.lease, rate).
		QueryRow(func(row pgx.Row) error { return row.Scan(&share) })
	err := s.db.Pool.SendBatch(ctx, &batch).Close()
	if err == nil {
		s.setShare(share)
	}
	return err
}

func (s *shift) setShare(perSecond float64) {
	if s.supplier != nil {
		s.supplier.SetRate(perSecond)
	}
	s.shareless.Store(perSecond == 0)
}

// saveUsage records the calls made so far, ahead of the next heartbeat.
func (s *shift) saveUsage(ctx context.Context, conn pg.Conn) error {
	now := s.sample()
	return conn.Exec(ctx, `
		UPDATE {sync}.workers SET requests = greatest(requests, $2), quota_seconds = $3, supplier_seconds = $4, database_seconds = $5
		WHERE id = $1`, s.lease, now.requests, now.spent.Quota, now.spent.Supplier, now.spent.Database)
}
