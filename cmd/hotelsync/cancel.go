package main

import (
	"errors"

	"github.com/spf13/cobra"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func (a *app) cancelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "cancel [RUN]",
		Short: "End the unfinished run; what it has written to the live tables stays",
		Example: `  hotelsync cancel
  hotelsync cancel 42`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			asked, err := runArgument(args)
			if err := errors.Join(err, a.load(settings.Database)); err != nil {
				return err
			}
			return a.writing(ctx, func(engine *run.Engine) error {
				id, err := engine.Cancel(ctx, asked)
				switch {
				case asked == 0 && errors.Is(err, ledger.ErrNoRun) && a.json:
					return printJSON[*report.Run](a, nil)
				case asked == 0 && errors.Is(err, ledger.ErrNoRun):
					a.printf("No run is unfinished.\n")
					return nil
				case err != nil:
					return noSuchRun(asked, err)
				}
				summary, err := engine.Reports.Run(ctx, id)
				if err != nil {
					return err
				}
				return a.printRun(summary, nil)
			})
		},
	}
}
