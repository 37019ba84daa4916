package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
)

func (p printer) printRun(r report.Run, findings []ledger.Finding) error {
	if p.json {
		return printJSON(p, struct {
			report.Run
			Findings []ledger.Finding `json:"findings,omitzero"`
		}{r, findings})
	}
	p.printf("Run %d (%s): %s after %s\n", r.RunID, r.Name(), describeStatus(r), span(r.Seconds))
	var rows [][]string
	add := func(label, text string) {
		if text != "" {
			rows = append(rows, []string{"", label, text})
		}
	}
	if r.StoppedBy == cause.ChangeGuard && r.Status == ledger.Paused && len(r.OpenFindings) > 0 {
		add("Why", "it paused at a finding, to save calls") // the message repeats the findings
	} else {
		add("Why", r.Message)
	}
	add("Undone", r.Undoing())
	add("Hotels", describeHotels(r))
	add("Fetched", describeReasons(r))
	if r.Dropped > 0 {
		add("Dropped", count(r.Dropped)+" unreadable values or incomplete rows (hotelsync preview ID shows a hotel's)")
	}
	for _, d := range r.DroppedColumns {
		if !d.Warned {
			add("", d.Text()+"; "+d.Advice)
		}
	}
	if r.Requests > 0 {
		add("Requests", count(r.Requests))
		add("Time", describeTime(r))
	}
	for _, finding := range r.FindingsText[:len(r.OpenFindings)] {
		add("Held", finding)
	}
	for _, warning := range otherWarnings(r) {
		add("Warning", warning)
	}
	if len(r.OpenFindings) > 0 {
		add("Choices", heldAdvice)
	}
	add("Next", nextStep(r))
	p.printTable(rows)
	p.printTableTotals(r)
	p.printColumnCounts(r.Columns)
	p.printFindings(findings)
	return nil
}

// otherWarnings leaves out the open findings, which come first.
func otherWarnings(r report.Run) []string { return r.Warnings[len(r.OpenFindings):] }

func describeStatus(r report.Run) string {
	if r.Status == ledger.Running && len(r.Workers) == 0 {
		return "unfinished, with no process at work"
	}
	return string(r.Status)
}

func describeHotels(r report.Run) string {
	text := count(r.Listed) + " listed"
	passBrokenOff := r.Listed == 0 && r.Settled < r.Total // its total is only an estimate
	if passBrokenOff {
		text = count(r.Settled) + " read"
	} else if r.Reasons != nil {
		text += " and " + count(r.Total) + " due"
	} else if r.Total > r.Listed {
		text += " and " + count(r.Total-r.Listed) + " known but not listed"
	}
	if v := r.Verify; v != nil {
		text += fmt.Sprintf(": %s equal, %s missing, %s extra, %s different, %s unreachable, %s on neither side",
			count(r.Unchanged), count(v.Missing), count(v.Extra), count(v.Different), count(v.Unreachable), count(v.NotFound))
		if v.Repair {
			text += fmt.Sprintf("; %s rewritten, %s removed", count(r.Written), count(r.Removed))
		}
	} else {
		text += fmt.Sprintf(": %s written, %s unchanged, %s failed, %s removed", count(r.Written), count(r.Unchanged), count(r.Failed), count(r.Removed))
		if r.Gone > r.Removed {
			text += ", " + count(r.Gone-r.Removed) + " gone with nothing removed"
		}
	}
	if r.Held > 0 {
		text += ", " + count(r.Held) + " held"
	}
	if r.Waiting > r.Held { // a paused run's held hotels wait too
		text += ", " + count(r.Waiting-r.Held) + " waiting for the run's end"
	}
	if r.PartlyWritten > 0 {
		text += "; " + count(r.PartlyWritten) + " of the failed were partly written"
	}
	if r.Deferred > 0 {
		text += ", " + count(r.Deferred) + " deferred, as " + r.DeferredBecause
	}
	if left := r.Total - r.Settled - r.Deferred; left > 0 && !passBrokenOff {
		text += ", " + count(left) + " not reached"
	}
	return text
}

func describeReasons(r report.Run) string {
	why := r.Reasons
	if why == nil {
		return ""
	}
	text := fmt.Sprintf("%s reported as changed, %s new, %s missing from the listing, %s with open failures",
		count(why.Reported), count(why.New), count(why.Unlisted), count(why.Failed))
	if why.LeftOver > 0 {
		text += ", " + count(why.LeftOver) + " left over"
	}
	return text + fmt.Sprintf(", %s by rotation, of which %s had changed without being reported", count(why.Rotated), count(why.Unreported))
}

var advice = map[ledger.Bottleneck]string{
	ledger.Quota:    "a higher quota and HOTELSYNC_RATE would shorten the run",
	ledger.Supplier: "replies set the pace, not the quota",
	ledger.Database: "a faster database would shorten the run",
}

func describeTime(r report.Run) string {
	spent := r.TimeSpent
	seconds := spent.Quota + spent.Supplier + spent.Database
	if seconds < 2 { // too few samples to say anything
		return ""
	}
	text := fmt.Sprintf("quota %.0f%%, supplier %.0f%%, database %.0f%%", 100*spent.Quota/seconds, 100*spent.Supplier/seconds, 100*spent.Database/seconds)
	if r.Cause == cause.SupplierDown || r.Deferral != nil && r.Deferral.Outage { // the pace was not what held it back
		return text
	}
	return strings.TrimSuffix(text+": "+advice[r.Bottleneck], ": ")
}

func nextStep(r report.Run) string {
	switch {
	case r.Status == ledger.Paused, r.Status == ledger.Running && len(r.Workers) == 0:
		return "the command that started it carries on from here; hotelsync cancel ends it"
	case r.Deferral != nil && r.Deferral.MayCallAt.After(time.Now()) && r.Failed == 0:
		return "calling goes on at " + clock(r.Deferral.MayCallAt)
	case r.Status != ledger.Partial, r.IsUndone(), r.Held > 0 && r.Failed == 0:
		return ""
	case r.Kind == policy.Undo:
		return "hotelsync failures --by-cause says why; mend that and run the same undo again, as a replay would sync the hotels"
	case r.Kind == policy.AfterWrite:
		return "hotelsync failures says why; mend that and run after-write again"
	case r.Kind == policy.Remove:
		return "hotelsync failures --by-cause says why; mend that and run remove again, as a replay would sync the hotels"
	case r.Verify != nil && !r.Verify.Repair && r.Verify.Missing+r.Verify.Extra+r.Verify.Different == 0:
		return "nothing differs among the hotels that were reached; verify the others again later"
	case r.Verify != nil && !r.Verify.Repair && r.GuardFindings > 0:
		return "" // a repair would write what the warnings doubt
	case r.Verify != nil && !r.Verify.Repair:
		return "the same command with --repair mends what it finds; --sample draws other hotels each time, so give the ids in its place"
	case len(r.Warnings) > r.GuardFindings:
		return "the warnings and hotelsync failures --by-cause say why; hotelsync replay tries the open failures again"
	}
	return "hotelsync failures --by-cause says why; hotelsync replay tries again"
}

func (p printer) printTableTotals(r report.Run) {
	if len(r.Tables) == 0 {
		return
	}
	rows := [][]string{{"", "TABLE", "ROWS DELETED", "ROWS WRITTEN"}}
	for _, name := range tablesToShow(r.Tables) {
		totals := r.Tables[name]
		rows = append(rows, []string{"", name, fmt.Sprintf("%12s", count(totals.Deleted)), fmt.Sprintf("%12s", count(totals.Written))})
	}
	p.printf("\n")
	p.printTable(rows)
}

func (p printer) printColumnCounts(columns map[string]report.ColumnCount) {
	if len(columns) == 0 {
		return
	}
	rows := [][]string{{"", "COLUMN", "HOTELS CHANGED", "EMPTIED"}}
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		rows = append(rows, []string{"", name, fmt.Sprintf("%14s", count(columns[name].Changed)), fmt.Sprintf("%7s", count(columns[name].Emptied))})
	}
	p.printf("\n")
	p.printTable(rows)
}

// tablesToShow gives all of the nine if the run wrote any of them, and then the others that it wrote.
func tablesToShow(written map[string]report.TableTotals) []string {
	nine := model.Standard()
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(written)), func(name string) bool { return nine.Table(name) != nil })
	if len(others) == len(written) {
		return others
	}
	return append(nine.Names(nine.All()), others...)
}
