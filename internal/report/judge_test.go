package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/held"
	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
)

// at counts hours from the midnight that begins 10 March.
func at(hour float64) time.Time {
	return time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC).Add(time.Duration(hour * float64(time.Hour)))
}

func nightlyAtTwo(after time.Time) time.Time {
	return after.Add(-2 * time.Hour).Truncate(24 * time.Hour).Add(26 * time.Hour)
}

// goodNight is noon after run 4, a sync that went well.
func goodNight() Facts {
	sync := &Run{RunID: 4, Status: ledger.Succeeded, StartedAt: at(4), StoppedAt: new(at(5)), WorkingSeconds: 60, Total: 1000, Written: 1000, Percent: 100}
	return Facts{Now: at(12), LastSync: sync, LastSuccess: sync, Calling: ledger.Calling{Zone: time.UTC}}
}

func useUpCalls(f *Facts, days ...string) {
	f.Calling.DailyCalls, f.Calling.Used = 100, map[string]int{}
	for _, day := range days {
		f.Calling.Used[day] = 100
	}
}

func callFromFour(f *Facts, now float64) {
	f.Now, f.Schedule, f.Calling.Hours = at(now), nightlyAtTwo, hours.Hours{From: 4 * 60, Until: 6 * 60}
}

func TestJudge(t *testing.T) {
	finding := []held.Finding{{Sign: "same", Text: "all are named TEST"}}
	outage := &ledger.Stop{Limit: ledger.DailyCalls, Outage: true, MayCallAt: at(24)}
	for name, c := range map[string]struct {
		change  func(*Facts)
		want    Condition
		tone    Tone
		says    string
		actions []Action
	}{
		"a good night": {func(*Facts) {}, InStep, Good, "1,000 hotels in 1m0s: 1,000 written.", nil},
		"no sync":      {func(f *Facts) { f.LastSync, f.LastSuccess = nil, nil }, NeverSynced, Idle, "No full sync", []Action{Sync}},
		"running":      {func(f *Facts) { f.LastSync.Status, f.LastSync.Attended = ledger.Running, true }, Syncing, Busy, "began at 2026-03-10 04:00", nil},
		"no worker":    {func(f *Facts) { f.LastSync.Status = ledger.Running }, Unattended, Warn, "for a worker", []Action{Sync}},
		"paused":       {func(f *Facts) { f.LastSync.Status, f.LastSync.Reason = ledger.Paused, "no key" }, Paused, Bad, "No key.", []Action{Resume}},
		"paused long":  {func(f *Facts) { f.LastSync.Status, f.LastSync.ResumeRefusal = ledger.Paused, "old" }, Paused, Bad, "paused", []Action{Restart}},
		"failed":       {func(f *Facts) { f.LastSync.Status = ledger.Failed }, Failed, Bad, "failed", []Action{Sync}},
		"cancelled":    {func(f *Facts) { f.LastSync.Status = ledger.Cancelled }, Cancelled, Warn, "cancelled", []Action{Sync}},
		"down": {
			func(f *Facts) { f.Current = []Run{{RunID: 5, Status: ledger.Running, Outage: &Outage{at(11), at(13)}}} },
			SupplierDown, Warn, "Run 5 waits until 2026-03-10 13:00", nil,
		},
		"held": {func(f *Facts) { f.Findings, f.HeldHotels = finding, 40 }, Held, Bad, "40 hotels stay live", []Action{Accept, Sync}},
		"held, and paused for it": {
			func(f *Facts) {
				f.Findings, f.Current = finding, []Run{{RunID: 5, Status: ledger.Paused, Cause: cause.ChangeGuard, OpenFindings: []int64{1}}}
			},
			Held, Bad, "paused run 5", []Action{GoAhead, Cancel},
		},
		"held, and undone": {func(f *Facts) { f.Findings, f.LastSync.UndoneBy = finding, 5 }, Held, Bad, "Run 4 was undone by run 5", []Action{Accept, Sync}},
		"accepted":         {func(f *Facts) { f.LastSync.Held = 40 }, InStep, Good, "nothing is held any more", nil},
		"undone":           {func(f *Facts) { f.LastSync.UndoneBy, f.LastSuccess = 5, nil }, Undone, Warn, "Run 4 was undone by run 5", []Action{Sync}},
		"undone in part":   {func(f *Facts) { f.Undo = ledger.Undo{ID: 5, Of: 4} }, Undone, Warn, "undone in part by run 5", []Action{Sync}},
		"undone in part, beside failures": {
			func(f *Facts) { f.Undo, f.OpenFailures = ledger.Undo{ID: 5, Of: 4}, 2 }, FailuresOpen, Warn, "undone in part by run 5", []Action{Replay},
		},
		"warnings": {func(f *Facts) { f.LastSync.FindingsText, f.OpenFailures = []string{"odd"}, 1 }, Warned, Warn, "1 warning", []Action{Inspect, Replay}},
		"a later run's findings": {
			func(f *Facts) { f.Current = []Run{{RunID: 5, GuardFindings: 1, FindingsText: []string{"odd"}}} }, Warned, Warn, "Run 5 finished with", []Action{Inspect},
		},
		"dismissed failures": {func(f *Facts) { f.LastSync.Failed, f.Mended = 20, 9 }, Unmended, Warn, "11 closed without", []Action{Sync}},
		"mended failures":    {func(f *Facts) { f.LastSync.Failed, f.Mended = 20, 10 }, InStep, Good, "no failures are open", nil},
		"deferred": {
			func(f *Facts) { f.LastSync.Deferred = 7; useUpCalls(f, "2026-03-10") },
			Deferred, Warn, "100 calls (HOTELSYNC_DAILY_CALLS) are used up. Calling goes on at 2026-03-11 00:00", []Action{Sync},
		},
		"an outage took the calls": {
			func(f *Facts) { f.LastSync.Deferral, f.OpenFailures = outage, 3 }, SupplierDown, Warn, "outage of the supplier used up", []Action{Sync},
		},
		"a replay's outage": {func(f *Facts) { f.Current = []Run{{RunID: 5, Deferral: outage}} }, SupplierDown, Warn, "Run 5", []Action{Sync}},
		"that, a day later": {func(f *Facts) { f.Current, f.Now = []Run{{RunID: 5, Deferral: outage}}, at(25) }, InStep, Good, "succeeded", nil},
		"old":               {func(f *Facts) { f.Now = at(31.1) }, Stale, Bad, "more than a day", []Action{Sync}},
		"missed":            {func(f *Facts) { f.Now, f.Schedule = at(26.1), nightlyAtTwo }, Stale, Bad, "2026-03-11 02:00 UTC was missed", []Action{Sync}},
		"outside the hours": {func(f *Facts) { callFromFour(f, 12) }, InStep, Good, "Calling goes on at 2026-03-11 04:00", nil},
		"waits for hours":   {func(f *Facts) { callFromFour(f, 27) }, Waiting, Idle, "waits for the calling hours", nil},
		"missed its hours":  {func(f *Facts) { callFromFour(f, 31) }, Stale, Bad, "was missed", []Action{Sync}},
		"waits for calls":   {func(f *Facts) { callFromFour(f, 29); useUpCalls(f, "2026-03-11") }, Waiting, Idle, "goes on at 2026-03-12 04:00", nil},
		"never gets a call": {func(f *Facts) { callFromFour(f, 53); useUpCalls(f, "2026-03-11", "2026-03-12") }, Stale, Bad, "was missed", []Action{Sync}},
	} {
		facts := goodNight()
		c.change(&facts)
		got := Judge(facts).Worded(time.UTC)
		if got.Condition != c.want || got.Tone != c.tone || !strings.Contains(got.Title+" "+got.Text, c.says) || !slices.Equal(got.Actions, c.actions) {
			t.Errorf("%s: got %+v, want %s, %s, %q and %v", name, got, c.want, c.tone, c.says, c.actions)
		}
	}
}

func TestTheNextSyncAllowsForHoursAndCalls(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Facts)
		want   time.Time
	}{
		"no limit":               {func(f *Facts) { f.Schedule = nightlyAtTwo }, at(26)},
		"due before the hours":   {func(f *Facts) { callFromFour(f, 12) }, at(28)},
		"waiting for them":       {func(f *Facts) { callFromFour(f, 27); f.Followed = new(at(4)) }, at(28)},
		"started for this night": {func(f *Facts) { callFromFour(f, 29); f.Followed = new(at(28)) }, at(52)},
		"waiting for calls":      {func(f *Facts) { f.Now, f.Schedule = at(27), nightlyAtTwo; useUpCalls(f, "2026-03-11") }, at(48)},
	} {
		facts := goodNight()
		c.change(&facts)
		if got := Judge(facts).NextSyncAt; !got.Equal(c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAnUndoBringsBackTheWarningsOfTheSyncBefore(t *testing.T) {
	facts := goodNight()
	facts.LastSync.UndoneBy, facts.LastSuccess = 5, &Run{RunID: 3, StoppedAt: new(at(-20)), GuardFindings: 1, FindingsText: []string{"odd"}}
	if got := Judge(facts); got.Findings != 1 || len(got.Warnings) != 1 || !got.SyncedAt.Equal(at(-20)) {
		t.Errorf("got %+v", got)
	}
}
