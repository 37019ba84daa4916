package worker

import (
	"context"
	"errors"
	"math"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// heartbeat shows that the worker lives, whatever its fetchers and writers wait
// for, and learns its share of the rate and whether the run goes on.
type heartbeat struct {
	db      *database
	stopper *stopper
	budget  *budget
	caller  caller
	meter   *meter
	timing  Timing
}

func (h *heartbeat) loop(ctx context.Context) {
	heard := time.Now()
	for {
		err := h.beat(ctx)
		switch patience := h.db.retry.Patience; {
		case ctx.Err() != nil:
			return
		case err == nil:
			heard = time.Now()
		case errors.Is(err, ledger.ErrLeaseLost):
			h.stopper.stopIfFatal(err)
		case time.Since(heard) > patience:
			h.stopper.stopIfFatal(&pg.PatienceError{Patience: patience, Last: err})
		default:
			h.meter.troubleAt.Store(time.Now().UnixNano())
			h.db.retry.Warn(err, "waiting for the database")
			if time.Since(heard) >= h.timing.beatTimeout() {
				h.setShare(0) // the others are about to divide it
			}
		}
		if !h.meter.needsShare.wait(ctx, h.timing.beatEvery()) {
			return
		}
	}
}

func (h *heartbeat) beat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, h.timing.beatTimeout())
	defer cancel()
	defer h.budget.report(ctx, false)
	status, rate, err := ledger.Heartbeat(ctx, h.db.urgent.Conn, h.db.leaseID, h.meter.sample())
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		h.db.Pool.Reset() // the idle connections have most likely gone silent too
		return err
	case err != nil:
		return err
	case status != ledger.Running:
		h.stopper.stop(errRunStopped)
		return nil
	case rate == 0:
		h.setShare(math.Inf(1))
		return nil
	}
	share, err := ledger.ClaimShare(ctx, h.db.urgent, h.db.leaseID, rate, h.timing.shareKept())
	if err == nil {
		h.setShare(share)
	}
	return err
}

func (h *heartbeat) setShare(perSecond float64) {
	h.caller.SetRate(perSecond)
	h.meter.noShare.Store(perSecond == 0)
}
