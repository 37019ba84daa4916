package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
)

const (
	// readerDelay is the longest that readers queue behind one try at the switch.
	// It is below PostgreSQL's deadlock_timeout, so no reader is ever chosen as a victim.
	readerDelay = 300 * time.Millisecond
	switchPause = time.Second
)

// ErrReaders means that the switch found no gap between readers' transactions.
var ErrReaders = errors.New("readers' transactions kept the new tables from being switched in")

// Switch completes the shadows of the first seven tables from the live ones and
// makes them live, all in one transaction. It waits for readers for at most
// patience. After an error it can be called again.
func (s *Store) Switch(ctx context.Context, patience time.Duration) error {
	var needed bool
	err := s.fenced(ctx, func(tx pg.Tx) error {
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged WHERE tables & $1 <> 0)`, int32(hotel.Details)).Scan(&needed)
		if err != nil || needed {
			return err
		}
		// The live tables are tonight's already.
		return tx.Exec(ctx, `DROP TABLE `+strings.Join(detailTables(shadow), ", "))
	})
	if err != nil || !needed {
		return err
	}
	var deleted, written [hotel.TableCount]int
	for t := range hotel.Details.Each() {
		err := s.fenced(ctx, func(tx pg.Tx) (err error) {
			deleted[t], written[t], err = fill(ctx, tx, t)
			return err
		})
		if err != nil {
			return fmt.Errorf("complete the shadow of %s: %w", t, err)
		}
	}
	deadline := time.Now().Add(patience)
	if err := s.outlastSnapshots(ctx, deadline); err != nil {
		return err
	}
	return s.fenced(ctx, func(tx pg.Tx) error {
		tables := strings.Join(detailTables(live), ", ")
		// This lock lets readers and writers pass, but stops DDL and moves autovacuum aside.
		if err := tx.Exec(ctx, `LOCK `+tables+` IN SHARE UPDATE EXCLUSIVE MODE`); err != nil {
			return err
		}
		if err := refuseDependents(ctx, tx); err != nil {
			return err
		}
		for t := range hotel.Details.Each() {
			if err := s.prepare(ctx, tx, t, deleted[t], written[t]); err != nil {
				return err
			}
		}
		if err := lockOutReaders(ctx, tx, tables, deadline); err != nil {
			return err
		}
		script := `DROP TABLE ` + tables
		for _, table := range detailTables(shadow) {
			script += `; ALTER TABLE ` + table + ` SET SCHEMA {live}`
		}
		return tx.Exec(ctx, script)
	})
}

// stagedIn is the condition that the row aliased r belongs to a hotel staged for t.
func stagedIn(t hotel.Table) string {
	return fmt.Sprintf(`EXISTS (SELECT FROM {sync}.staged s WHERE s.hotel_id = r.hotel_id AND s.tables & %d <> 0)`, t.Set())
}

// fill makes a shadow whole: the staged rows, and the live rows of every other
// hotel. It returns how many live rows are replaced, and by how many.
func fill(ctx context.Context, tx pg.Tx, t hotel.Table) (deleted, written int, err error) {
	columns, err := sharedColumns(ctx, tx, t)
	if err != nil {
		return 0, 0, err
	}
	from, to := live+t.String(), shadow+t.String()
	// The DELETE drops withdrawn rows, and those that an earlier try carried over.
	if err := tx.Exec(ctx, `ANALYZE {sync}.staged; DELETE FROM `+to+` r WHERE NOT `+stagedIn(t)); err != nil {
		return 0, 0, err
	}
	err = tx.QueryRow(ctx, `SELECT (SELECT count(*) FROM `+from+` r WHERE `+stagedIn(t)+`), (SELECT count(*) FROM `+to+`)`).Scan(&deleted, &written)
	if err != nil {
		return 0, 0, err
	}
	carry := tx.SQL(`INSERT INTO `+to) + ` (` + columns + `) SELECT ` + columns + tx.SQL(` FROM `+from+` r WHERE NOT `+stagedIn(t))
	if _, err := tx.Raw.Exec(ctx, carry); err != nil {
		return 0, 0, err
	}
	if err := runGenerated(ctx, tx, t, missingIndexes); err != nil {
		return 0, 0, err
	}
	return deleted, written, tx.Exec(ctx, `ANALYZE `+to)
}

// prepare gives a shadow what its live table has gained since it was filled,
// and records the changes that the switch makes.
func (s *Store) prepare(ctx context.Context, tx pg.Tx, t hotel.Table, deleted, written int) error {
	if _, err := sharedColumns(ctx, tx, t); err != nil {
		return err
	}
	for _, query := range []string{missingIndexes, sameRights} {
		if err := runGenerated(ctx, tx, t, query); err != nil {
			return err
		}
	}
	// The first entry carries the row counts of all.
	return tx.Exec(ctx, `
		INSERT INTO {sync}.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids)
		SELECT $1, $2, removed, $3::bigint * (min(n) = 1)::integer, $4::bigint * (min(n) = 1)::integer, array_agg(hotel_id)
		FROM (SELECT hotel_id, removed, row_number() OVER () AS n FROM {sync}.staged WHERE tables & $5 <> 0) AS staged
		GROUP BY removed, n / 1000`, s.options.RunID, t.String(), deleted, written, int32(t.Set()))
}

// outlastSnapshots waits for the transactions whose snapshots predate the
// filling. They would find the new tables empty or half full.
func (s *Store) outlastSnapshots(ctx context.Context, deadline time.Time) error {
	const holders = `
		SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE locktype = 'virtualxid' AND granted AND datname = current_database() AND pid <> pg_backend_pid()
			AND backend_xmin IS NOT NULL AND usesysid IS NOT NULL AND ($1::text[] IS NULL OR virtualxid = ANY($1))`
	var old []string
	for {
		var err error
		if old, err = pg.Values[string](s.db.Query(ctx, holders, old)); err != nil || len(old) == 0 {
			return err
		}
		if err := pause(ctx, switchPause/10, deadline); err != nil {
			return err
		}
	}
}

// lockOutReaders asks for the locks briefly and often, because every reader
// that arrives queues behind a waiting request.
func lockOutReaders(ctx context.Context, tx pg.Tx, tables string, deadline time.Time) error {
	const statementTimeout = "57014"
	for {
		err := pgx.BeginFunc(ctx, tx.Raw, func(try pgx.Tx) error {
			_, err := try.Exec(ctx, tx.SQL(fmt.Sprintf(`SET LOCAL statement_timeout = %d; LOCK %s IN ACCESS EXCLUSIVE MODE; SET LOCAL statement_timeout = 0`,
				readerDelay.Milliseconds(), tables)))
			return err
		})
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || (refusal.Code != statementTimeout && !pg.Contended(err)) {
			return err
		}
		if err := pause(ctx, switchPause, deadline); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context, length time.Duration, deadline time.Time) error {
	if time.Now().After(deadline) {
		return ErrReaders
	}
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// WriteAggregates writes the staged summaries and ratings in place, after the
// switch. It hands each batch to done, with its failures, and at the end drops
// what is left of the shadow.
func (s *Store) WriteAggregates(ctx context.Context, done func(*Batch) error) error {
	inPlace := *s
	inPlace.options.Mode = Atomic
	for _, removed := range []bool{false, true} {
		for after := ""; ; {
			batch, err := s.stagedAggregates(ctx, removed, after)
			if err != nil {
				return err
			}
			if len(batch.Items) == 0 {
				break
			}
			after = batch.Items[len(batch.Items)-1].Record.ID
			differing := filter(batch.Items, func(item *Item) bool { return item.Differs != 0 })
			if err := errors.Join(inPlace.writeUnit(ctx, batch, hotel.Aggregates, differing), batch.Locked()); err != nil {
				return err
			}
			if err := done(batch); err != nil {
				return err
			}
		}
	}
	return s.fenced(ctx, func(tx pg.Tx) error { return DropShadow(ctx, tx.Raw, tx.Schema) })
}

func (s *Store) stagedAggregates(ctx context.Context, removed bool, after string) (*Batch, error) {
	type entry struct {
		HotelID string
		Tables  int32
	}
	entries, err := pg.Structs[entry](s.db.Query(ctx,
		`SELECT hotel_id, tables FROM {sync}.staged WHERE removed = $1 AND hotel_id > $2 AND tables <> 0 ORDER BY hotel_id LIMIT 1000`, removed, after))
	if err != nil {
		return nil, err
	}
	wanted := make([]string, len(entries))
	for i, e := range entries {
		wanted[i] = e.HotelID
	}
	records, err := s.read(ctx, shadow, hotel.Aggregates, wanted)
	if err != nil {
		return nil, err
	}
	batch := NewBatch(records)
	// Each write withdraws its staged rows, so that none is written twice after a crash.
	batch.removal, batch.staging = removed, true
	for i, e := range entries {
		batch.Items[i].Differs = hotel.Tables(e.Tables) & hotel.Aggregates
	}
	return batch, nil
}
