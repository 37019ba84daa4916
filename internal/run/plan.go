package run

import (
	"context"
	"fmt"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// plan finds the run's ids and cuts them into partitions. The ids pass through
// this process a page at a time; PostgreSQL does the sorting.
func (s *shift) plan(ctx context.Context) error {
	if s.run.Kind == Full {
		if err := s.prepareTables(ctx); err != nil {
			return err
		}
	}
	if s.run.FromListing {
		if err := s.list(ctx); err != nil {
			return fmt.Errorf("the supplier's listing failed, so nothing was removed: %w", err)
		}
	}
	defer s.dispatchNow.send()
	err := s.transact(ctx, func(tx pg.Tx) error {
		planned, err := tx.Count(ctx, `UPDATE {sync}.tasks SET state = 'done' WHERE run_id = $1 AND number = $2 AND state = 'running'`, s.run.ID, planTask)
		if err != nil || planned == 0 {
			return err
		}
		total, err := s.gather(ctx, tx)
		if err != nil {
			return err
		}
		return s.partition(ctx, tx, total)
	})
	if err != nil {
		return err
	}
	return s.introduce(ctx)
}

func (s *shift) prepareTables(ctx context.Context) error {
	state, err := s.shadowState(ctx)
	if err != nil {
		return err
	}
	if state == store.Switched {
		if err := s.writeAggregates(ctx); err != nil {
			return fmt.Errorf("complete the switch of an earlier run: %w", err)
		}
	}
	if !s.run.swaps() {
		return nil
	}
	return s.patiently(ctx, func(ctx context.Context) error {
		// The shadow of an earlier try holds what its head start settled.
		if begun, err := s.db.Count(ctx, `SELECT FROM {sync}.tasks WHERE run_id = $1 AND number > 0`, s.run.ID); err != nil || begun > 0 {
			return err
		}
		return s.store.CreateShadow(ctx)
	})
}

// coversCatalogue reports whether the listing is meant to hold every hotel.
func (r runRow) coversCatalogue() bool { return r.FromListing && r.Since == nil }

const storedHotels = `SELECT hotel_id FROM {live}.hotels UNION ALL SELECT hotel_id FROM {live}.hotel_summaries WHERE active`

const partitioned = `SELECT unnest(ids) FROM {sync}.chunks WHERE run_id = $1`

// gather fills the temporary table planned with the run's distinct ids that are in
// no partition yet. Beside a complete listing's, those are the ids that we know and it lacks.
func (s *shift) gather(ctx context.Context, tx pg.Tx) (total int, err error) {
	known := `SELECT '' WHERE false`
	if s.run.coversCatalogue() {
		known = storedHotels
		if s.run.writes() {
			known += ` UNION ALL SELECT hotel_id FROM {sync}.compensation WHERE resolved_at IS NULL`
		}
		if s.run.Kind == Verify && s.run.Sample == 0 {
			for t := range (hotel.Details &^ hotel.Hotels.Set()).Each() {
				known += ` UNION ALL SELECT DISTINCT hotel_id FROM {live}.` + t.String()
			}
		}
	}
	sample := ""
	if s.run.Sample > 0 {
		sample = fmt.Sprintf(`ORDER BY random() LIMIT %d`, s.run.Sample)
	}
	err = tx.Exec(ctx, `SET LOCAL work_mem = '64MB'; CREATE TEMPORARY TABLE planned (id text COLLATE "C", listed boolean) ON COMMIT DROP`)
	if err != nil {
		return 0, err
	}
	total, err = tx.Count(ctx, `
		INSERT INTO pg_temp.planned SELECT id, bool_or(listed) FROM (
			SELECT unnest(ids), true FROM {sync}.listing WHERE run_id = $1
			UNION ALL SELECT *, false FROM (`+known+`) AS known
			UNION ALL SELECT *, NULL FROM (`+partitioned+`) AS early
		) AS every (id, listed) GROUP BY id HAVING count(listed) = count(*) `+sample, s.run.ID)
	if err != nil {
		return 0, err
	}
	return total, tx.Exec(ctx, `
		WITH spent AS (DELETE FROM {sync}.listing WHERE run_id = $1)
		UPDATE {sync}.runs SET listed = (SELECT count(*) FROM pg_temp.planned WHERE listed) + (SELECT sum(size) FROM {sync}.tasks WHERE run_id = $1)
		WHERE id = $1`, s.run.ID)
}
