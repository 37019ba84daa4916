package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func (a *app) changesCommand() *cobra.Command {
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
		RunE: func(command *cobra.Command, args []string) error {
			ctx, several := command.Context(), command.Flags().Changed("after")
			id, err := runArgument(args)
			if err != nil {
				return err
			}
			if after < 0 || (several && id != 0) {
				return usage(errors.New("give either a run, or --after with a run or 0"))
			}
			out := changeWriter{Writer: bufio.NewWriter(a.stdout), json: a.json}
			err = a.reading(ctx, func(engine *run.Engine) error {
				if several {
					if latest, err := report.LatestRunID(ctx, engine.DB.Conn); err == nil && after > latest {
						a.log.Warnf("there is no run %d yet: the latest is %d", after, latest)
					}
					return report.ChangesAfter(ctx, engine.DB.Conn, after, out.write)
				}
				return report.ChangesOf(ctx, engine.DB.Conn, id, out.write)
			})
			if noRunsYet := id == 0 && errors.Is(err, ledger.ErrNoRun); err != nil && !noRunsYet {
				return noSuchRun(id, err)
			}
			return out.finish()
		},
	}
	command.Flags().Int64Var(&after, "after", 0, "list the changes of all runs after this `run`; 0 gives all that are kept")
	return command
}

// changeWriter streams, because a first load changes every hotel.
type changeWriter struct {
	*bufio.Writer
	json    bool
	written int
}

func (w *changeWriter) write(c report.Change) error {
	w.written++
	if !w.json {
		_, err := fmt.Fprintf(w, "%d\t%s\t%s\t%s\n", c.RunID, c.Change, plain(c.HotelID), strings.Join(c.Tables, ","))
		return err
	}
	encoded, err := json.Marshal(c)
	if err != nil {
		return err
	}
	before := ","
	if w.written == 1 {
		before = "["
	}
	_, err = fmt.Fprintf(w, "%s\n  %s", before, encoded)
	return err
}

func (w *changeWriter) finish() error {
	switch {
	case w.json && w.written == 0:
		fmt.Fprintln(w, "[]")
	case w.json:
		fmt.Fprintln(w, "\n]")
	}
	return w.Flush()
}
