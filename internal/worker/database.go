package worker

import (
	"context"
	"crypto/rand"

	"github.com/jackc/pgx/v5"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/share"
)

// database is a worker's own connections. Its transactions commit only while the worker's lease holds.
type database struct {
	pg.DB // its backends carry the lease's id in their application name, so that a takeover can end them
	// urgent is one connection for the heartbeat and a pause, which must not wait behind work on a locked table.
	urgent  pg.DB
	leaseID string
	retry   pg.Retrier
}

func connect(ctx context.Context, config Config, schema string) (*database, error) {
	id := "hotelsync " + rand.Text()
	pool, err := pg.ConnectWatched(ctx, config.DatabaseURL, id, config.writers()+share.ConnectionsOf(config.Suppliers).Spares, config.Watch)
	if err != nil {
		return nil, err
	}
	urgent, err := pg.ConnectWatched(ctx, config.DatabaseURL, id, 1, config.Watch)
	if err != nil {
		pool.Close()
		return nil, err
	}
	return &database{pg.NewDB(pool, schema), pg.NewDB(urgent, schema), id, pg.NewRetrier(config.Supplier.Patience, config.Log)}, nil
}

func (db *database) close() {
	db.Pool.Close()
	db.urgent.Pool.Close()
}

// urgently returns the same database, with all its work on the urgent connection.
func (db *database) urgently() *database {
	other := *db
	other.DB = db.urgent
	return &other
}

func (db *database) fence(ctx context.Context, tx pgx.Tx) error {
	return ledger.Fence(ctx, pg.Conn{Querier: tx, Schema: db.Schema}, db.leaseID)
}

func (db *database) fenced(ctx context.Context, step func(pg.Tx) error) error {
	return db.Tx(ctx, func(tx pg.Tx) error {
		if err := db.fence(ctx, tx.Raw); err != nil {
			return err
		}
		return step(tx)
	})
}

// transact is fenced, waiting out outages.
func (db *database) transact(ctx context.Context, step func(pg.Tx) error) error {
	return db.retry.Do(ctx, func() error { return db.fenced(ctx, step) })
}

// saveUsage records the calls made so far, ahead of the next heartbeat, because the run may be about to end.
func (db *database) saveUsage(ctx context.Context, usage ledger.Usage) {
	_, _, _ = ledger.Heartbeat(ctx, db.Conn, db.leaseID, usage) // the next heartbeat saves it too
}

// eachChunk hands over a partition's hotels that have one of the wanted outcomes, a chunk at a time.
func (db *database) eachChunk(ctx context.Context, runID int64, partition int, wanted []ledger.Outcome, use func([]ledger.Hotel) error) error {
	for after := -1; ; {
		hotels, err := pg.Retry(ctx, db.retry, func() ([]ledger.Hotel, error) {
			return ledger.NextHotels(ctx, db.Conn, runID, partition, after, wanted...)
		})
		if err != nil || len(hotels) == 0 {
			return err
		}
		if err := use(hotels); err != nil {
			return err
		}
		after = hotels[0].Chunk
	}
}
