package report

import (
	"fmt"
	"maps"
	"slices"

	"hotelsync/internal/cause"
	"hotelsync/internal/held"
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
	cause.Disbelieved:     ". Check HOTELSYNC_UPSTREAM_URL and the supplier; if that is right, run the command again with --allow-removals",
	cause.ChangeGuard:     ". None of that is live. If it is meant, go ahead with --allow-changes, or for emptied tables --allow-removals; if not, run the command again once the supplier is mended",
	cause.Held:            ". They keep their old rows. Look with hotelsync held; if the change is meant, hotelsync accept writes it, and if not, the hold ends once the supplier is mended",
	cause.Published:       ". If that is not meant, tell the supplier; hotelsync undo takes back a run that wrote it",
	cause.Unlisted:        "; if they have left, use hotelsync remove",
	cause.UnprovedAbsence: "; if they have left, use --allow-removals",
}

// word gives the message and the warnings with their advice, and without.
func (r *Run) word() {
	r.Reason, r.Message = r.Message, r.Message+advice[r.Cause]
	if r.Cause == cause.ChangeGuard {
		r.wordGuardStop()
	}
	for _, column := range slices.Sorted(maps.Keys(r.Overruled)) {
		r.Notices = append(r.Notices, cause.Notice{Text: fmt.Sprintf("a trigger changed or skipped what was written to %s for %d of the hotels, so every sync "+
			"will write those again; have the profile give the value that the trigger wants, or take the column out of the model", column, r.Overruled[column])})
	}
	for _, column := range r.Spared {
		r.Notices = append(r.Notices, cause.Notice{Text: fmt.Sprintf("the profile maps %s, but that column holds values that hotelsync did not write, so it is "+
			"left alone; to get the supplier's values, rename your column, or set it to NULL in every row", column)})
	}
	for _, notice := range r.Notices {
		r.FindingsText, r.Warnings = append(r.FindingsText, notice.Text), append(r.Warnings, notice.Text+advice[notice.Cause])
	}
}

// wordGuardStop tells of the findings as they are now, and not as they were when the run paused.
func (r *Run) wordGuardStop() {
	if len(r.OpenFindings) == 0 {
		r.Reason = "the change guard stopped it, for findings that have since ended"
		r.Message = r.Reason + "; the same command carries on"
		return
	}
	r.Reason = "the change guard stopped it"
	for _, finding := range r.Notices[:len(r.OpenFindings)] {
		r.Reason += ". " + finding.Text
	}
	r.Message = r.Reason + advice[r.Cause]
}

// addFindings puts first among the notices the open findings for which the run has held hotels.
func (r *Run) addFindings(open []held.Finding) {
	var notices []cause.Notice
	for _, f := range open {
		if slices.Contains(f.Runs, r.RunID) {
			r.OpenFindings = append(r.OpenFindings, f.ID)
			notices = append(notices, cause.Notice{Cause: cause.Held, Text: fmt.Sprintf("finding %d: %s", f.ID, f.Text)})
		}
	}
	r.Notices, r.GuardFindings = append(notices, r.Notices...), r.GuardFindings+len(notices)
}
