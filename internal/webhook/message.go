package webhook

import (
	"fmt"
	"strings"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

// message is the body of a delivery. Slack shows Text and ignores the rest.
type message struct {
	Text      string        `json:"text"`
	Event     run.EventType `json:"event"`
	Schema    string        `json:"schema"`
	Run       report.Run    `json:"run"`
	State     *report.State `json:"state,omitempty"`
	Partition int           `json:"partition,omitempty"`
	Reason    string        `json:"reason,omitempty"`
}

// Unescaped, a supplier's "<!channel>" would call everyone in the channel.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

const maxWarningsInText = 5

func newMessage(schema string, event run.Event) message {
	text, r := fmt.Sprintf("hotelsync (%s): %s", schema, describe(event)), event.Run
	if r.Status == ledger.Succeeded || r.Status == ledger.Partial {
		for _, warning := range r.Warnings[:min(len(r.Warnings), maxWarningsInText)] {
			text += "\nWarning: " + warning
		}
	}
	if s := event.State; s != nil && s.Condition != report.InStep {
		text += fmt.Sprintf("\nThe data: %s\n%s", s.Title, s.Text)
	}
	return message{
		Text:  slackEscaper.Replace(text),
		Event: event.Type, Schema: schema, Run: event.Run, State: event.State, Partition: event.Partition, Reason: event.Reason,
	}
}

func describe(event run.Event) string {
	r := event.Run
	name := fmt.Sprintf("run %d", r.RunID)
	if r.Kind != "" { // unknown while the database is away
		name += fmt.Sprintf(" (%s)", r.Name())
	}
	took := time.Duration(r.Seconds * float64(time.Second)).Round(time.Second)
	switch {
	case event.Type == run.PartitionFailed:
		return fmt.Sprintf("partition %d of %s failed for good: %s", event.Partition, name, event.Reason)
	case event.Type == run.RunInterrupted:
		return fmt.Sprintf("a process stopped working on %s: %s", name, event.Reason)
	case r.Status == ledger.Succeeded:
		return fmt.Sprintf("%s succeeded in %s: %s", name, took, counts(r))
	case r.Status == ledger.Partial:
		return fmt.Sprintf("%s ended in %s with hotels out of step: %s", name, took, counts(r))
	case r.Status == ledger.Running: // resumed already, or its state could not be read
		return name + " stopped; hotelsync status says how"
	default:
		return fmt.Sprintf("%s %s at %d%%: %s", name, r.Status, int(r.Percent), r.Message)
	}
}

func counts(r report.Run) string {
	text := fmt.Sprintf("%d written, %d unchanged, %d failed, %d removed", r.Written, r.Unchanged, r.Failed, r.Removed)
	if v := r.Verify; v != nil {
		text = fmt.Sprintf("%d checked, %d missing, %d extra, %d different, %d unreachable", r.Settled, v.Missing, v.Extra, v.Different, v.Unreachable)
	}
	if r.Held > 0 {
		text += fmt.Sprintf(", %d held", r.Held)
	}
	if r.Deferred > 0 {
		text += fmt.Sprintf(", %d deferred, as %s", r.Deferred, r.DeferredBecause)
	}
	return text
}
