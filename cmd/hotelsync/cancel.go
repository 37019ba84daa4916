package main

import (
	"errors"

	"github.com/spf13/cobra"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func cancelCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "cancel [RUN]",
		Short: "End the unfinished run; what it has written to the live tables stays",
		Example: `  hotelsync cancel
  hotelsync cancel 42`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			ctx := command.Context()
			asked, err := runArgument(args)
			if err := errors.Join(err, c.load(settings.Database)); err != nil {
				return err
			}
			return c.writing(ctx, func(engine *run.Engine) error {
				id, err := engine.Cancel(ctx, asked)
				switch {
				case asked == 0 && errors.Is(err, ledger.ErrNoRun) && c.json:
					return printJSON[*report.Run](c.printer, nil)
				case asked == 0 && errors.Is(err, ledger.ErrNoRun):
					c.printf("No run is unfinished.\n")
					return nil
				case err != nil:
					return noSuchRun(asked, err)
				}
				summary, err := engine.Reports.Run(ctx, id)
				if err != nil {
					return err
				}
				return c.printRun(summary, nil)
			})
		}),
	}
}
