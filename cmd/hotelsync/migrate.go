package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func (a *app) migrateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "migrate",
		Short:   "Create or upgrade the tables; every command that writes does so too",
		Example: "  hotelsync migrate",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := a.load(settings.Database | settings.Profile); err != nil {
				return err
			}
			return a.writing(command.Context(), func(engine *run.Engine) error {
				if err := engine.CheckTables(command.Context()); err != nil {
					return err
				}
				if a.json {
					return printJSON(a, map[string]string{"schema": a.settings.Run.Schema})
				}
				a.printf("Schema %s is up to date.\n", a.settings.Run.Schema)
				return nil
			})
		},
	}
}
