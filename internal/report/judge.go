package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/guard"
	"hotelsync/internal/held"
	"hotelsync/internal/ledger"
)

const (
	staleAfter       = 26 * time.Hour  // a night, and two hours for a slow run
	lateAfter        = 5 * time.Minute // time for a replica to start a scheduled sync
	tolerablePercent = 1               // of the hotels, failed and then dismissed
)

// rules are in the order of what an operator must hear first. Each returns nil if it does not apply,
// and may rely on those before it: after neverSynced there is a LastSync, and after unfinished it has gone through.
var rules = []func(Facts) *State{
	supplierDown, holding, neverSynced, undone, unfinished, stale, spentOnOutage, warned, failuresOpen, unmended, undoneInPart, deferred, waiting, inStep,
}

// Judge works out the state of the data.
func Judge(f Facts) State {
	var s *State
	for i := 0; s == nil; i++ {
		s = rules[i](f)
	}
	s.NoCalls, s.NextSyncAt = f.Calling.StopAt(f.Now), f.nextSync()
	s.OpenFailures, s.HeldHotels = f.OpenFailures, f.HeldHotels
	if f.LastSuccess != nil {
		s.SyncedAt = f.LastSuccess.StoppedAt
	}
	for _, r := range f.standingRuns() {
		s.Findings = max(s.Findings, r.GuardFindings)
	}
	return *s
}

// standingRuns are those whose warnings count: the full sync whose content the tables have, and the current runs.
func (f Facts) standingRuns() []Run {
	sync := f.LastSync
	if sync != nil && sync.IsUndone() {
		sync = f.LastSuccess
	}
	if sync == nil {
		return f.Current
	}
	return append([]Run{*sync}, f.Current...)
}

// due is the first scheduled time that has not started a sync. It needs a schedule.
func (f Facts) due() time.Time {
	switch {
	case f.Followed != nil:
		return f.Schedule(*f.Followed)
	case f.LastSync != nil:
		return f.Schedule(f.LastSync.StartedAt)
	}
	return f.Schedule(f.Now)
}

func (f Facts) nextSync() *time.Time {
	if f.Schedule == nil {
		return nil
	}
	due := f.due()
	if due.Before(f.Now) {
		due = f.Now
	}
	return new(f.Calling.Next(due))
}

func supplierDown(f Facts) *State {
	for _, r := range f.Current {
		if r.Status == ledger.Running && r.Outage != nil {
			return &State{
				Condition: SupplierDown, Tone: Warn, RunID: r.RunID, Title: "The supplier is down",
				Text:  fmt.Sprintf("Calls have failed since {down_since}. Run %d waits until {gives_up_at}, and then pauses.", r.RunID),
				Times: map[string]time.Time{"down_since": r.Outage.Since, "gives_up_at": r.Outage.GivesUpAt},
			}
		}
	}
	return nil
}

func holding(f Facts) *State {
	if len(f.Findings) == 0 || f.LastSync != nil && f.LastSync.Status == ledger.Running {
		return nil
	}
	s := &State{
		Condition: Held, Tone: Bad, Title: "Have these hotels really left?", Actions: []Action{Accept, Sync},
		Text: fmt.Sprintf("The old rows of %s stay live. If the supplier is mended, the next sync ends the hold.", plural(f.HeldHotels, "hotel")),
	}
	for _, finding := range f.Findings {
		s.Warnings = append(s.Warnings, finding.Text)
	}
	if slices.ContainsFunc(f.Findings, func(finding held.Finding) bool { return finding.Sign != guard.Departure.Kind }) {
		s.Title = "Did the supplier mean these changes?"
	}
	if undo := f.undo(); undo.ID != 0 {
		s.Text += " " + describeUndo(undo) + "."
	}
	for _, r := range f.Current {
		if r.Status == ledger.Paused && r.Cause == cause.ChangeGuard {
			s.RunID, s.Text = r.RunID, fmt.Sprintf("A finding paused run %d at %d%%. %s", r.RunID, int(r.Percent), s.Text)
			s.Actions = []Action{GoAhead, Cancel}
			if r.ResumeRefusal != "" || len(r.OpenFindings) == 0 {
				s.Actions = []Action{Accept, Cancel}
			}
			break
		}
	}
	return s
}

func neverSynced(f Facts) *State {
	if f.LastSync != nil {
		return nil
	}
	return &State{Condition: NeverSynced, Tone: Idle, Title: "No full sync yet", Text: "The first one copies every hotel.", Actions: []Action{Sync}}
}

// undo returns the one that keeps the tables behind the supplier, or the zero value.
func (f Facts) undo() ledger.Undo {
	if last := f.LastSync; last != nil && last.IsUndone() {
		return ledger.Undo{ID: last.UndoneBy, Of: last.RunID, Whole: true}
	}
	return f.Undo
}

func describeUndo(u ledger.Undo) string {
	if u.Whole {
		return fmt.Sprintf("Run %d was undone by run %d", u.Of, u.ID)
	}
	return fmt.Sprintf("Run %d was undone in part by run %d", u.Of, u.ID)
}

// undone speaks here only of the last sync as a whole. A lesser undo must not hide a fault, and so comes later.
func undone(f Facts) *State {
	if !f.LastSync.IsUndone() {
		return nil
	}
	s := &State{Condition: Undone, Tone: Warn, RunID: f.LastSync.RunID, Title: describeUndo(f.undo()), Actions: []Action{Sync}}
	s.Text = "No earlier full sync is on record."
	if earlier := f.LastSuccess; earlier != nil {
		s.Text, s.Warnings = fmt.Sprintf("The last full sync that stands is run %d.", earlier.RunID), earlier.FindingsText
	}
	s.Text += " The next sync writes whatever the supplier then says."
	return s
}

func unfinished(f Facts) *State {
	last := f.LastSync
	s := &State{RunID: last.RunID, Text: sentence(last.Reason), Actions: []Action{Sync}}
	switch {
	case last.Status == ledger.Running && last.Attended:
		s.Condition, s.Tone, s.Title, s.Actions = Syncing, Busy, "A full sync is running", nil
		s.Text, s.Times = "It began at {started_at}.", map[string]time.Time{"started_at": last.StartedAt}
	case last.Status == ledger.Running:
		s.Condition, s.Tone, s.Title, s.Text = Unattended, Warn, "The full sync is waiting for a worker", "If this lasts, the service's log may say why."
	case last.Status == ledger.Paused:
		s.Condition, s.Tone, s.Title, s.Actions = Paused, Bad, fmt.Sprintf("The last sync paused at %d%%", int(last.Percent)), []Action{Resume}
		if last.ResumeRefusal != "" {
			s.Actions = []Action{Restart}
		}
	case last.Status == ledger.Failed:
		s.Condition, s.Tone, s.Title = Failed, Bad, "The last sync failed"
	case last.Status == ledger.Cancelled:
		s.Condition, s.Tone, s.Title = Cancelled, Warn, fmt.Sprintf("The last sync was cancelled at %d%%", int(last.Percent))
	default:
		return nil
	}
	return s
}

// ended begins a state that sums up a last sync which went through.
func (f Facts) ended(condition Condition, tone Tone, title string, actions ...Action) *State {
	last := f.LastSync
	s := &State{Condition: condition, Tone: tone, RunID: last.RunID, Title: title, Text: last.summary(), Actions: actions}
	if f.Undo.ID != 0 && condition != Undone {
		s.Text += " " + describeUndo(f.Undo) + "."
	}
	return s
}

// stale counts from when a scheduled sync could first call, unless the limits have put that off by more than a day.
func stale(f Facts) *State {
	ended := *f.LastSync.StoppedAt
	s := f.ended(Stale, Bad, "No sync for more than a day", Sync)
	s.Text = "The last one: " + s.Text
	deadline := ended.Add(staleAfter)
	if f.Schedule != nil {
		due := f.Schedule(ended)
		s.Title, s.Times = "The sync of {due_at} was missed", map[string]time.Time{"due_at": due}
		deadline = due.Add(min(f.Calling.Next(due).Sub(due)+lateAfter, staleAfter))
	}
	if !f.Now.After(deadline) {
		return nil
	}
	return s
}

// spentOnOutage also tells of another run's outage, while that keeps the sync from calling.
func spentOnOutage(f Facts) *State {
	for _, r := range f.standingRuns() {
		if r.Deferral == nil || !r.Deferral.Outage || r.RunID != f.LastSync.RunID && !f.Now.Before(r.Deferral.MayCallAt) {
			continue
		}
		title := "An outage of the supplier used up the day's calls"
		if r.Deferral.Limit == ledger.CallingHours {
			title = "An outage of the supplier outlasted the calling hours"
		}
		s := f.ended(SupplierDown, Warn, title, Sync)
		s.RunID, s.Text = r.RunID, fmt.Sprintf("Run %d deferred %s, which the next sync takes first.", r.RunID, plural(r.Deferred, "hotel"))
		return s
	}
	return nil
}

func warned(f Facts) *State {
	for _, r := range f.standingRuns() {
		name := "The last sync"
		if r.RunID != f.LastSync.RunID {
			if r.GuardFindings == 0 {
				continue
			}
			name = fmt.Sprint("Run ", r.RunID)
		}
		if len(r.FindingsText) == 0 {
			continue
		}
		s := f.ended(Warned, Warn, name+" finished with "+plural(len(r.FindingsText), "warning"), Inspect)
		s.RunID, s.Warnings = r.RunID, r.FindingsText
		if r.RunID != f.LastSync.RunID {
			s.Text = "The last sync: " + s.Text
		}
		if f.OpenFailures > 0 {
			s.Actions = append(s.Actions, Replay)
		}
		return s
	}
	return nil
}

func failuresOpen(f Facts) *State {
	switch f.OpenFailures {
	case 0:
		return nil
	case 1:
		return f.ended(FailuresOpen, Warn, "The last sync finished; 1 failure is open", Replay)
	}
	return f.ended(FailuresOpen, Warn, fmt.Sprintf("The last sync finished; %s are open", plural(f.OpenFailures, "failure")), Replay)
}

func unmended(f Facts) *State {
	last := f.LastSync
	left := last.Failed - f.Mended
	if 100*left <= tolerablePercent*last.Total {
		return nil
	}
	s := f.ended(Unmended, Warn, fmt.Sprintf("The last sync failed for %s of %s", count(last.Failed), plural(last.Total, "hotel")), Sync)
	s.Text = fmt.Sprintf("No failures are open, but %s closed without a replay, so their hotels may be out of date.", count(left))
	return s
}

func undoneInPart(f Facts) *State {
	if f.Undo.ID == 0 {
		return nil
	}
	s := f.ended(Undone, Warn, describeUndo(f.Undo), Sync)
	s.RunID, s.Text = f.Undo.Of, "The next sync writes whatever the supplier then says."
	return s
}

func deferred(f Facts) *State {
	if f.LastSync.Deferred == 0 {
		return nil
	}
	return f.ended(Deferred, Warn, "The last sync deferred "+plural(f.LastSync.Deferred, "hotel"), Sync)
}

func waiting(f Facts) *State {
	stop := f.Calling.StopAt(f.Now)
	if f.Schedule == nil || stop == nil || f.due().After(f.Now) {
		return nil
	}
	title := "The sync of {due_at} waits for the calling hours"
	if stop.Limit == ledger.DailyCalls {
		title = "The sync of {due_at} waits for the next day's calls"
	}
	s := f.ended(Waiting, Idle, title)
	s.Text, s.Times = "The last one: "+s.Text, map[string]time.Time{"due_at": f.due()}
	return s
}

func inStep(f Facts) *State {
	var remark string
	switch {
	case f.LastSync.Held > 0:
		remark = "finished; nothing is held any more"
	case f.LastSync.Failed > 0:
		remark = "finished; no failures are open"
	}
	return f.ended(InStep, Good, "The last sync "+cmp.Or(remark, "succeeded"))
}
