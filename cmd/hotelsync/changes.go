package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func changesCommand(a *app) *cobra.Command {
	var after int64
	command := &cobra.Command{
		Use:   "changes [RUN]",
		Short: "List the hotels that a run changed or removed",
		Long: `Changes lists what the latest run, the given run, or all runs after a given one did.
Each line has the run, "changed" or "removed", the hotel's id and its tables, with tabs between.`,
		Example: `  hotelsync changes
  hotelsync changes 42
  hotelsync changes --after 41 --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			ctx, several := command.Context(), command.Flags().Changed("after")
			id, err := runArgument(args)
			if err != nil {
				return err
			}
			if after < 0 || (several && id != 0) {
				return usage(errors.New("give either a run, or --after with a run or 0"))
			}
			out := newStream(c.printer, changeCells)
			err = c.reading(ctx, func(engine *run.Engine) error {
				if several {
					if latest, err := report.LatestRunID(ctx, engine.DB.Conn); err == nil && after > latest {
						c.log.Warnf("there is no run %d yet: the latest is %d", after, latest)
					}
					return report.ChangesAfter(ctx, engine.DB.Conn, after, out.write)
				}
				return report.ChangesOf(ctx, engine.DB.Conn, id, out.write)
			})
			if noRunsYet := id == 0 && errors.Is(err, ledger.ErrNoRun); err != nil && !noRunsYet {
				return noSuchRun(id, err)
			}
			return out.finish()
		}),
	}
	command.Flags().Int64Var(&after, "after", 0, "list the changes of all runs after this `run`; 0 gives all that are kept")
	return command
}

func changeCells(c report.Change) []string {
	return []string{strconv.FormatInt(c.RunID, 10), c.Change, c.HotelID, strings.Join(c.Tables, ",")}
}
