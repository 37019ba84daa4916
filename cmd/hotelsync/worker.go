package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func (a *app) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "worker",
		Short: "Work on the partitions of whatever run is active",
		Long: `A worker runs until it is stopped, and takes part in every run of its schema.
Give it the settings that sync has. Workers may come and go at any time.`,
		Example: "  hotelsync worker",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := a.load(settings.Database | settings.Supplier); err != nil {
				return err
			}
			return a.writing(command.Context(), func(engine *run.Engine) error {
				a.log.Info("worker ready")
				return engine.Work(command.Context())
			})
		},
	}
}
