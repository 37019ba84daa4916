package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func (a *app) migrateCommand() *cobra.Command {
	var takeOver bool
	command := &cobra.Command{
		Use:     "migrate",
		Short:   "Create or upgrade the tables; every command that writes does so too",
		Example: "  hotelsync migrate",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := a.load(settings.Database | settings.Profile); err != nil {
				return err
			}
			return a.withEngine(command.Context(), func(engine *run.Engine) error {
				migrate := engine.Schema.Migrate
				if takeOver {
					migrate = engine.Schema.TakeOver
				}
				if err := migrate(command.Context()); err != nil {
					return err
				}
				if err := engine.Schema.Check(command.Context()); err != nil {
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
	command.Flags().BoolVar(&takeOver, "take-over", false, "become the owner of the model's tables; stop the former owner's processes first")
	return command
}
