package run

import (
	"context"
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/internal/worker"
	"hotelsync/store"
)

// steering is a transaction that changes which run is running. There is one at a time.
type steering struct {
	tx      pg.Tx
	config  Config
	stopped []int64 // runs to announce once the transaction has committed
}

func (e *Engine) steer(ctx context.Context, step func(*steering) error) error {
	var s steering
	err := e.retry.Do(ctx, func() error {
		return e.DB.Tx(ctx, func(tx pg.Tx) error {
			s = steering{tx: tx, config: e.config}
			if err := ledger.LockRuns(ctx, tx); err != nil {
				return err
			}
			return step(&s)
		})
	})
	if err == nil {
		for _, id := range s.stopped {
			e.announce(ctx, Event{Type: RunStopped}, id)
		}
	}
	return err
}

// start decides what the request leads to, and does that.
func (s *steering) start(ctx context.Context, request Request, unfinished []ledger.Run, attended bool) (Started, error) {
	asked := request.Policy()
	if err := s.bindSupplier(ctx, asked); err != nil {
		return Started{}, err
	}
	if asked.Source == policy.StoredRows {
		function, err := s.adoptAfterWrite(ctx)
		if err != nil {
			return Started{}, err
		}
		request.function = function
	}
	m, err := s.claimTables(ctx, ledger.Run{Policy: asked})
	if err != nil {
		return Started{}, err
	}
	d, err := decide(s.config, request, unfinished, attended)
	if err != nil {
		return Started{}, err
	}
	if d.join != nil {
		if err := s.mayJoin(ctx, *d.join, asked); err != nil {
			return Started{}, err
		}
		return Started{d.join.ID, true}, s.setTerms(ctx, *d.join, request.permits())
	}
	if asked.KeepsHours && d.resume == nil {
		if err := s.config.mayCall(ctx, s.tx.Conn); err != nil {
			return Started{}, err
		}
	}
	if err := s.clearTheWay(ctx, d); err != nil {
		return Started{}, err
	}
	if d.resume != nil {
		return Started{d.resume.ID, true}, s.resume(ctx, *d.resume, request.permits())
	}
	request.Since = d.since
	id, err := s.create(ctx, request, m)
	return Started{RunID: id}, err
}

// mayJoin lets a run be taken up without calls only if it can then defer its hotels. A listing or a pass would fail.
func (s *steering) mayJoin(ctx context.Context, r ledger.Run, asked policy.Policy) error {
	if !asked.KeepsHours {
		return nil
	}
	progress, err := ledger.ProgressOf(ctx, s.tx.Conn, r.ID)
	needsNoCall := r.Alive(s.config.Timing.Lease) || progress.Planned && r.Route == policy.ByID
	if err != nil || needsNoCall && s.config.Hours.Contain(time.Now().In(s.config.zone())) {
		return err
	}
	return s.config.mayCall(ctx, s.tx.Conn)
}

func (s *steering) clearTheWay(ctx context.Context, d decision) error {
	if err := ledger.EvictAll(ctx, s.tx); err != nil {
		return err
	}
	for _, c := range d.cancel {
		if err := s.cancel(ctx, c.run, c.why); err != nil {
			return err
		}
	}
	if d.pause == nil {
		return nil
	}
	paused, err := ledger.PauseRun(ctx, s.tx, d.pause.ID, cause.Notice{Cause: cause.Abandoned, Text: "no process was working on it when another run began"})
	if paused {
		s.stopped = append(s.stopped, d.pause.ID)
	}
	return err
}

// cancel closes a run whose workers have been evicted.
func (s *steering) cancel(ctx context.Context, r ledger.Run, why string) error {
	if err := ledger.SettleWaiting(ctx, s.tx, r, false); err != nil {
		return err
	}
	// Where a supplier's limit stops every night before its end, those changes would otherwise never go live.
	if r.IsNight && !r.Swaps() && s.config.expired(r) && s.config.mismatch(r) == nil {
		if err := held.LeaveToNextNight(ctx, s.tx, r.ID); err != nil {
			return err
		}
	}
	if closed, err := ledger.CloseRun(ctx, s.tx, r, ledger.Cancelled, cause.Notice{Text: why}); err != nil || !closed {
		return err
	}
	s.stopped = append(s.stopped, r.ID)
	return worker.CancelJobs(ctx, s.tx, r.ID)
}

func (s *steering) resume(ctx context.Context, r ledger.Run, permits guard.Permits) error {
	if r.KeepsHours {
		if err := s.config.mayCall(ctx, s.tx.Conn); err != nil {
			return err
		}
	}
	m, err := s.claimTables(ctx, r)
	if err != nil {
		return err
	}
	if err := ledger.EvictAll(ctx, s.tx); err != nil {
		return err
	}
	if r.Swaps() { // a constraint may be what paused it
		if err := store.RelaxShadow(ctx, s.tx, m); err != nil {
			return err
		}
	}
	if err := s.reopenGone(ctx, r); err != nil {
		return err
	}
	// New jobs give every task its tries afresh.
	if err := worker.CancelJobs(ctx, s.tx, r.ID); err != nil {
		return err
	}
	if err := ledger.ResumeRun(ctx, s.tx, r.ID); err != nil {
		return err
	}
	return s.setTerms(ctx, r, permits)
}

// reopenGone has a paused run ask again for the hotels that it takes for gone, if another run may have found them since.
func (s *steering) reopenGone(ctx context.Context, r ledger.Run) error {
	if switched, err := ledger.HasSwitched(ctx, s.tx, r); err != nil || switched || !r.Overtaken {
		return err
	}
	return ledger.ReopenGone(ctx, s.tx, r.ID)
}

func (s *steering) setTerms(ctx context.Context, r ledger.Run, permits guard.Permits) error {
	if rate := s.config.Rate; rate != r.Rate {
		s.config.Log.WithField("run_id", r.ID).Warnf("the run's rate changes from %g to this command's HOTELSYNC_RATE of %g, for all workers", r.Rate, rate)
	}
	return ledger.SetTerms(ctx, s.tx, r.ID, s.config.terms(permits, r.KeepsHours))
}
