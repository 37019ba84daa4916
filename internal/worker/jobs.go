package worker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/sirupsen/logrus"

	"hotelsync/internal/cause"
	"hotelsync/internal/ledger"
	"hotelsync/internal/pg"
)

// jobs carries out the tasks that River hands over. A job lasts as long as its
// task, and what it returns tells River whether and when to try again.
type jobs struct {
	river.WorkerDefaults[taskArgs]
	db           *database
	run          ledger.Run
	log          logrus.FieldLogger
	stopper      *stopper
	budget       *budget
	meter        *meter
	dictionaries *dictionaries
	planner      *planner
	bulkReader   *bulkReader
	feeder       *feeder
	finisher     *finisher
	audit        func(context.Context) error
	retryWait    time.Duration
	gaveUp       func(ctx context.Context, partition int, reason string)
	dispatchNow  signal

	held        sync.Map // the ids of the jobs in hand
	spentNotice sync.Once
	working     sync.RWMutex // read-locked by each of them
}

func (j *jobs) holds(jobID int64) bool {
	_, held := j.held.Load(jobID)
	return held
}

func (j *jobs) idle() bool {
	for range j.held.Range {
		return false
	}
	return true
}

// NextRetry doubles the wait with each try that made no progress.
func (j *jobs) NextRetry(job *river.Job[taskArgs]) time.Time {
	// River overrides a time that has passed when it reads it.
	return time.Now().Add(max(j.retryWait<<(job.Attempt-1), 100*time.Millisecond))
}

// Work is River's way in.
func (j *jobs) Work(jobCtx context.Context, job *river.Job[taskArgs]) error {
	j.working.RLock()
	defer j.working.RUnlock()
	defer j.dispatchNow.send()
	ctx, cancel := context.WithCancelCause(j.stopper.fetching)
	defer cancel(nil)
	defer context.AfterFunc(jobCtx, func() { cancel(nil) })()
	j.held.Store(job.ID, nil)
	defer j.held.Delete(job.ID)

	task := ledger.Task{RunID: job.Args.RunID, Number: job.Args.Number, JobID: job.ID}
	progressed, err := j.carryOut(ctx, task, job.Attempt >= job.MaxAttempts)
	switch {
	case err == nil:
		return nil
	case isSpent(err):
		j.spentNotice.Do(func() { j.log.Info(err.Error() + "; the remaining hotels are deferred") })
		stop := stopOf(err, j.meter.caller.Stats())
		j.record(func(ctx context.Context, tx pg.Tx) error { return ledger.DeferTasks(ctx, tx, task, stop) })
		return nil
	case j.stopper.stopIfFatal(err) || ctx.Err() != nil:
		return river.JobSnooze(0) // back to the queue, at no cost
	case progressed:
		j.noteFailure(task, err)
		return river.JobSnooze(j.retryWait)
	case job.Attempt < job.MaxAttempts:
		j.noteFailure(task, err)
	default:
		j.giveUp(task, err)
	}
	return errors.New(firstLine(err))
}

func (j *jobs) carryOut(ctx context.Context, task ledger.Task, lastTry bool) (progressed bool, err error) {
	// The place is taken before the claim, whose time varies, so that partitions are fed in order.
	place := j.feeder.partitionQueue.join(task.Number)
	defer place.leave()
	var claimed bool
	var pass *ledger.Pass
	err = j.db.transact(ctx, func(tx pg.Tx) (err error) {
		claimed, pass, err = ledger.ClaimTask(ctx, tx, task, j.db.leaseID)
		return err
	})
	if err != nil {
		return false, fmt.Errorf("claim the task: %w", err)
	}
	if claimed && task.Number != ledger.PlanTask {
		if err := j.audit(ctx); err != nil {
			return false, fmt.Errorf("look for rows that were changed by hand: %w", err)
		}
		err = j.budget.within(ctx, 0, j.dictionaries.use)
		if err != nil && !isSpent(err) && !j.stopper.stopIfFatal(err) && ctx.Err() == nil {
			err = pauseFor(cause.Mendable, "%v", err)
		}
	}
	switch {
	case !claimed || err != nil:
		return false, err
	case task.Number > 0 && pass == nil:
		return j.feeder.work(ctx, task.Number, place)
	}
	place.leave()
	switch task.Number {
	case ledger.PlanTask:
		return false, j.failRunOnError(ctx, j.inBudget(j.planner.plan))
	case ledger.AbsenceTask:
		return false, j.failRunOnError(ctx, j.planner.planAbsent)
	case ledger.FinishTask:
		return false, j.failRunOnError(ctx, j.finisher.finish)
	}
	// A pass starts over, so no try of it has made progress. Without it the run cannot tell what is absent.
	err = j.inBudget(func(ctx context.Context) error { return j.bulkReader.work(ctx, task, *pass) })(ctx)
	if _, unreadable := errors.AsType[sourceError](err); unreadable || (err != nil && lastTry) {
		return false, j.failRunOnError(ctx, func(context.Context) error { return err })
	}
	return false, err
}

// inBudget is for a task that reads a listing or a whole source, which is of no use in part.
func (j *jobs) inBudget(task func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		err := j.budget.within(ctx, 0, task)
		if isSpent(err) {
			blame := "that limit is too low for this supplier"
			if stopOf(err, j.meter.caller.Stats()).Outage {
				blame = "the cause is an outage of the supplier"
			}
			return sourceError{fmt.Errorf("%s before the supplier's listing is read to its end, so nothing was removed; %s", err.Error(), blame)}
		}
		return err
	}
}

// failRunOnError runs a task that has done its own retrying.
func (j *jobs) failRunOnError(ctx context.Context, task func(context.Context) error) (err error) {
	defer j.meter.during(&j.meter.storing)()
	defer func() {
		if problem := recover(); problem != nil {
			err = pauseFor("", "internal error: %v", problem)
		}
	}()
	if err = task(ctx); err == nil || j.stopper.stopIfFatal(err) || ctx.Err() != nil {
		return err
	}
	if err = j.finisher.closeRun(ctx, ledger.Failed, noticeOf(err)); err != nil && !j.stopper.stopIfFatal(err) {
		return pauseFor("", "%v", err)
	}
	return err
}

func (j *jobs) noteFailure(task ledger.Task, problem error) {
	j.log.WithError(problem).WithField("partition", task.Number).Warn("partition failed and will be tried again")
	j.record(func(ctx context.Context, tx pg.Tx) error { return ledger.FailTask(ctx, tx, task, firstLine(problem)) })
}

func (j *jobs) giveUp(task ledger.Task, problem error) {
	if task.Number <= 0 { // the run cannot do without its plan or finish
		j.stopper.pause(errors.New("the run's progress cannot be saved: " + firstLine(problem)))
		return
	}
	if !j.record(func(ctx context.Context, tx pg.Tx) error {
		return ledger.GiveUpTask(ctx, tx, j.run, task, firstLine(problem), taskTries)
	}) {
		return
	}
	j.log.WithError(problem).WithField("partition", task.Number).Error("partition failed for good; its unsettled hotels go to compensation")
	j.gaveUp(j.stopper.writing, task.Number, firstLine(problem))
	j.stopper.stopIfFatal(checkFailureBudget(j.stopper.writing, j.db, j.run))
}

// record makes a transition without which the run cannot go on, and pauses the run if that fails.
func (j *jobs) record(transition func(context.Context, pg.Tx) error) (recorded bool) {
	ctx := j.stopper.writing
	err := j.db.transact(ctx, func(tx pg.Tx) error { return transition(ctx, tx) })
	if err != nil && !j.stopper.stopIfFatal(err) {
		j.stopper.pause(fmt.Errorf("the run's progress cannot be saved: %w", err))
	}
	return err == nil
}

// firstLine leaves out a panic's stack, which is for the log.
func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return strings.ToValidUTF8(line, "\uFFFD")
}
