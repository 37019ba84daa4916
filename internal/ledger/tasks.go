package ledger

import (
	"context"

	"hotelsync/compensation"
	"hotelsync/internal/cause"
	"hotelsync/internal/pg"
)

// The numbers of the tasks that are not partitions.
const (
	PlanTask    = 0
	FinishTask  = -1
	AbsenceTask = -2 // on the bulk route, it plans the hotels that no pass had
)

// Task is a run's plan, one of its partitions or its finish, and the one job that may carry it out.
type Task struct {
	RunID  int64
	Number int
	JobID  int64
}

const (
	isOpen = `state IN ('pending', 'running')`
	// isJobsTask takes a Task's three fields as $1 to $3.
	isJobsTask = `run_id = $1 AND number = $2 AND job_id = $3 AND ` + isOpen

	// unqueued finds the open tasks that have no job and wait for no other, and the finish once all else is done.
	unqueued = `
		SELECT number FROM {sync}.tasks WHERE run_id = $1 AND state = 'pending' AND job_id IS NULL
			AND stage <= (SELECT min(stage) FROM {sync}.tasks WHERE run_id = $1 AND ` + isOpen + `)
		UNION ALL
		SELECT -1 WHERE NOT EXISTS (SELECT FROM {sync}.tasks WHERE run_id = $1 AND (number = -1 OR ` + isOpen + `))
		ORDER BY 1`
)

// NeedsJobs reports, without taking a lock, whether QueueTasks has anything to do.
func NeedsJobs(ctx context.Context, conn pg.Conn, runID int64) (bool, error) {
	return conn.Found(ctx, unqueued, runID)
}

// QueueTasks gives each task that needs one the job that insertJobs makes for it, in order.
func QueueTasks(ctx context.Context, tx pg.Tx, runID int64, insertJobs func(numbers []int) (jobIDs []int64, err error)) error {
	if running, err := HoldRunning(ctx, tx, runID); err != nil || !running {
		return err
	}
	numbers, err := pg.Values[int](tx.Query(ctx, unqueued, runID))
	if err != nil || len(numbers) == 0 {
		return err
	}
	jobIDs, err := insertJobs(numbers)
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `
		INSERT INTO {sync}.tasks (run_id, number, job_id) SELECT $1, * FROM unnest($2::integer[], $3::bigint[])
		ON CONFLICT (run_id, number) DO UPDATE SET job_id = excluded.job_id`, runID, numbers, jobIDs)
}

// QueuedTasks returns the first of the run's open tasks that have a job.
func QueuedTasks(ctx context.Context, conn pg.Conn, runID int64, limit int) ([]Task, error) {
	return pg.Structs[Task](conn.Query(ctx, `
		SELECT run_id, number, job_id FROM {sync}.tasks WHERE run_id = $1 AND job_id IS NOT NULL AND `+isOpen+` ORDER BY number LIMIT $2`, runID, limit))
}

// ClaimTask puts a task in a worker's hands, and returns its pass if it is one. It
// reports false if the task is done or has another job by now.
func ClaimTask(ctx context.Context, tx pg.Tx, t Task, leaseID string) (claimed bool, pass *Pass, err error) {
	passes, err := pg.Values[*Pass](tx.Query(ctx,
		`UPDATE {sync}.tasks SET state = 'running', worker_id = $4 WHERE `+isJobsTask+` RETURNING pass`, t.RunID, t.Number, t.JobID, leaseID))
	if len(passes) == 0 {
		return false, nil, err
	}
	return true, passes[0], err
}

// finishTask reports whether it was this call that did.
func finishTask(ctx context.Context, tx pg.Tx, runID int64, number int) (bool, error) {
	return tx.Found(ctx, `UPDATE {sync}.tasks SET state = 'done' WHERE run_id = $1 AND number = $2 AND state = 'running'`, runID, number)
}

// SetWarnings gives a task the sentences that the run's report is to carry.
func SetWarnings(ctx context.Context, tx pg.Tx, runID int64, number int, warnings []cause.Notice) error {
	return tx.Exec(ctx, `UPDATE {sync}.tasks SET notices = $3 WHERE run_id = $1 AND number = $2`, runID, number, append([]cause.Notice{}, warnings...))
}

// DetachJob takes a task away from a job that will never finish it, so that it gets another.
func DetachJob(ctx context.Context, tx pg.Tx, t Task) (bool, error) {
	detached, err := tx.Found(ctx, `UPDATE {sync}.tasks SET state = 'pending', worker_id = NULL, job_id = NULL WHERE `+isJobsTask, t.RunID, t.Number, t.JobID)
	if err != nil || !detached {
		return false, err
	}
	return true, noteRepeated(ctx, tx, t.RunID)
}

// FailTask notes why a try failed. The task waits for its job's next try.
func FailTask(ctx context.Context, tx pg.Tx, t Task, cause string) error {
	if err := noteRepeated(ctx, tx, t.RunID); err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE {sync}.tasks SET state = 'pending', worker_id = NULL, error = $4 WHERE `+isJobsTask, t.RunID, t.Number, t.JobID, cause)
}

// noteRepeated records that some of the run's hotels may be fetched twice.
func noteRepeated(ctx context.Context, tx pg.Tx, runID int64) error {
	return tx.Exec(ctx, `UPDATE {sync}.runs SET repeated = true WHERE id = $1`, runID)
}

// GiveUpTask fails a partition for good, and sends its unsettled hotels to
// compensation. Its gone hotels go too, since the run can no longer ask for them again.
func GiveUpTask(ctx context.Context, tx pg.Tx, r Run, t Task, cause string, tries int) error {
	failed, err := tx.Found(ctx, `
		UPDATE {sync}.tasks SET state = 'failed', worker_id = NULL, error = $4,
			rejected = rejected + size - settled + gone + extra, settled = size, gone = 0, extra = 0
		WHERE `+isJobsTask, t.RunID, t.Number, t.JobID, cause)
	if err != nil || !failed || !r.Writes {
		return err
	}
	failure := compensation.Failure{Cause: "its partition kept failing", Error: cause, Attempts: tries}
	for chunk := -1; ; {
		hotels, err := NextHotels(ctx, tx.Conn, t.RunID, t.Number, chunk, Unsettled, Gone, Extra)
		if err != nil || len(hotels) == 0 {
			return err
		}
		if err := compensateAll(ctx, tx, t.RunID, IDs(hotels), failure); err != nil {
			return err
		}
		chunk = hotels[0].Chunk
	}
}
