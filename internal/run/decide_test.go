package run

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/store"
)

func (d decision) String() string {
	var steps []string
	for _, c := range d.cancel {
		steps = append(steps, fmt.Sprint("cancel ", c.run.ID))
	}
	if d.pause != nil {
		steps = append(steps, fmt.Sprint("pause ", d.pause.ID))
	}
	switch {
	case d.join != nil:
		steps = append(steps, fmt.Sprint("join ", d.join.ID))
	case d.resume != nil:
		steps = append(steps, fmt.Sprint("resume ", d.resume.ID))
	case d.since.IsZero():
		steps = append(steps, "create")
	default:
		steps = append(steps, fmt.Sprint("create since ", d.since.Unix()))
	}
	return strings.Join(steps, ", ")
}

func TestWhatARequestLeadsTo(t *testing.T) {
	config := Config{Mode: store.PerTable, MaxRunAge: time.Hour}
	full, replay, targeted := Request{Kind: policy.Full}, Request{Kind: policy.Replay}, Request{Kind: policy.Targeted, IDs: []string{"a"}}
	lookback := Request{Kind: policy.Targeted, Since: time.Unix(200, 0), Lookback: time.Hour}
	undo, remove := Request{Kind: policy.Undo, UndoRun: 7}, Request{Kind: policy.Remove, IDs: []string{"a"}}
	type change func(*ledger.Run)
	old, overtaken := func(r *ledger.Run) { r.Age = 2 * time.Hour }, func(r *ledger.Run) { r.Overtaken = true }
	atomic := func(r *ledger.Run) { r.WriteMode = store.Atomic }
	released := func(r *ledger.Run) { r.FromEarlierRelease = true }
	runs := func(status ledger.Status, request Request, changes ...change) []ledger.Run {
		r := ledger.Run{ID: 1, Kind: request.Kind, Policy: request.Policy(), Status: status, Scope: request.scope(), WriteMode: store.PerTable, Since: new(time.Unix(100, 0))}
		for _, change := range changes {
			change(&r)
		}
		return []ledger.Run{r}
	}
	const attended, unattended = true, false
	for name, c := range map[string]struct {
		request    Request
		unfinished []ledger.Run
		attended   bool
		want       string
	}{
		"nothing is unfinished":          {full, nil, unattended, "create"},
		"a second sync":                  {full, runs(ledger.Running, full), unattended, "join 1"},
		"a sync beside an old, live one": {full, runs(ledger.Running, full, old), attended, "join 1"},
		"a sync after an old, dead one":  {full, runs(ledger.Running, full, old), unattended, "cancel 1, pause 1, create"},
		"a sync in another mode":         {full, runs(ledger.Running, full, atomic), attended, "cannot join run 1"},
		"an exclusive sync":              {Request{Kind: policy.Full, Exclusive: true}, runs(ledger.Running, full), attended, "run 1 (sync) is in the way"},
		"a sync beside a replay":         {full, runs(ledger.Running, replay), attended, "cancel 1, create"},
		"a sync beside an undo":          {full, runs(ledger.Running, undo), attended, "run 1 (undo) is in the way"},
		"a sync beside a removal":        {full, runs(ledger.Running, remove), attended, "run 1 (remove) is in the way"},
		"a sync beside a dead undo":      {full, runs(ledger.Running, undo), unattended, "pause 1, create"},
		"an earlier release's sync":      {full, runs(ledger.Running, full, released), unattended, "cancel 1, pause 1, create"},
		"a replay beside a sync":         {replay, runs(ledger.Running, full), attended, "run 1 (sync) is in the way"},
		"a replay beside a dead sync":    {replay, runs(ledger.Running, full), unattended, "pause 1, create"},
		"the dead run's own command":     {targeted, runs(ledger.Running, targeted), unattended, "pause 1, resume 1"},
		"a paused sync":                  {full, runs(ledger.Paused, full, overtaken), unattended, "resume 1"},
		"a paused sync of another mode":  {full, runs(ledger.Paused, full, atomic), unattended, "cancel 1, create"},
		"another's paused run":           {replay, runs(ledger.Paused, full), unattended, "create"},
		"another's old paused run":       {replay, runs(ledger.Paused, full, old), unattended, "cancel 1, create"},
		"an overtaken replay":            {replay, runs(ledger.Paused, replay, overtaken), unattended, "cancel 1, create"},
		"an overtaken verify":            {Request{Kind: policy.Verify}, runs(ledger.Paused, Request{Kind: policy.Verify}, overtaken), unattended, "cancel 1, create"},
		"a window that has moved on":     {lookback, runs(ledger.Paused, lookback), unattended, "cancel 1, create since 100"},
	} {
		d, err := decide(config, c.request, c.unfinished, c.attended)
		if got := d.String(); (err == nil && got != c.want) || (err != nil && !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestAPausedRunIsFoundByWhatWasAskedAndNotByHow(t *testing.T) {
	noon := time.Unix(1700000000, 0)
	groups := [][]Request{
		{{Kind: policy.Full}, {Kind: policy.Full, IDs: []string{}, All: true, AllowRemovals: true, AllowChanges: true, Exclusive: true}},
		{{Kind: policy.Full, File: "/hotels.jsonl"}},
		{{Kind: policy.Targeted, IDs: []string{"a", "b"}}},
		{{Kind: policy.Targeted, IDs: []string{"a b"}}},
		{{Kind: policy.Targeted, Since: noon.UTC()}, {Kind: policy.Targeted, Since: noon.In(time.FixedZone("east", 3600))}},
		{{Kind: policy.Targeted, Since: noon, Lookback: time.Hour}, {Kind: policy.Targeted, Since: noon.Add(time.Minute), Lookback: time.Hour}},
		{{Kind: policy.Verify}},
		{{Kind: policy.Verify, Repair: true}},
		{{Kind: policy.Verify, Sample: 5}},
		{{Kind: policy.Replay}, {Kind: policy.Replay, automatic: true}},
		{{Kind: policy.Replay, Entries: compensation.Filter{Stage: compensation.Write}}},
		{{Kind: policy.Undo, UndoRun: 1}},
		{{Kind: policy.Undo, UndoRun: 2}},
	}
	for i, group := range groups {
		for _, request := range group {
			for j, other := range groups {
				if same := request.scope() == other[0].scope(); same != (i == j) {
					t.Errorf("%+v and %+v share a scope: %t", request, other[0], same)
				}
			}
		}
	}
}
