package main

import (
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

func (a *app) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "A worker with a schedule, a dashboard, an API and metrics",
		Example: `  hotelsync serve
  HOTELSYNC_SCHEDULE="0 2 * * *" HOTELSYNC_TIME_ZONE=Europe/Lisbon hotelsync serve`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.serve(command.Context(), func(address string) { a.log.WithField("address", address).Info("serving the dashboard") })
		},
	}
}

func (a *app) serve(ctx context.Context, ready func(address string)) error {
	if err := a.load(settings.Database | settings.Supplier | settings.Listener); err != nil {
		return err
	}
	s := &a.settings
	listener, err := net.Listen("tcp", s.Listen)
	if err != nil {
		return fmt.Errorf("%w; set another HOTELSYNC_LISTEN", err)
	}
	defer listener.Close()
	metrics := web.NewMetrics()
	s.Run.Supplier.Observe, s.Run.ObserveBatch = metrics.ObserveRequest, metrics.ObserveBatch
	supplier := web.Supplier{Name: s.Run.Profile.Name(), Profile: s.Run.Profile.Name(), Schema: s.Run.Schema, Metrics: metrics}
	if s.Schedule != nil {
		supplier.NextRun = s.Schedule.Next
	}
	return a.writing(ctx, func(engine *run.Engine) error {
		supplier.Engine = func() (*run.Engine, error) { return engine, nil }
		options := web.Options{Token: s.AdminToken, Version: currentVersion(), Log: a.log, Suppliers: []web.Supplier{supplier}}
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return a.keepWorking(ctx, engine) })
		group.Go(func() error { return web.Serve(ctx, listener, options) })
		group.Go(func() error {
			schedule.Follow(ctx, engine, s.Schedule, s.AutoReplay, a.log)
			return nil
		})
		ready("http://" + listener.Addr().String())
		return group.Wait()
	})
}

// keepWorking stays up through a run that it may not join: the dashboard can still show and cancel it.
func (a *app) keepWorking(ctx context.Context, engine *run.Engine) error {
	for said := ""; ; {
		err := engine.Work(ctx)
		if _, refused := errors.AsType[*run.MismatchError](err); !refused {
			return err
		}
		if err.Error() != said {
			said = err.Error()
			a.log.Error(said)
		}
		select {
		case <-time.After(2 * time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}
