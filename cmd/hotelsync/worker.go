package main

import (
	"context"

	"github.com/spf13/cobra"

	"hotelsync/internal/run"
)

func workerCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "worker",
		Short: "Work on the partitions of whatever run is active",
		Long: `A worker runs until it is stopped, and takes part in every run of its schema.
Give it the settings that sync has. Workers may come and go at any time.`,
		Example: "  hotelsync worker",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return work(command.Context(), a)
		},
	}
}

func work(ctx context.Context, a *app) error {
	services, err := loadServices(a, 0)
	if err != nil {
		return err
	}
	if !a.several() {
		s := services[0]
		return s.writing(ctx, func(engine *run.Engine) error { return s.work(ctx, engine) })
	}
	return keepAllUp(ctx, services, (*service).work)
}

func (s *service) work(ctx context.Context, engine *run.Engine) error {
	s.log.Info("worker ready")
	return engine.Work(ctx)
}
