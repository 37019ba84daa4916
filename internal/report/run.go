package report

import (
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/due"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

// Run is the state of a run, whichever processes work on it. Its JSON is public.
type Run struct {
	RunID     int64         `json:"run_id"`
	Kind      policy.Kind   `json:"kind"`
	Status    ledger.Status `json:"status"`
	Message   string        `json:"message"`              // why it paused, failed or was cancelled
	StoppedBy cause.Cause   `json:"stopped_by,omitempty"` // set if the change guard has paused it
	Reason    string        `json:"reason"`               // Message without its advice for the command line
	Phase     Phase         `json:"phase"`                // empty once it has ended
	WriteMode store.Mode    `json:"write_mode"`
	StartedAt time.Time     `json:"started_at"`
	StoppedAt *time.Time    `json:"stopped_at"`
	Seconds   float64       `json:"seconds"`
	// WorkingSeconds leaves out the time for which it was paused or had no worker.
	WorkingSeconds float64 `json:"working_seconds"`
	// Cause is that of Message, and Notices are the warnings as they are stored.
	Cause   cause.Cause    `json:"-"`
	Notices []cause.Notice `json:"-"`
	// Overruled counts, by column, the hotels in which a trigger left another value than was written.
	Overruled map[string]int `json:"-"`
	// Outcome is Status, or where that would mislead "undone", "differences" or "deferred".
	Outcome string `json:"outcome"`
	// UndoneBy is the undo that has taken it back. If that was not in part, its warnings went with its content.
	UndoneBy     int64 `json:"undone_by,omitempty"`
	UndoneInPart bool  `json:"undone_in_part,omitempty"`
	// Attended says that it is running, and a worker is on it or it has only just been started or resumed.
	Attended bool `json:"attended"`
	// Outage is set while the supplier is down.
	Outage *Outage `json:"outage,omitempty"`
	// ResumeRefusal says why a paused run can no longer be resumed.
	ResumeRefusal string `json:"resume_refusal,omitempty"`

	// Total is Listed and the known hotels that the listing lacks. Each of them
	// is Settled once, as Written, Unchanged, Failed, Gone or Held. Removed counts the
	// gone hotels that were stored, and are no longer.
	Listed    int     `json:"listed"`
	Total     int     `json:"total"`
	Settled   int     `json:"settled"`
	Percent   float64 `json:"percent"`
	Written   int     `json:"written"`
	Unchanged int     `json:"unchanged"`
	Failed    int     `json:"failed"`
	Gone      int     `json:"gone"`
	Removed   int     `json:"removed"`
	// TotalUnknown says that Total is only a count so far, as the source states none. Percent is
	// then a share of the hotels that were stored before, or else of the passes.
	TotalUnknown bool `json:"total_unknown,omitempty"`
	// Held counts the hotels that kept their old rows because of a finding. Until the run ends, Waiting counts those that wait for its verdict.
	Held    int `json:"held"`
	Waiting int `json:"waiting,omitempty"`
	// OpenFindings are those for which it has held hotels, until they end. They are the first of its Warnings.
	OpenFindings []int64 `json:"open_findings,omitempty"`
	// Deferred counts the hotels that were due, and were left because calls or hours ran out.
	Deferred int `json:"deferred"`
	// Deferral is the limit that stopped its calls, and DeferredBecause says so in words.
	Deferral        *ledger.Stop `json:"deferral,omitempty"`
	DeferredBecause string       `json:"deferred_because,omitempty"`
	// Reasons is set once a sync of only the due hotels has ended.
	Reasons *due.Counts `json:"reasons,omitempty"`
	// PartlyWritten counts the failed hotels that had some of their tables written all the same.
	PartlyWritten int `json:"partly_written"`
	// Dropped counts the values that became NULL and the rows that were skipped.
	Dropped int64 `json:"dropped"`
	// DroppedColumns says where and why, the commonest first.
	DroppedColumns []DroppedColumn `json:"dropped_columns"`
	// Tables has an entry for each table that the run wrote.
	Tables map[string]TableTotals `json:"tables"`
	// Columns has an entry, such as "hotels.name", for each column that the run changed, or as a verify run found different.
	Columns map[string]ColumnCount `json:"columns"`
	// Spared are the profile's columns that it left alone, as they hold a user's values.
	Spared []string `json:"-"`
	// Warnings are sentences on what looked wrong.
	Warnings []string `json:"warnings,omitempty"`
	// GuardFindings counts those of the warnings that are findings. One that has held hotels is there only until it ends.
	GuardFindings int `json:"-"`
	// FindingsText is Warnings without their advice.
	FindingsText []string `json:"findings_text,omitempty"`
	// Verify is set for verify runs.
	Verify *Verification `json:"verify,omitempty"`

	Requests          int64             `json:"requests"`
	RateLimit         float64           `json:"rate_limit"` // 0 is none
	RequestsPerSecond float64           `json:"requests_per_second"`
	HotelsPerSecond   float64           `json:"hotels_per_second"`
	SecondsLeft       *float64          `json:"seconds_left"` // nil while unknown
	Bottleneck        ledger.Bottleneck `json:"bottleneck"`   // now, or over the whole of a run that has stopped
	TimeSpent         ledger.TimeSpent  `json:"time_spent"`   // in seconds, summed over workers

	Partitions PartitionCounts `json:"partitions"`
	Workers    []Worker        `json:"workers"`
}

// IsUndone reports whether all that the run wrote has been taken back.
func (r Run) IsUndone() bool { return r.UndoneBy != 0 && !r.UndoneInPart }

// Outage says since when the supplier has been down, and when the run will pause if it stays so.
type Outage struct {
	Since     time.Time `json:"since"`
	GivesUpAt time.Time `json:"gives_up_at"`
}

// Phase is how far an unfinished run has come.
type Phase string

// The phases, in order.
const (
	Listing   Phase = "listing"
	Fetching  Phase = "fetching"
	Finishing Phase = "finishing"
)

// TableTotals are the rows that a run deleted from a table and wrote to it.
type TableTotals struct {
	Deleted int64 `json:"deleted"`
	Written int64 `json:"written"`
}

// Verification counts what a verify run found, before any repair.
type Verification struct {
	Repair      bool `json:"repair"`
	Missing     int  `json:"missing"`
	Extra       int  `json:"extra"`
	Different   int  `json:"different"`
	Unreachable int  `json:"unreachable"`
	NotFound    int  `json:"not_found"` // on neither side
}

// PartitionCounts count a run's partitions by state.
type PartitionCounts struct {
	Pending int `json:"pending"`
	Running int `json:"running"`
	Done    int `json:"done"`
	Failed  int `json:"failed"`
}

// Worker is a process at work on a run.
type Worker struct {
	Name              string  `json:"name"`
	Busy              bool    `json:"busy"`
	RateShare         float64 `json:"rate_share"`
	RequestsPerSecond float64 `json:"requests_per_second"`
}

// Partition is the state of one partition.
type Partition struct {
	Number  int    `json:"number"`
	State   string `json:"state"` // pending, running, done or failed
	Size    int    `json:"size"`
	Settled int    `json:"settled"`
	Failed  int    `json:"failed"`
	Worker  string `json:"worker"`
	Error   string `json:"error"`
}

// ColumnCount says how many stored hotels had a column changed, and how many of those had it emptied.
type ColumnCount struct {
	Changed int `json:"changed"`
	Emptied int `json:"emptied"`
}
