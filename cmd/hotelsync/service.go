package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

const (
	firstRestartWait   = time.Second
	longestRestartWait = 30 * time.Second
)

// service keeps one supplier's engine up, for worker and serve.
type service struct {
	*supplierCommand
	badSettings error // with these it never starts

	mu      sync.Mutex
	engine  *run.Engine
	whyNone error
}

// loadServices fails only if no supplier's settings can be used.
func loadServices(a *app, needs settings.Need) ([]*service, error) {
	commands, err := a.chooseSuppliers(needs)
	if err != nil {
		return nil, err
	}
	load := func(c *supplierCommand) error { return c.load(settings.Database | settings.Supplier) }
	if !a.several() {
		return []*service{{supplierCommand: commands[0]}}, a.runAlone(commands[0], load)
	}
	var services []*service
	for _, c := range commands {
		s := &service{supplierCommand: c, badSettings: c.contain(func() error { return load(c) })}
		complain(c.log, s.badSettings)
		s.setEngine(nil, cmp.Or(s.badSettings, errors.New("it is still connecting to its database, or migrating it")))
		services = append(services, s)
	}
	if !slices.ContainsFunc(services, func(s *service) bool { return s.badSettings == nil }) {
		return nil, exitError{code: exitUsage}
	}
	return services, nil
}

// keepAllUp returns when ctx ends. Its exit code still tells of a supplier whose settings kept it out.
func keepAllUp(ctx context.Context, services []*service, work func(*service, context.Context, *run.Engine) error) error {
	var running sync.WaitGroup
	var problems []error
	for _, s := range services {
		if s.badSettings != nil {
			problems = append(problems, s.badSettings)
			continue
		}
		running.Go(func() { s.keepUp(ctx, func(engine *run.Engine) error { return work(s, ctx, engine) }) })
	}
	running.Wait()
	return gravest(problems...)
}

// keepUp connects, migrates and works, and after any error does so again, until ctx ends.
func (s *service) keepUp(ctx context.Context, work func(*run.Engine) error) {
	for wait := firstRestartWait; ; wait = min(2*wait, longestRestartWait) {
		err := s.contain(func() error {
			return s.writing(ctx, func(engine *run.Engine) error {
				s.setEngine(engine, nil)
				defer s.setEngine(nil, errors.New("it is stopping"))
				return work(engine)
			})
		})
		if err == nil || ctx.Err() != nil {
			return
		}
		s.setEngine(nil, err)
		s.log.WithError(err).Errorf("cannot work for this supplier; trying again in %s", wait)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

func (s *service) setEngine(engine *run.Engine, whyNone error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.engine, s.whyNone = engine, whyNone
}

// currentEngine returns the engine, or why there is none now.
func (s *service) currentEngine() (*run.Engine, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.engine == nil {
		return nil, errors.New(s.wording.of(s.whyNone.Error()))
	}
	return s.engine, nil
}
