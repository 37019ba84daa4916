package main

import (
	"context"

	"github.com/spf13/cobra"

	"hotelsync/internal/held"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
)

func acceptCommand(a *app) *cobra.Command {
	var s scope
	var dryRun bool
	command := &cobra.Command{
		Use:   "accept [FINDING...]",
		Short: "Write what the given findings hold, or all of them",
		Long: `Accept writes the rows that were kept when the hotels were held, and removes those that were held as gone.
It makes no call. A hotel in several findings is written once all of them are accepted.
It is a run like any other, so it can be undone.`,
		Example: `  hotelsync accept 3 --dry-run
  hotelsync accept 3
  hotelsync accept --ids-file checked.csv`,
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			request, err := s.request(command, policy.Accept, nil)
			if err != nil {
				return err
			}
			request.Findings, err = findingArguments(args)
			if err != nil {
				return err
			}
			if dryRun {
				return c.countAccept(command.Context(), request)
			}
			return c.carryOut(command.Context(), request)
		}),
	}
	s.addIDsFile(command)
	command.Flags().BoolVar(&dryRun, "dry-run", false, "only count the hotels that it would write and remove")
	return command
}

func (c *supplierCommand) countAccept(ctx context.Context, request run.Request) error {
	var preview held.Preview
	err := c.reading(ctx, func(engine *run.Engine) (err error) {
		if err := engine.Check(request); err != nil {
			return usage(err)
		}
		preview, err = engine.PlanAccept(ctx, request)
		return err
	})
	switch {
	case err != nil:
		return err
	case c.json:
		return printJSON(c.printer, preview)
	}
	c.printf("Hotels that it would write: %s\nHotels that it would remove: %s\n", count(preview.Writes), count(preview.Removes))
	if preview.StayHeld > 0 {
		c.printf("Hotels that another finding would go on holding: %s\n", count(preview.StayHeld))
	}
	return nil
}
