package outage

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sirupsen/logrus/hooks/test"
	"go.uber.org/goleak"

	"hotelsync/upstream/internal/attempt"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var errKey, errDown, errPanic = errors.New("key refused"), errors.New("down too long"), errors.New("panic")

// script answers each probe with its next outcome, and repeats the last.
type script struct {
	outcomes []attempt.Outcome
	halt     context.CancelCauseFunc
}

func (s *script) ProbeHotel(context.Context, string) []attempt.Result {
	outcome := s.outcomes[0] // panics for an empty script
	if len(s.outcomes) > 1 {
		s.outcomes = s.outcomes[1:]
	}
	return []attempt.Result{{Outcome: outcome, SentAt: time.Now()}}
}

func (*script) ProbeListing(context.Context, func([]string) bool) attempt.Result {
	return attempt.Result{Outcome: attempt.Succeeded}
}

func (s *script) KeyRefused(attempt.Result)  { s.halt(errKey) }
func (s *script) DownTooLong(attempt.Result) { s.halt(errDown) }
func (s *script) ProbePanicked(any)          { s.halt(errPanic) }

func TestWhereAFinalFailureLeads(t *testing.T) {
	const ok, failed, refused = attempt.Succeeded, attempt.Failed, attempt.Refused
	for name, want := range map[string]struct {
		probes    []attempt.Outcome
		startOver bool
		halt      error
	}{
		"another hotel works":       {probes: []attempt.Outcome{ok}},
		"no hotel proves anything":  {probes: []attempt.Outcome{attempt.Gone}},
		"one probed hotel broke":    {probes: []attempt.Outcome{failed, ok, failed}},
		"back while it is examined": {probes: []attempt.Outcome{failed, ok, ok}, startOver: true},
		"down, then up":             {probes: []attempt.Outcome{failed, failed, failed, ok}, startOver: true},
		"down for good":             {probes: []attempt.Outcome{failed}, halt: errDown},
		"key refused":               {probes: []attempt.Outcome{refused}, halt: errKey},
		"down, then key refused":    {probes: []attempt.Outcome{failed, failed, refused}, halt: errKey},
		"a probe panics":            {halt: errPanic},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, halt := context.WithCancelCause(t.Context())
				defer halt(nil)
				s, began := &script{want.probes, halt}, time.Now()
				log, _ := test.NewNullLogger()
				m := New(ctx, Config{
					Prober: s, Halter: s, Log: log, Patience: time.Hour,
					Healthy: func(context.Context) []string { return []string{"h2", "h3"} },
					Latency: func() time.Duration { return 0 },
					Clock:   func() time.Duration { return time.Since(began) },
				})
				watch := m.Watch([]string{"h1"})
				startOver, err := watch.Failed(t.Context(), attempt.Result{Outcome: failed}, true)
				if !errors.Is(err, want.halt) || err == nil && (startOver != want.startOver || m.Down()) {
					t.Errorf("got start over %v, down %v, error %v; want %+v", startOver, m.Down(), err, want)
				}
			})
		})
	}
}
