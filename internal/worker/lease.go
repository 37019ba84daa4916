package worker

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// lease is a worker's right to write for a run, and its connections for that.
type lease struct {
	id      string
	run     ledger.Run
	model   *model.Model
	db      pg.DB // its backends carry the id in their application name, so that a takeover can end them
	control pg.DB
	retry   pg.Retrier
	log     logrus.FieldLogger
}

func newLease(ctx context.Context, config Config, control pg.DB, run ledger.Run) (*lease, error) {
	id := "hotelsync " + rand.Text()
	pool, err := pg.ConnectWatched(ctx, config.DatabaseURL, id, config.writers()+spareConnections, config.Timing.Watch(config.Log))
	if err != nil {
		return nil, err
	}
	return &lease{id, run, config.Model, pg.NewDB(pool, control.Schema), control, pg.NewRetrier(config.Supplier.Patience, config.Log), config.Log}, nil
}

func processName() string {
	host, _ := os.Hostname() // only a label
	return fmt.Sprintf("%s:%d", host, os.Getpid())
}

func (l *lease) join(ctx context.Context) error {
	return l.retry.Do(ctx, func() error {
		return l.db.Tx(ctx, func(tx pg.Tx) error {
			joined, err := ledger.Join(ctx, tx, l.run.ID, l.id, processName())
			if err == nil && !joined {
				return errRunStopped
			}
			return err
		})
	})
}

func (l *lease) fence(ctx context.Context, tx pgx.Tx) error {
	return ledger.Fence(ctx, pg.Conn{Querier: tx, Schema: l.db.Schema}, l.id)
}

// fenced runs step in a transaction that commits only while the lease holds.
func (l *lease) fenced(ctx context.Context, step func(pg.Tx) error) error {
	return l.db.Tx(ctx, func(tx pg.Tx) error {
		if err := l.fence(ctx, tx.Raw); err != nil {
			return err
		}
		return step(tx)
	})
}

// transact is fenced, waiting out outages.
func (l *lease) transact(ctx context.Context, step func(pg.Tx) error) error {
	return l.retry.Do(ctx, func() error { return l.fenced(ctx, step) })
}

// saveUsage records the calls made so far, ahead of the next heartbeat, because the run may be about to end.
func (l *lease) saveUsage(ctx context.Context, usage ledger.Usage) {
	if _, _, err := ledger.Heartbeat(ctx, l.db.Conn, l.id, usage); err != nil {
		l.log.WithError(err).Debug("the count of calls waits for the next heartbeat")
	}
}

// eachChunk hands over a partition's hotels that have one of the wanted outcomes, a chunk at a time.
func (l *lease) eachChunk(ctx context.Context, partition int, wanted []ledger.Outcome, use func([]ledger.Hotel) error) error {
	for after := -1; ; {
		hotels, err := pg.Retry(ctx, l.retry, func() ([]ledger.Hotel, error) {
			return ledger.NextHotels(ctx, l.db.Conn, l.run.ID, partition, after, wanted...)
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

// leave hands the worker's tasks back and closes its connections. If it cannot, the lease runs out.
func (l *lease) leave(ctx context.Context, usage ledger.Usage) {
	_, _, err := ledger.Heartbeat(ctx, l.control.Conn, l.id, usage)
	if err == nil || errors.Is(err, ledger.ErrLeaseLost) {
		err = l.control.Tx(ctx, func(tx pg.Tx) error { return ledger.Leave(ctx, tx, l.id) })
	}
	if err != nil {
		l.log.WithError(err).Warn("could not hand back this worker's partitions; they are taken over once it is missed")
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		l.db.Pool.Close()
	}()
	select {
	case <-closed:
	case <-ctx.Done(): // a connection to a dead server takes long to give up
	}
}
