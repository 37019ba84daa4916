package webhook

import (
	"testing"

	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func TestText(t *testing.T) {
	t.Parallel()
	stopped := func(r report.Run) run.Event { return run.Event{Type: run.RunStopped, Run: r} }
	for want, event := range map[string]run.Event{
		"run 7 (sync) succeeded in 1h7m0s: 2 written, 98 unchanged, 0 failed, 1 removed": stopped(
			report.Run{RunID: 7, Kind: policy.Full, Status: ledger.Succeeded, Seconds: 4020.2, Written: 2, Unchanged: 98, Removed: 1}),
		"run 7 (verify) ended in 0s with hotels out of step: 9 checked, 1 missing, 2 extra, 3 different, 0 unreachable": stopped(
			report.Run{RunID: 7, Kind: policy.Verify, Status: ledger.Partial, Settled: 9, Verify: &report.Verification{Missing: 1, Extra: 2, Different: 3}}),
		"run 7 (sync) paused at 99%: it said &lt;!channel&gt; &amp; &lt;http://a.example|more&gt;": stopped(
			report.Run{RunID: 7, Kind: policy.Full, Status: ledger.Paused, Percent: 99.9, Message: "it said <!channel> & <http://a.example|more>"}),
		"run 7 (sync) ended in 0s with hotels out of step: 2 written, 0 unchanged, 0 failed, 0 removed, 80 held\nWarning: finding 1: &lt;b&gt;": stopped(
			report.Run{RunID: 7, Kind: policy.Full, Status: ledger.Partial, Written: 2, Held: 80, Warnings: []string{"finding 1: <b>"}}),
		"run 5 (undo) succeeded in 0s: 0 written, 0 unchanged, 0 failed, 0 removed\nThe data: Run 4 was undone by run 5\nSo it is.": {
			Type: run.RunStopped, Run: report.Run{RunID: 5, Kind: policy.Undo, Status: ledger.Succeeded},
			State: &report.State{Condition: report.Undone, Title: "Run 4 was undone by run 5", Text: "So it is."}},
		"partition 3 of run 7 (sync) failed for good: &lt;@U1&gt;": {
			Type: run.PartitionFailed, Run: report.Run{RunID: 7, Kind: policy.Full}, Partition: 3, Reason: "<@U1>"},
		"a process stopped working on run 7: the database is away": {
			Type: run.RunInterrupted, Run: report.Run{RunID: 7, Status: ledger.Running}, Reason: "the database is away"},
	} {
		if got := newMessage("eu", event).Text; got != "hotelsync (eu): "+want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
