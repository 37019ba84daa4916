package run

import (
	"context"
	"fmt"
	"strings"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// PartitionBy says how ids are spread over partitions.
type PartitionBy string

// The ways to partition. Auto chooses Range, whose batches touch neighbouring index pages.
const (
	Auto   PartitionBy = "auto"
	Range  PartitionBy = "range"
	Hash   PartitionBy = "hash"
	Modulo PartitionBy = "modulo" // an id that is no whole number goes by its hash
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
			return fmt.Errorf("the supplier's listing failed, so nothing was written or removed: %w", err)
		}
	}
	defer s.dispatchNow.send()
	return s.transact(ctx, func(tx pg.Tx) error {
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
	return s.patiently(ctx, s.store.CreateShadow)
}

// list starts from the first page every time, because cursors expire.
func (s *shift) list(ctx context.Context) error {
	err := s.transact(ctx, func(tx pg.Tx) error {
		return tx.Exec(ctx, `WITH reset AS (UPDATE {sync}.runs SET listed = 0 WHERE id = $1) DELETE FROM {sync}.listing WHERE run_id = $1`, s.run.ID)
	})
	if err != nil {
		return err
	}
	var since time.Time
	if s.run.Since != nil {
		since = *s.run.Since
	}
	var pending []string
	savedAt := time.Now()
	save := func() error {
		page := pending
		pending, savedAt = nil, time.Now()
		if len(page) == 0 {
			return nil
		}
		return s.transact(ctx, func(tx pg.Tx) error { return addPage(ctx, tx.Conn, s.run.ID, page) })
	}
	defer s.occupy(&s.calling)()
	err = s.supplier.List(ctx, since, func(ids []string) error {
		if pending = append(pending, ids...); len(pending) < idsPerPage && time.Since(savedAt) < time.Second {
			return nil
		}
		return save()
	})
	if err != nil {
		return err
	}
	return save()
}

// coversCatalogue reports whether the listing is meant to hold every hotel.
func (r runRow) coversCatalogue() bool { return r.FromListing && r.Since == nil }

const storedHotels = `SELECT hotel_id FROM {live}.hotels UNION ALL SELECT hotel_id FROM {live}.hotel_summaries WHERE active`

// gather fills the temporary table planned with the run's distinct ids. Beside a
// complete listing's, those are the ids that we know and it lacks.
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
		) AS every (id, listed) GROUP BY id `+sample, s.run.ID)
	if err != nil {
		return 0, err
	}
	return total, tx.Exec(ctx, `
		WITH spent AS (DELETE FROM {sync}.listing WHERE run_id = $1)
		UPDATE {sync}.runs SET listed = (SELECT count(*) FROM pg_temp.planned WHERE listed), stored = CASE WHEN $2 THEN
			greatest((SELECT count(*) FROM {live}.hotels), (SELECT count(*) FROM {live}.hotel_summaries WHERE active)) END
		WHERE id = $1`, s.run.ID, s.run.coversCatalogue())
}

const hashBucket = `(hashtext(id) & 2147483647) % @count`

// partitionNumbers give each id, with its turn, a partition from 1 up.
var partitionNumbers = map[PartitionBy]string{
	Range: `(row_number() OVER (ORDER BY turn, id) - 1) * least(@count, @total) / @total + 1`,
	Hash:  `dense_rank() OVER (ORDER BY turn, ` + hashBucket + `)`,
	Modulo: `dense_rank() OVER (ORDER BY turn,
		CASE WHEN id ~ '^[0-9]{1,100}$' THEN (id::numeric % @count)::integer ELSE ` + hashBucket + ` END)`,
}

// partition stores the planned ids in chunks. If the last full run was cut short,
// the hotels that it never reached come first, in the order that it had for them:
// nights that are all too short still get round to every hotel.
func (s *shift) partition(ctx context.Context, tx pg.Tx, total int) error {
	if total == 0 {
		return nil
	}
	var cutShort int64
	err := tx.QueryRow(ctx, `
		SELECT coalesce(max(id) FILTER (WHERE status = 'cancelled' AND $2), 0) FROM (
			SELECT id, status FROM {sync}.runs r WHERE kind = 'sync' AND id < $1 AND EXISTS (SELECT FROM {sync}.chunks WHERE run_id = r.id)
			ORDER BY id DESC LIMIT 1) AS last`, s.run.ID, s.run.Kind == Full).Scan(&cutShort)
	if err != nil {
		return err
	}
	turns := `SELECT *, 0 AS turn FROM pg_temp.planned`
	if cutShort != 0 {
		turns = fmt.Sprintf(`SELECT id, p.listed, o.partition AS turn FROM pg_temp.planned p
			LEFT JOIN {sync}.outcomes o ON o.run_id = %d AND o.outcome = '.' AND o.hotel_id = p.id`, cutShort)
	}
	by := s.run.Limits.PartitionBy
	if by == Auto {
		by = Range
	}
	number := strings.NewReplacer("@count", fmt.Sprint(s.run.partitionCount(total)), "@total", fmt.Sprint(total)).Replace(partitionNumbers[by])
	return tx.Exec(ctx, `
		WITH placed AS (SELECT id, listed, turn, `+number+` AS partition FROM (`+turns+`) AS turns),
		numbered AS (SELECT *, (row_number() OVER (PARTITION BY partition, listed ORDER BY turn, id) - 1) / 1000 AS nth FROM placed),
		chunked AS (
			INSERT INTO {sync}.chunks (run_id, partition, number, listed, outcomes, ids)
			SELECT $1, partition, 2 * nth + (NOT listed)::integer, listed, repeat('.', count(*)::integer), array_agg(id)
			FROM numbered GROUP BY partition, listed, nth
			RETURNING partition, length(outcomes) AS size)
		INSERT INTO {sync}.tasks (run_id, number, size) SELECT $1, partition, sum(size) FROM chunked GROUP BY partition`, s.run.ID)
}
