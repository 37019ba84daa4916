package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/report"
)

const (
	lookForRunsEvery = 2 * time.Second
	longestMatchWait = 5 * time.Minute
)

// matchService keeps the catalogue up to date for serve. It learns of runs from the
// database, so it sees those of other processes too, and no run waits for it.
type matchService struct {
	open     func(context.Context) (*catalogue.Catalogue, error)
	services []*service
	log      logrus.FieldLogger
	// matched has, for each supplier, when the latest run stopped that is in the catalogue. It is nil before the first match.
	matched map[string]time.Time

	mu      sync.Mutex
	ready   *catalogue.Catalogue
	whyNone error
}

func newMatchService(a *app, services []*service) *matchService {
	return &matchService{open: a.openCatalogue, services: services, log: a.catalogueLog(), whyNone: errors.New("it is still connecting to its database, or migrating it")}
}

// keepUp returns when ctx ends. Its exit code still tells of settings that kept it from matching.
func (m *matchService) keepUp(ctx context.Context) error {
	c, err := m.open(ctx)
	if err != nil {
		m.set(nil, err)
		complain(m.log, err)
		<-ctx.Done()
		return gravest(err)
	}
	defer c.Close()
	for wait := lookForRunsEvery; ; {
		err := recovered(m.log, func() error { return m.step(ctx, c) })
		if err != nil && ctx.Err() == nil {
			wait = min(2*wait, longestMatchWait)
			m.log.WithError(err).Errorf("the catalogue is not up to date; trying again in %s", wait)
		} else {
			wait = lookForRunsEvery
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil
		}
	}
}

// step only migrates at first, which gives the suppliers time to do the same.
func (m *matchService) step(ctx context.Context, c *catalogue.Catalogue) error {
	if _, err := m.current(); err == nil {
		return m.matchNewRuns(ctx, c)
	}
	if err := c.Migrate(ctx); err != nil {
		m.set(nil, err)
		return err
	}
	m.set(c, nil)
	return nil
}

func (m *matchService) matchNewRuns(ctx context.Context, c *catalogue.Catalogue) error {
	stops := m.newStops(ctx)
	if m.matched != nil && len(stops) == 0 {
		return nil
	}
	summary, err := c.Match(ctx)
	if err != nil {
		return err
	}
	m.log.WithFields(logrus.Fields{
		"hotels": summary.Hotels, "properties": summary.Properties, "candidates": summary.Candidates, "changes": describePropertyChanges(summary),
	}).Info("catalogue matched")
	for name, why := range summary.Unread {
		if _, hasRun := stops[name]; hasRun {
			err = errors.Join(err, fmt.Errorf("read supplier %s: %s", name, why))
			delete(stops, name)
		}
	}
	if m.matched == nil {
		m.matched = map[string]time.Time{}
	}
	maps.Copy(m.matched, stops)
	return err
}

// newStops passes over a supplier that cannot be asked. Its own service reports that, and its runs are seen once it is back.
func (m *matchService) newStops(ctx context.Context) map[string]time.Time {
	stops := map[string]time.Time{}
	for _, s := range m.services {
		engine, err := s.currentEngine()
		if err != nil {
			continue
		}
		brief, cancel := context.WithTimeout(ctx, 10*time.Second)
		stopped, err := report.LatestWritingStop(brief, engine.DB.Conn)
		cancel()
		if err == nil && stopped.After(m.matched[s.name]) {
			stops[s.name] = stopped
		}
	}
	return stops
}

func (m *matchService) set(ready *catalogue.Catalogue, whyNone error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.ready, m.whyNone = ready, whyNone
}

// current returns the catalogue, or why there is none now.
func (m *matchService) current() (*catalogue.Catalogue, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.ready, m.whyNone
}
