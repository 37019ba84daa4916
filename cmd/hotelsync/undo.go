package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
)

func undoCommand(a *app) *cobra.Command {
	var s scope
	var dryRun bool
	command := &cobra.Command{
		Use:   "undo RUN [ID...]",
		Short: "Put back what stood before a run first wrote, undoing later runs too",
		Long: `Undo restores the rows that history has kept, and removes the hotels that were added since.
It makes no call, and nothing is held. It is a run like any other, so it can be undone in its turn.
The next sync writes whatever the supplier then says.`,
		Example: `  hotelsync undo 42 --dry-run
  hotelsync undo 42
  hotelsync undo 42 H0000001`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			id, err := runArgument(args[:1])
			if err != nil {
				return err
			}
			request, err := s.request(command, policy.Undo, args[1:])
			if err != nil {
				return err
			}
			request.UndoRun = id
			if dryRun {
				return noSuchRun(id, c.countUndo(command.Context(), request))
			}
			return noSuchRun(id, c.carryOut(command.Context(), request))
		}),
	}
	s.addIDsFile(command)
	command.Flags().BoolVar(&dryRun, "dry-run", false, "only count the hotels that it would restore and remove")
	return command
}

func (c *supplierCommand) countUndo(ctx context.Context, request run.Request) error {
	var undoing *history.Preview
	err := c.reading(ctx, func(engine *run.Engine) error {
		if err := engine.Check(request); err != nil {
			return usage(err)
		}
		planned, err := engine.PlanUndo(ctx, request)
		if err == nil {
			undoing = &planned
		}
		return err
	})
	switch {
	case undoing == nil:
		return cmp.Or(err, ledger.ErrNoRun)
	case c.json:
		return printJSON(c.printer, undoing)
	}
	c.printf("Hotels that it would touch: %s\n", count(undoing.Hotels))
	c.printf("Of those, it would restore %s and remove %s\n", count(undoing.Restores), count(undoing.Removes))
	if len(undoing.Runs) > 0 {
		c.printf("Runs that it would undo: %s\n", strings.Trim(fmt.Sprint(undoing.Runs), "[]"))
	}
	return nil
}
