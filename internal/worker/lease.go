package worker

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// lease is a worker's right to write for a run.
type lease struct {
	runID int64
	db    *database
	// control is the process's own pool, which outlasts the worker's.
	control pg.DB
	log     logrus.FieldLogger
}

func processName() string {
	host, _ := os.Hostname() // only a label
	return fmt.Sprintf("%s:%d", host, os.Getpid())
}

func (l *lease) join(ctx context.Context) error {
	return l.db.retry.Do(ctx, func() error {
		return l.db.Tx(ctx, func(tx pg.Tx) error {
			joined, err := ledger.Join(ctx, tx, l.runID, l.db.leaseID, processName())
			if err == nil && !joined {
				return errRunStopped
			}
			return err
		})
	})
}

// leave hands the worker's tasks back and closes its connections. If it cannot, the lease runs out.
func (l *lease) leave(ctx context.Context, usage ledger.Usage) {
	_, _, err := ledger.Heartbeat(ctx, l.control.Conn, l.db.leaseID, usage)
	if err == nil || errors.Is(err, ledger.ErrLeaseLost) {
		err = l.control.Tx(ctx, func(tx pg.Tx) error { return ledger.Leave(ctx, tx, l.db.leaseID) })
	}
	if err != nil {
		l.log.WithError(err).Warn("could not hand back this worker's partitions; they are taken over once it is missed")
	}
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		l.db.close()
	}()
	select {
	case <-closed:
	case <-ctx.Done(): // a connection to a dead server takes long to give up
	}
}
