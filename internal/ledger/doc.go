// Package ledger holds every statement on runs, tasks, chunks and leases. Each
// transition is a function with its guard inside the SQL, so it is safe to
// repeat after a commit whose answer was lost.
//
// A run (transitions.go). Only one is running at a time.
//
//	CreateRun   -> running
//	PauseRun    running -> paused
//	ResumeRun   paused -> running
//	CloseRun    running, paused -> succeeded, partial, failed or cancelled
//
// A task: the plan, a partition, a pass, the look for absent hotels, or the finish (tasks.go, passes.go).
//
//	CreateRun, CutPlan, CutPasses, AddHeadPartition, QueueTasks -> pending
//	ClaimTask                       pending -> running
//	FailTask, DetachJob, Evict...   running -> pending
//	Cut..., Settle, ClosePass       running -> done
//	GiveUpTask                      pending, running -> failed
//	ReopenGone                      done -> pending
//
// A hotel, as one letter in a chunk of its partition (chunks.go).
//
//	CutPlan, Arrive             -> unsettled
//	Settle                      unsettled -> its outcome
//	SettleWaiting               waiting -> held, or what came of writing it
//	ReopenGone                  gone -> unsettled
//
// A lease is a worker's row (leases.go). Join makes it, Heartbeat renews it,
// Fence locks it for a transaction, and Leave and the Evict functions delete it.
package ledger
