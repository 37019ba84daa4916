package main

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func changesCommand(a *app) *cobra.Command {
	var after string
	var ofCatalogue bool
	command := &cobra.Command{
		Use:   "changes [RUN]",
		Short: "List the hotels that a run changed or removed",
		Long: `Changes lists what the latest run, the given run, or all runs after a given one did.
Each line has the run, "changed" or "removed", the hotel's id and its tables, with tabs between.

With --catalogue it lists up to 10,000 changes of properties, the oldest first, and a cursor to go on from.`,
		Example: `  hotelsync changes
  hotelsync changes 42
  hotelsync changes --after 41 --json
  hotelsync changes --catalogue --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			switch {
			case ofCatalogue && len(args) > 0:
				return usage(errors.New("the catalogue has no runs; give --after with a cursor, or nothing to begin"))
			case ofCatalogue:
				return a.forCatalogue(func(*cobra.Command, []string) error { return a.printPropertyChanges(ctx, after) })(command, args)
			}
			return a.forOne(func(c *supplierCommand, _ *cobra.Command, _ []string) error {
				return c.printChanges(ctx, args, after, command.Flags().Changed("after"))
			})(command, args)
		},
	}
	command.Flags().StringVar(&after, "after", "", "list the changes of all runs after this `run`; 0 gives all that are kept")
	command.Flags().BoolVar(&ofCatalogue, "catalogue", false, "list the changes of the catalogue's properties; --after then takes the cursor that the last list gave")
	return command
}

func (c *supplierCommand) printChanges(ctx context.Context, args []string, afterRun string, several bool) error {
	id, err := runArgument(args)
	if err != nil {
		return err
	}
	after, err := strconv.ParseInt(afterRun, 10, 64)
	if several && (err != nil || after < 0 || id != 0) {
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
}

func changeCells(c report.Change) []string {
	return []string{strconv.FormatInt(c.RunID, 10), c.Change, c.HotelID, strings.Join(c.Tables, ",")}
}
