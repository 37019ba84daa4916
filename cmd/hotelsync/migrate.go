package main

import (
	"context"

	"github.com/spf13/cobra"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func migrateCommand(a *app) *cobra.Command {
	var takeOver bool
	command := &cobra.Command{
		Use:     "migrate",
		Short:   "Create or upgrade the tables; every command that writes does so too",
		Example: "  hotelsync migrate",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			bound := ""
			if takeOver { // suppliers that claim the same rows would take them from each other
				bound = "--take-over"
			}
			ctx := command.Context()
			return a.forEachThenCatalogue(ctx, bound,
				func(c *supplierCommand) error { return c.migrate(ctx, takeOver) },
				func(p printer) error { return a.migrateCatalogue(ctx, p) })
		},
	}
	command.Flags().BoolVar(&takeOver, "take-over", false, "become the owner of the model's tables; stop the former owner's processes first")
	return command
}

func (c *supplierCommand) migrate(ctx context.Context, takeOver bool) error {
	if err := c.load(settings.Database | settings.Profile); err != nil {
		return err
	}
	return c.withEngine(ctx, func(engine *run.Engine) error {
		migrate := engine.Schema.Migrate
		if takeOver {
			migrate = engine.Schema.TakeOver
		}
		if err := migrate(ctx); err != nil {
			return err
		}
		if err := engine.Schema.Check(ctx); err != nil {
			return err
		}
		return c.printMigrated(c.settings.Run.Schema)
	})
}

func (a *app) migrateCatalogue(ctx context.Context, p printer) error {
	return a.writingCatalogue(ctx, func(*catalogue.Catalogue) error { return p.printMigrated(a.process.Catalogue) })
}

func (p printer) printMigrated(schema string) error {
	if p.json {
		return printJSON(p, map[string]string{"schema": schema})
	}
	p.printf("Schema %s is up to date.\n", schema)
	return nil
}
