package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/run"
	"hotelsync/internal/schedule"
	"hotelsync/internal/settings"
	"hotelsync/internal/web"
)

func serveCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "A worker with a schedule, a dashboard, an API and metrics",
		Example: `  hotelsync serve
  HOTELSYNC_SCHEDULE="0 2 * * *" HOTELSYNC_TIME_ZONE=Europe/Lisbon hotelsync serve`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return serve(command.Context(), a, func(address string) { a.log.WithField("address", address).Info("serving the dashboard") })
		},
	}
}

func serve(ctx context.Context, a *app, ready func(address string)) error {
	services, err := loadServices(a, settings.Listener)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", a.process.Listen)
	if err != nil {
		return fmt.Errorf("%w; set another HOTELSYNC_LISTEN", err)
	}
	defer listener.Close()
	options := web.Options{Token: a.process.AdminToken, Version: currentVersion(), Log: a.log, Several: a.several()}
	for _, s := range services {
		options.Suppliers = append(options.Suppliers, s.onDashboard())
	}
	var matching *matchService
	if a.process.Catalogue != "" {
		matching = newMatchService(a, services)
		options.Catalogue = matching.current
	}
	withDashboard := func(work func(context.Context) error) error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return web.Serve(ctx, listener, options) })
		ready("http://" + listener.Addr().String())
		group.Go(func() error { return work(ctx) })
		if matching != nil {
			group.Go(func() error { return matching.keepUp(ctx) })
		}
		return group.Wait()
	}
	if a.several() {
		return withDashboard(func(ctx context.Context) error { return keepAllUp(ctx, services, (*service).serve) })
	}
	// With one supplier there is nothing to serve without its database, so that ends the process.
	s := services[0]
	return s.writing(ctx, func(engine *run.Engine) error {
		s.setEngine(engine, nil)
		return withDashboard(func(ctx context.Context) error { return s.serve(ctx, engine) })
	})
}

// onDashboard must be called before the engine is opened, as it adds the metrics to its settings.
func (s *service) onDashboard() web.Supplier {
	config := &s.settings.Run
	shown := web.Supplier{Schema: config.Schema, NextRun: config.NextRun, Metrics: web.NewMetrics(), Engine: s.currentEngine}
	if config.Profile != nil {
		shown.Profile = config.Profile.Name()
	}
	shown.Name = cmp.Or(s.name, shown.Profile)
	config.Supplier.Observe, config.ObserveBatch = shown.Metrics.ObserveRequest, shown.Metrics.ObserveBatch
	return shown
}

// serve works on the supplier's runs, and starts those that are due.
func (s *service) serve(ctx context.Context, engine *run.Engine) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.contain(func() error { return s.keepWorking(ctx, engine) }) })
	group.Go(func() error {
		return s.contain(func() error {
			schedule.Follow(ctx, engine, s.settings.Schedule, s.settings.AutoReplay, s.log)
			return nil
		})
	})
	return group.Wait()
}

// keepWorking stays up through a run that it may not join: the dashboard can still show and cancel it.
func (s *service) keepWorking(ctx context.Context, engine *run.Engine) error {
	for said := ""; ; {
		err := engine.Work(ctx)
		if _, refused := errors.AsType[*run.MismatchError](err); !refused {
			return err
		}
		if err.Error() != said {
			said = err.Error()
			s.log.Error(said)
		}
		select {
		case <-time.After(2 * time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}
