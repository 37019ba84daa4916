package report

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"hotelsync/internal/ledger"
)

func count(n int) string { return message.NewPrinter(language.English).Sprintf("%d", n) }

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

func clock(t time.Time, zone *time.Location) string { return t.In(zone).Format("2006-01-02 15:04 MST") }

// Name is the run's kind, but for a verify run that repairs.
func (r Run) Name() string {
	if r.Verify != nil && r.Verify.Repair {
		return "repair"
	}
	return string(r.Kind)
}

// outcome is the status, unless that would mislead.
func (r Run) outcome() string {
	v := r.Verify
	switch {
	case r.IsUndone():
		return "undone"
	case r.Status == ledger.Partial && v != nil && !v.Repair && v.Missing+v.Extra+v.Different > 0:
		return "differences"
	case r.Status == ledger.Succeeded && r.Deferred > 0:
		return "deferred"
	}
	return string(r.Status)
}

// Undoing is a sentence without its full stop, or empty for a run that stands.
func (r Run) Undoing() string {
	if r.UndoneBy == 0 {
		return ""
	}
	return describeUndo(ledger.Undo{ID: r.UndoneBy, Of: r.RunID, Whole: !r.UndoneInPart})
}

// whyDeferred names the limit that stopped the run's calls. Runs of earlier releases did not note it.
func (r Run) whyDeferred() string {
	switch d := r.Deferral; {
	case r.Deferred == 0:
		return ""
	case d == nil:
		return "calls or hours ran out"
	case d.Limit == ledger.DailyCalls && d.Outage:
		return "an outage of the supplier used up the day's calls"
	case d.Limit == ledger.DailyCalls:
		return "the day's calls (HOTELSYNC_DAILY_CALLS) ran out"
	case d.Outage:
		return "an outage of the supplier outlasted the calling hours"
	}
	return "the calling hours (HOTELSYNC_HOURS) ended"
}

// summary says what a full sync that went through has done.
func (r Run) summary() string {
	var parts []string
	add := func(hotels int, what string) {
		if hotels > 0 {
			parts = append(parts, count(hotels)+" "+what)
		}
	}
	add(r.Written, "written")
	add(r.Unchanged, "unchanged")
	add(r.Failed, "failed")
	add(r.Removed, "removed")
	add(r.Held, "held")
	add(r.Deferred, "deferred, as "+r.DeferredBecause)
	if len(parts) == 0 {
		return "It had nothing to do."
	}
	took := time.Duration(math.Ceil(r.WorkingSeconds)) * time.Second
	return fmt.Sprintf("%s in %s: %s.", plural(r.Total, "hotel"), took, strings.Join(parts, ", "))
}
