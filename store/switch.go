package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"hotelsync/internal/history"
	"hotelsync/internal/pg"
)

const (
	// maxReaderDelay is the longest that readers queue behind one try at the switch.
	// It is below PostgreSQL's deadlock_timeout, so no reader is ever chosen as a victim.
	maxReaderDelay  = 300 * time.Millisecond
	switchRetryWait = time.Second
)

// ErrReaders means that the switch found no gap between readers' transactions.
var ErrReaders = errors.New("readers' transactions kept the new tables from being switched in")

// Switching is what a switch needs of its run.
type Switching struct {
	// Patience bounds the wait for readers.
	Patience time.Duration
	// Refused gets hotels that a table will not take, and must Withdraw them.
	Refused func([]*Item) error
	// Done gets the hotels that the switch brings in step, a page at a time, in its transaction.
	Done func(tx pg.Tx, ids []string) error
}

// Switch makes all that was staged live, in one transaction. After an error it can be called again.
func (s *Store) Switch(ctx context.Context, switching Switching) error {
	for {
		// After a refusal it starts again, so that those hotels keep their old rows in every table.
		err := s.trySwitch(ctx, switching)
		refused, ok := errors.AsType[*refusedError](err)
		if !ok {
			return err
		}
		if err := switching.Refused(refused.items); err != nil {
			return err
		}
	}
}

func (s *Store) trySwitch(ctx context.Context, switching Switching) error {
	swapped, err := s.swapped(ctx, s.db.Conn)
	if err != nil {
		return err
	}
	filled := swapped
	if needed, err := s.db.Found(ctx, `SELECT FROM {sync}.staged WHERE tables & $1 <> 0 LIMIT 1`, int64(swapped)); err != nil {
		return err
	} else if !needed {
		filled = 0
	}
	twins := s.twins(filled)
	replaced, err := s.fillShadows(ctx, twins)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(switching.Patience)
	if filled != 0 {
		if err := s.awaitOldSnapshots(ctx, deadline); err != nil {
			return err
		}
	}
	for {
		err := s.fencedTx(ctx, func(tx pg.Tx) error {
			if err := s.finishShadows(ctx, tx, twins, replaced); err != nil {
				return err
			}
			inPlace := s.newInPlaceWriter(tx, swapped)
			if err := inPlace.writeAll(ctx, filled, switching.Done); err != nil {
				return err
			}
			if len(inPlace.refused) > 0 {
				return &refusedError{inPlace.refused}
			}
			if err := replaceLiveTables(ctx, tx, twins, deadline); err != nil {
				return err
			}
			return DropShadow(ctx, tx.Conn)
		})
		if !pg.Contended(err) {
			return err
		}
		if err := waitForReaders(ctx, switchRetryWait, deadline); err != nil {
			return err
		}
	}
}

// finishShadows gives each shadow what its live table has gained since it was
// filled, and records the changes that the switch makes.
func (s *Store) finishShadows(ctx context.Context, tx pg.Tx, twins []twin, replaced []history.RowCounts) error {
	if len(twins) == 0 {
		return nil
	}
	// This lock lets readers and writers pass, but blocks DDL and makes autovacuum give way.
	if err := tx.Exec(ctx, `LOCK `+list(liveNames(twins))+` IN SHARE UPDATE EXCLUSIVE MODE`); err != nil {
		return err
	}
	if err := refuseDependents(ctx, tx, twins); err != nil {
		return err
	}
	for i, t := range twins {
		if _, err := alignShadow(ctx, tx, t); err != nil {
			return err
		}
		for _, query := range []string{addMissingIndexes, copyTablespaces, copyProperties, copyRights} {
			if err := runGenerated(ctx, tx, t, query); err != nil {
				return err
			}
		}
		if err := s.log.RecordSwitch(ctx, tx, t.Table, replaced[i]); err != nil {
			return err
		}
	}
	return nil
}

// replaceLiveTables drops the live swapped tables and moves their shadows into their place.
func replaceLiveTables(ctx context.Context, tx pg.Tx, twins []twin, deadline time.Time) error {
	if len(twins) == 0 {
		return nil
	}
	tables := list(liveNames(twins))
	if err := lockOutReaders(ctx, tx, tables, deadline); err != nil {
		return err
	}
	script := `DROP TABLE ` + tables
	for _, t := range twins {
		script += `; ALTER TABLE ` + t.shadow + ` SET SCHEMA {live}; ALTER TABLE {live}.` + pg.Ident(shadowName(t.Relation)) + ` RENAME TO ` + pg.Ident(t.Relation)
	}
	return tx.Exec(ctx, script)
}

// awaitOldSnapshots waits for the transactions whose snapshots were taken before the
// shadows were filled. They would find the new tables empty or half full.
func (s *Store) awaitOldSnapshots(ctx context.Context, deadline time.Time) error {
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
		if err := waitForReaders(ctx, switchRetryWait/10, deadline); err != nil {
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
				maxReaderDelay.Milliseconds(), tables)))
			return err
		})
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || (refusal.Code != statementTimeout && !pg.Contended(err)) {
			return err
		}
		if err := waitForReaders(ctx, switchRetryWait, deadline); err != nil {
			return err
		}
	}
}

// waitForReaders sleeps before the next try, or returns ErrReaders once the deadline has passed.
func waitForReaders(ctx context.Context, length time.Duration, deadline time.Time) error {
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
