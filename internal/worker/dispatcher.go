package worker

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// checkedTasks bounds one look at the jobs. Tasks are worked in order, so the others' turn comes.
const checkedTasks = 200

// dispatcher keeps one rule true: every open task has a job that is waiting, or is
// in the hands of a live worker. Starting, resuming and taking over all come down to it.
type dispatcher struct {
	db      *database
	run     ledger.Run
	log     logrus.FieldLogger
	stopper *stopper
	meter   *meter
	jobs    *jobs
	river   *river.Client[pgx.Tx]
	timing  Timing
	now     signal
	// unheldSince notes the tries that River says this worker is making, and that it is not.
	unheldSince map[try]time.Time
}

// try is one attempt at a job.
type try struct{ jobID, beganAt int64 }

// startRiver has River work jobs until ctx ends.
func (d *dispatcher) startRiver(ctx context.Context) error {
	return d.db.retry.Do(ctx, func() error {
		if err := d.dispatch(ctx); err != nil {
			return err
		}
		return d.river.Start(ctx)
	})
}

// awaitRiver waits for the jobs to return, and briefly for River to record how they ended.
func (d *dispatcher) awaitRiver() {
	d.jobs.working.Lock()
	defer d.jobs.working.Unlock()
	select {
	case <-d.river.Stopped():
	case <-time.After(time.Second): // the database is away; the next dispatcher replaces the jobs
	}
}

func (d *dispatcher) loop(ctx context.Context) {
	for d.now.wait(ctx, d.timing.Lease/10) {
		if err := d.dispatch(ctx); err != nil && !d.stopper.stopIfFatal(err) && ctx.Err() == nil {
			d.db.retry.Warn(err, "cannot queue partitions; trying again")
		}
	}
}

func (d *dispatcher) dispatch(ctx context.Context) error {
	if err := d.evictSilent(ctx); err != nil {
		return err
	}
	if err := d.detachDeadJobs(ctx); err != nil {
		return err
	}
	return d.queue(ctx)
}

func (d *dispatcher) evictSilent(ctx context.Context) error {
	// After an outage every worker looks silent. The others get time to be heard.
	if d.meter.sinceTrouble() < d.timing.Lease/2 {
		return nil
	}
	leases, err := ledger.Leases(ctx, d.db.Conn)
	for id, silence := range leases {
		if id == d.db.leaseID || silence <= d.timing.Lease {
			continue
		}
		var names []string
		err := d.db.fenced(ctx, func(tx pg.Tx) (err error) {
			names, err = ledger.EvictSilent(ctx, tx, d.db.leaseID, d.timing.Lease)
			return err
		})
		if err == nil && len(names) > 0 {
			d.log.WithField("workers", names).Warn("taking over the partitions of silent workers")
		}
		return err
	}
	return err
}

// detachDeadJobs cancels the jobs that will never finish their tasks. River would rescue them by age alone.
func (d *dispatcher) detachDeadJobs(ctx context.Context) error {
	tasks, err := ledger.QueuedTasks(ctx, d.db.Conn, d.run.ID, checkedTasks)
	if err != nil || len(tasks) == 0 {
		return err
	}
	live, err := d.liveJobs(ctx, tasks)
	if err != nil {
		return err
	}
	for _, task := range tasks {
		if live[task.JobID] {
			continue
		}
		err := d.db.fenced(ctx, func(tx pg.Tx) error {
			if detached, err := ledger.DetachJob(ctx, tx, task); err != nil || !detached {
				return err
			}
			if _, err := d.river.JobCancelTx(ctx, tx.Raw, task.JobID); !errors.Is(err, rivertype.ErrNotFound) {
				return err
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *dispatcher) liveJobs(ctx context.Context, tasks []ledger.Task) (map[int64]bool, error) {
	ids := make([]int64, len(tasks))
	for i, task := range tasks {
		ids[i] = task.JobID
	}
	found, err := d.river.JobList(ctx, river.NewJobListParams().IDs(ids...).States(unfinishedJobStates...).First(len(ids)))
	if err != nil {
		return nil, err
	}
	// Read after the jobs, so that it holds every worker that had claimed one of them.
	leases, err := ledger.Leases(ctx, d.db.Conn)
	if err != nil {
		return nil, err
	}
	live, unheldSince := map[int64]bool{}, map[try]time.Time{}
	for _, job := range found.Jobs {
		if job.State != rivertype.JobStateRunning {
			live[job.ID] = true
			continue
		}
		holder := job.AttemptedBy[len(job.AttemptedBy)-1]
		_, live[job.ID] = leases[holder]
		// River records a job's end a moment after it. If that record or a claim's answer was lost, the moment lasts.
		if holder == d.db.leaseID && !d.jobs.holds(job.ID) {
			this := try{job.ID, job.AttemptedAt.UnixMicro()}
			unheldSince[this] = d.unheldSince[this]
			if unheldSince[this].IsZero() {
				unheldSince[this] = time.Now()
			}
			live[job.ID] = time.Since(unheldSince[this]) < d.timing.Lease
		}
	}
	d.unheldSince = unheldSince
	return live, nil
}

func (d *dispatcher) queue(ctx context.Context) error {
	runID := d.run.ID
	if needed, err := ledger.NeedsJobs(ctx, d.db.Conn, runID); err != nil || !needed {
		return err
	}
	return d.db.fenced(ctx, func(tx pg.Tx) error {
		return ledger.QueueTasks(ctx, tx, runID, func(numbers []int) ([]int64, error) {
			params := make([]river.InsertManyParams, len(numbers))
			for i, number := range numbers {
				params[i] = river.InsertManyParams{Args: taskArgs{runID, number}, InsertOpts: &river.InsertOpts{Queue: queueOf(runID)}}
			}
			inserted, err := d.river.InsertManyTx(ctx, tx.Raw, params)
			jobIDs := make([]int64, len(inserted))
			for i, result := range inserted {
				jobIDs[i] = result.Job.ID
			}
			return jobIDs, err
		})
	})
}
