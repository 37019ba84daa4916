package report

import (
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/cause"
	"hotelsync/internal/held"
)

func TestAdviceFollowsTheCauseAndNotTheWords(t *testing.T) {
	r := Run{
		Message: "the key was refused", Cause: cause.KeyRefused,
		Notices: []cause.Notice{{Cause: cause.Unlisted, Text: "3 are unlisted"}, {Text: "the supplier said: the key was refused"}},
	}
	r.word()
	if r.Reason != "the key was refused" || r.Message != "the key was refused, then run the same command again" {
		t.Errorf("the reason is %q and the message %q", r.Reason, r.Message)
	}
	if want := []string{"3 are unlisted; if they have left, use hotelsync remove", r.Notices[1].Text}; !slices.Equal(r.Warnings, want) {
		t.Errorf("the warnings are %q, want %q", r.Warnings, want)
	}
	if want := []string{"3 are unlisted", r.Notices[1].Text}; !slices.Equal(r.FindingsText, want) {
		t.Errorf("without advice they are %q, want %q", r.FindingsText, want)
	}
}

func TestEachColumnThatATriggerOverruledIsWarnedOf(t *testing.T) {
	r := Run{Overruled: map[string]int{"hotels.phone": 1, "hotels.name": 3}}
	r.word()
	if len(r.Warnings) != 2 || !strings.Contains(r.Warnings[0], "hotels.name for 3 of") || !strings.Contains(r.Warnings[1], "hotels.phone for 1 of") {
		t.Errorf("the warnings are %q", r.Warnings)
	}
}

func TestAPausedRunTellsOnlyOfFindingsThatAreOpen(t *testing.T) {
	for want, open := range map[string][]held.Finding{
		"the change guard stopped it. finding 2: new":                     {{ID: 2, Text: "new", Runs: []int64{7}}},
		"the change guard stopped it, for findings that have since ended": nil,
	} {
		r := Run{RunID: 7, Cause: cause.ChangeGuard, Message: "the change guard stopped it. old. new"}
		r.addFindings(open)
		r.word()
		if r.Reason != want || !strings.HasPrefix(r.Message, want) {
			t.Errorf("the reason is %q and the message %q, want %q", r.Reason, r.Message, want)
		}
	}
}
