package tables

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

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

// Switch completes the shadows of the swapped tables from the live ones and
// makes them live, all in one transaction. It waits for readers for at most
// patience. Hotels whose rows clash with others' go to refused, which must
// Withdraw them. After an error Switch can be called again.
func (s *Store) Switch(ctx context.Context, patience time.Duration, refused func(*Batch) error) error {
	var needed bool
	err := s.fencedTx(ctx, func(tx pg.Tx) error {
		err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM {sync}.staged WHERE tables & $1 <> 0)`, int64(s.swapped())).Scan(&needed)
		if err != nil || needed {
			return err
		}
		// None of those tables has changed, so there is nothing to switch.
		var script string
		for _, t := range s.twins() {
			script += `DROP TABLE ` + t.shadow + `;`
		}
		return tx.Exec(ctx, script)
	})
	if err != nil || !needed {
		return err
	}
	replaced, err := s.fillShadows(ctx, refused)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(patience)
	if err := s.awaitOldSnapshots(ctx, deadline); err != nil {
		return err
	}
	for {
		err := s.fencedTx(ctx, func(tx pg.Tx) error { return s.replaceLiveTables(ctx, tx, replaced, deadline) })
		if !pg.Contended(err) {
			return err
		}
		if err := waitForReaders(ctx, switchRetryWait, deadline); err != nil {
			return err
		}
	}
}

// replaceLiveTables drops the live swapped tables and moves their shadows into their place.
func (s *Store) replaceLiveTables(ctx context.Context, tx pg.Tx, replaced []rowCounts, deadline time.Time) error {
	tables := strings.Join(liveNames(s.twins()), ", ")
	// This lock lets readers and writers pass, but blocks DDL and makes autovacuum give way.
	if err := tx.Exec(ctx, `LOCK `+tables+` IN SHARE UPDATE EXCLUSIVE MODE`); err != nil {
		return err
	}
	if err := refuseDependents(ctx, tx, s.twins()); err != nil {
		return err
	}
	for _, t := range s.twins() {
		if err := s.finishShadow(ctx, tx, t, replaced[t.Index]); err != nil {
			return err
		}
	}
	if err := lockOutReaders(ctx, tx, tables, deadline); err != nil {
		return err
	}
	script := `DROP TABLE ` + tables
	for _, t := range s.twins() {
		script += `; ALTER TABLE ` + t.shadow + ` SET SCHEMA {live}`
		if name := s.shadowName(t.Table); name != t.Relation {
			script += `; ALTER TABLE {live}.` + pg.Ident(name) + ` RENAME TO ` + pg.Ident(t.Relation)
		}
	}
	return tx.Exec(ctx, script)
}

// finishShadow gives a shadow what its live table has gained since it was filled,
// and records the changes that the switch makes.
func (s *Store) finishShadow(ctx context.Context, tx pg.Tx, t twin, rows rowCounts) error {
	if _, err := alignShadow(ctx, tx, t); err != nil {
		return err
	}
	for _, query := range []string{addMissingIndexes, copyTablespaces, copyProperties, copyRights} {
		if err := runGenerated(ctx, tx, t, query); err != nil {
			return err
		}
	}
	return s.logSwitch(ctx, tx, t.Table, rows)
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
