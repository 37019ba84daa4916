package report

import (
	"fmt"
	"maps"
	"slices"

	"hotelsync/internal/cause"
)

// advice follows what happened, for a user of the command line. The dashboard has buttons in its place.
var advice = map[cause.Cause]string{
	cause.KeyRefused:      ", then run the same command again",
	cause.QuotaUsedUp:     ". Run the same command again when the quota is renewed",
	cause.SupplierDown:    ". Run the same command again when it is back",
	cause.Mendable:        ". Once that is mended, the same command carries on",
	cause.FailureBudget:   ". Mend that, run the command again, and then hotelsync replay",
	cause.NoProgress:      ". Look into that, or raise the patience, and run the command again",
	cause.Readers:         "; end the long transactions and run the sync again",
	cause.Altered:         "; run the sync again",
	cause.Abandoned:       "; the command that started it resumes it",
	cause.RemovalGuard:    ". If that is right, run the command again with --allow-removals",
	cause.EmptyingGuard:   ". If the supplier means that, run the command again with --allow-removals; if not, run it again once the supplier is mended",
	cause.ChangeGuard:     ". If that is meant, go ahead with --allow-changes; if not, wait for the supplier, or take the run back with hotelsync undo",
	cause.Unlisted:        "; if they have left, use hotelsync remove",
	cause.UnprovedAbsence: "; if they have left, use --allow-removals",
}

// word gives the message and the warnings with their advice, and without.
func (r *Run) word() {
	r.Reason, r.Message = r.Message, r.Message+advice[r.Cause]
	for _, column := range slices.Sorted(maps.Keys(r.Overruled)) {
		r.Notices = append(r.Notices, cause.Notice{Text: fmt.Sprintf("a trigger changed or skipped what was written to %s for %d of the hotels, so every sync "+
			"will write those again; have the profile give the value that the trigger wants, or take the column out of the model", column, r.Overruled[column])})
	}
	for _, notice := range r.Notices {
		r.FindingsText, r.Warnings = append(r.FindingsText, notice.Text), append(r.Warnings, notice.Text+advice[notice.Cause])
	}
}
