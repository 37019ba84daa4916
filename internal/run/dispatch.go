package run

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"hotelsync/internal/pg"
)

// The numbers of the two tasks that are not partitions.
const (
	planTask   = 0
	finishTask = -1
)

func (s *shift) keepDispatching(ctx context.Context) {
	for s.dispatchNow.wait(ctx, time.Second) {
		err := s.takeOver(ctx)
		if err == nil {
			err = s.dispatch(ctx)
		}
		if err != nil && !s.absorb(err) && ctx.Err() == nil {
			s.engine.waitNotice.Do(func() { s.log.WithError(err).Warn("cannot queue partitions; trying again") })
		}
	}
}

// unqueued finds the tasks that need a job: those that are new or were handed
// back, those whose job a worker took and died with, and the finish once all
// else is done.
const unqueued = `
	SELECT number FROM {sync}.tasks t
	WHERE run_id = $1 AND state = 'pending' AND not_before <= now() AND NOT EXISTS (
		SELECT FROM {sync}.river_job j
		WHERE j.id = t.job_id AND (j.state = 'available' OR (j.state = 'running' AND j.attempted_at > now() - ` + leaseSQL + `)))
	UNION ALL
	SELECT -1 WHERE NOT EXISTS (SELECT FROM {sync}.tasks WHERE run_id = $1 AND (number = -1 OR state IN ('pending', 'running')))
	ORDER BY 1`

// dispatch gives every waiting task a River job. Starting, resuming, retrying
// and taking over all come down to this.
func (s *shift) dispatch(ctx context.Context) error {
	if waiting, err := s.db.Count(ctx, unqueued, s.run.ID); err != nil || waiting == 0 {
		return err
	}
	err := s.fenced(ctx, func(tx pg.Tx) error {
		running, err := tx.Count(ctx, `SELECT FROM {sync}.runs WHERE id = $1 AND `+isRunning+` FOR NO KEY UPDATE`, s.run.ID)
		if err != nil || running == 0 {
			return err
		}
		numbers, err := pg.Values[int](tx.Query(ctx, unqueued, s.run.ID))
		if err != nil || len(numbers) == 0 {
			return err
		}
		params := make([]river.InsertManyParams, len(numbers))
		for i, number := range numbers {
			params[i] = river.InsertManyParams{Args: taskArgs{s.run.ID, number}, InsertOpts: &river.InsertOpts{Queue: queueOf(s.run.ID)}}
		}
		inserted, err := s.jobs.InsertManyTx(ctx, tx.Raw, params)
		if err != nil {
			return err
		}
		jobIDs := make([]int64, len(inserted))
		for i, result := range inserted {
			jobIDs[i] = result.Job.ID
		}
		return tx.Exec(ctx, `
			INSERT INTO {sync}.tasks AS t (run_id, number, job_id)
			SELECT $1, (args->>'number')::integer, id FROM {sync}.river_job WHERE id = ANY($2)
			ON CONFLICT (run_id, number) DO UPDATE SET job_id = excluded.job_id WHERE t.state = 'pending'`, s.run.ID, jobIDs)
	})
	if err == nil {
		s.wakeRiver(ctx)
	}
	return err
}

// workJob claims the job's task and carries it out. A job whose task has since
// been given another does nothing.
func (s *shift) workJob(_ context.Context, job *river.Job[taskArgs]) error {
	ctx, number := s.fetching, job.Args.Number
	var claimed int
	err := s.transact(ctx, func(tx pg.Tx) (err error) {
		claimed, err = tx.Count(ctx, `
			UPDATE {sync}.tasks SET state = 'running', worker_id = $4
			WHERE run_id = $1 AND number = $2 AND job_id = $3 AND (state = 'pending' OR (state = 'running' AND worker_id = $4))`,
			s.run.ID, number, job.ID, s.lease)
		return err
	})
	if err != nil || claimed == 0 {
		s.absorb(err)
		return ignoreStop(err)
	}
	switch number {
	case planTask:
		// It frees the job slot for the partitions of a head start.
		inTurn(&s.planning, func() { s.lead(ctx, s.plan) })
	case finishTask:
		s.lead(ctx, s.finish)
	default:
		// The job ends once the partition has begun to feed the pipeline, so that the next stands ready.
		fed := s.occupy(&s.holding)
		inTurn(&s.feeding, func() {
			defer fed()
			s.feed(ctx, number)
		})
	}
	return nil
}

// inTurn waits for the turn, and then holds it while work goes on in the background.
func inTurn(turn *sync.Mutex, work func()) {
	turn.Lock()
	go func() {
		defer turn.Unlock()
		work()
	}()
}

// lead runs the plan or the finish. An error that is no reason to pause fails the run.
func (s *shift) lead(ctx context.Context, task func(context.Context) error) {
	defer s.occupy(&s.storing)()
	defer func() {
		if cause := recover(); cause != nil {
			s.pause(&haltError{reason: fmt.Sprintf("internal error: %v", cause)})
		}
	}()
	err := task(ctx)
	if err == nil || s.absorb(err) || ctx.Err() != nil {
		return
	}
	if err := s.end(ctx, Failed, err.Error()); err != nil && !s.absorb(err) {
		s.pause(&haltError{reason: err.Error()})
	}
}
