package swap

import (
	"context"
	"errors"
	"fmt"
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

// Retry repeats a transaction for as long as it fails on others' locks. After the deadline it returns ErrReaders.
func Retry(ctx context.Context, deadline time.Time, transaction func() error) error {
	for {
		if err := transaction(); !pg.Contended(err) {
			return err
		}
		if err := waitForReaders(ctx, switchRetryWait, deadline); err != nil {
			return err
		}
	}
}

// AwaitOldSnapshots waits for the transactions whose snapshots were taken before the
// shadows were filled. They would find the new tables empty or half full.
func AwaitOldSnapshots(ctx context.Context, conn pg.Conn, deadline time.Time) error {
	const holders = `
		SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE locktype = 'virtualxid' AND granted AND datname = current_database() AND pid <> pg_backend_pid()
			AND backend_xmin IS NOT NULL AND usesysid IS NOT NULL AND ($1::text[] IS NULL OR virtualxid = ANY($1))`
	var old []string
	for {
		var err error
		old, err = pg.Values[string](conn.Query(ctx, holders, old))
		if err != nil || len(old) == 0 {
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
