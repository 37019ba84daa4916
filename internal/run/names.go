package run

import (
	"hotelsync/internal/ledger"
	"hotelsync/internal/worker"
)

// The names that the engine's callers need from the packages below it.
type (
	Kind            = ledger.Kind
	Status          = ledger.Status
	Report          = ledger.Report
	Bottleneck      = ledger.Bottleneck
	TimeSpent       = ledger.TimeSpent
	TableTotals     = ledger.TableTotals
	Outage          = ledger.Outage
	Verification    = ledger.Verification
	PartitionCounts = ledger.PartitionCounts
	Partition       = ledger.Partition
	PartitionBy     = ledger.PartitionBy
	Permits         = ledger.Permits
	GuardMode       = ledger.GuardMode
	ColumnCount     = ledger.ColumnCount
	Reasons         = ledger.Reasons
	Route           = ledger.Route
	Worker          = ledger.Worker
	Finding         = ledger.Finding
	Change          = ledger.Change
	Timing          = worker.Timing
)

// Their values.
const (
	Full, Targeted, Replay, Verify, Remove = ledger.Full, ledger.Targeted, ledger.Replay, ledger.Verify, ledger.Remove
	Running, Paused, Succeeded, Partial    = ledger.Running, ledger.Paused, ledger.Succeeded, ledger.Partial
	Failed, Cancelled                      = ledger.Failed, ledger.Cancelled
	Listing, Fetching, Finishing           = ledger.Listing, ledger.Fetching, ledger.Finishing
	Quota, Supplier, Database              = ledger.Quota, ledger.Supplier, ledger.Database
	Undo, ChangeGuard                      = ledger.Undo, ledger.ChangeGuard
	GuardWarn, GuardPause, GuardOff        = ledger.GuardWarn, ledger.GuardPause, ledger.GuardOff
	ByID, Bulk                             = ledger.ByID, ledger.Bulk
	Auto, Range, Hash, Modulo              = ledger.Auto, ledger.Range, ledger.Hash, ledger.Modulo
)

// Their errors.
var (
	ErrNoRun       = ledger.ErrNoRun
	ErrInterrupted = worker.ErrInterrupted
)
