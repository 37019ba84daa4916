// Package outage tells a supplier's outage from a broken hotel, by asking for
// other hotels. It sends nothing itself: it is handed a Prober.
//
// A Monitor is in one of four states:
//
//	state      requests                   next state
//	up         flow                       examining, after a streak of failures, or
//	                                      when a failure would be final and no
//	                                      other hotel has been served since
//	examining  flow, but no failure       up, if a probe works or nothing speaks against
//	           becomes final              the supplier; else down, or halted for a refused key
//	down       wait, while one hotel at   up, when a probe works; halted, at the end of
//	           a time is probed           the patience or after three refusals in a row
//	halted     get the reason             none
//
// A request that an outage overlaps starts over with all its retries. That holds
// too for an outage that ended before a probe saw it, which shows when a hotel
// that failed in a streak, or as a probe, answers.
//
// Calls go one way: from a request's Watch to the Monitor, to a survey, to the Prober.
package outage

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/upstream/internal/attempt"
)

// Prober makes single attempts, which must not wait for the Monitor.
type Prober interface {
	// ProbeHotel makes a hotel's calls in order, up to the first that goes wrong.
	ProbeHotel(ctx context.Context, id string) []attempt.Result
	// ProbeListing reads pages until more returns false. Its result is the first page's.
	ProbeListing(ctx context.Context, more func(ids []string) bool) attempt.Result
}

// Halter is told why a Monitor gives up. Each method must cancel the Monitor's context.
type Halter interface {
	KeyRefused(attempt.Result)
	DownTooLong(attempt.Result)
	ProbePanicked(cause any)
}

// Config is what a Monitor needs. Only Healthy may be nil.
type Config struct {
	Prober    Prober
	Healthy   func(context.Context) []string // a few hotels that earlier runs fetched well
	Latency   func() time.Duration           // of a usual good reply, 0 if unknown
	Clock     func() time.Duration           // on which the patience is measured
	Patience  time.Duration
	ProbeWait time.Duration // the shortest wait between probes while the supplier is down
	Log       logrus.FieldLogger
	Halter    Halter
}

// Monitor holds the state of one supplier. It is safe for concurrent use.
type Monitor struct {
	config   Config
	ctx      context.Context
	evidence evidence
	down     atomic.Bool
	downAt   atomic.Int64 // on the Clock, when the latest outage began
	outages  atomic.Int64 // how many have ended

	mu      sync.Mutex
	current *inquiry // nil while the supplier is up
}

// inquiry is one stay in the state examining, and in the state down if that follows.
type inquiry struct {
	trigger attempt.Result
	began   time.Time
	works   bool // a probe worked, and no outage was seen; set before done is closed
	done    chan struct{}
}

// New returns a Monitor in the state up. It is halted once ctx is cancelled,
// and then its waits return the cause.
func New(ctx context.Context, config Config) *Monitor {
	return &Monitor{config: config, ctx: ctx, evidence: evidence{calls: map[attempt.Call]callHealth{}, suspects: map[string]time.Time{}}}
}

// NoteHealthy offers a hotel that was just fetched whole, for later probes.
func (m *Monitor) NoteHealthy(id string) { m.evidence.noteHealthy(id) }

// NoteListed offers a page of listed hotels, for later probes.
func (m *Monitor) NoteListed(ids []string) { m.evidence.noteListed(ids) }

// Down reports whether the supplier was found down and has not come back.
func (m *Monitor) Down() bool { return m.down.Load() }

// DownFor returns how much of the patience the present outage has used, and 0 if there is none.
func (m *Monitor) DownFor() time.Duration {
	if !m.Down() {
		return 0
	}
	return m.config.Clock() - time.Duration(m.downAt.Load())
}

// Wait returns once the Monitor is up or halted, with no probe under way.
func (m *Monitor) Wait(ctx context.Context) error {
	m.mu.Lock()
	i := m.current
	m.mu.Unlock()
	if i == nil {
		return context.Cause(m.ctx)
	}
	return m.await(ctx, i)
}

func (m *Monitor) await(ctx context.Context, i *inquiry) error {
	select {
	case <-i.done:
		return context.Cause(m.ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// inquire returns the inquiry that is under way, or else starts one.
func (m *Monitor) inquire(trigger attempt.Result, ofListing bool) *inquiry {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current != nil {
		return m.current
	}
	i := &inquiry{trigger: trigger, began: time.Now(), done: make(chan struct{})}
	if m.ctx.Err() != nil {
		close(i.done)
		return i
	}
	m.current = i
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				m.config.Halter.ProbePanicked(cause)
			}
			m.mu.Lock()
			defer m.mu.Unlock()
			m.current = nil
			close(i.done)
		}()
		i.works = m.investigate(newSurvey(m.config, &m.evidence, trigger, ofListing))
	}()
	return i
}

// investigate makes every transition from examining and from down.
func (m *Monitor) investigate(s *survey) (supplierWorks bool) {
	began := time.Now()
	found := s.examine(m.ctx)
	if found == works && !s.failedProbeNowWorks(m.ctx) {
		return true
	}
	if found == down && m.ctx.Err() == nil {
		m.downAt.Store(int64(s.began))
		m.down.Store(true)
		m.config.Log.WithFields(logrus.Fields{"cause": s.trigger.Call.Label + ": " + s.trigger.Describe(), "patience": m.config.Patience.String()}).
			Warn("the supplier is down; pausing until it is back")
		found = s.awaitRecovery(m.ctx)
		if found == works {
			m.config.Log.WithField("lasted", time.Since(began).Round(time.Millisecond).String()).Info("the supplier is back; carrying on")
		}
	}
	switch found {
	case works: // after an outage
		m.outages.Add(1)
		m.down.Store(false)
	case keyRefused:
		m.config.Halter.KeyRefused(s.refusal)
	case down:
		m.config.Halter.DownTooLong(s.trigger)
	}
	return false
}
