package main

import (
	"context"
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"hotelsync/compensation"
	"hotelsync/internal/model"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func addFilter(command *cobra.Command, filter *compensation.Filter) {
	flags := command.Flags()
	flags.StringVar((*string)(&filter.Stage), "stage", "", "only failures at this `stage`: fetch, write, partition or after_write")
	flags.StringVar(&filter.Table, "table", "", "only failures to write this `table`")
	flags.StringVar(&filter.Search, "search", "", "only failures whose id, cause or error holds this `text`")
}

// checkFilter asks the database only about a table that is none of the nine.
func (c *supplierCommand) checkFilter(ctx context.Context, filter compensation.Filter) error {
	err := filter.Check(model.Standard().Names(model.Standard().All()))
	if err == nil || filter.Table == "" || c.load(settings.Database) != nil {
		return err
	}
	// If the database cannot say, the answer for the nine stands.
	_ = c.withEngine(ctx, func(engine *run.Engine) error {
		if tables, unknown := engine.Schema.TableNames(ctx); unknown == nil {
			err = filter.Check(tables)
		}
		return nil
	})
	return err
}

func failuresCommand(a *app) *cobra.Command {
	var filter compensation.Filter
	var byCause bool
	var limit uint32
	command := &cobra.Command{
		Use:   "failures [ID...]",
		Short: "List the hotels that could not be synced",
		Example: `  hotelsync failures --by-cause
  hotelsync failures --stage fetch --search 500
  hotelsync failures dismiss H0000001`,
		Args: cobra.ArbitraryArgs,
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, ids []string) error {
			filter.HotelIDs = ids
			if err := c.checkFilter(command.Context(), filter); err != nil {
				return usage(err)
			}
			if byCause {
				return c.listCauses(command.Context(), filter)
			}
			return c.listFailures(command.Context(), filter, int(limit))
		}),
	}
	addFilter(command, &filter)
	command.Flags().BoolVar(&byCause, "by-cause", false, "group the failures by their cause")
	command.Flags().Uint32Var(&limit, "limit", 0, "list at most this `many`")
	command.AddCommand(dismissCommand(a))
	return command
}

func (c *supplierCommand) listFailures(ctx context.Context, filter compensation.Filter, limit int) error {
	return list(ctx, c, "No open failures.", []string{"HOTEL", "STAGE", "TABLE", "ATTEMPTS", "RUN", "LAST FAILED", "ERROR"},
		func(engine *run.Engine) ([]compensation.Entry, error) {
			return engine.Failures.List(ctx, filter, 0, limit)
		},
		func(e compensation.Entry) []string {
			stage := string(e.Stage)
			if e.Parked {
				stage += " (parked)"
			}
			return []string{e.HotelID, stage, e.Table, count(e.Attempts), strconv.FormatInt(e.RunID, 10), clock(e.LastFailedAt), shorten(e.Error, 160)}
		})
}

func (c *supplierCommand) listCauses(ctx context.Context, filter compensation.Filter) error {
	return list(ctx, c, "No open failures.", []string{"ENTRIES", "STAGE", "EXAMPLE", "LAST FAILED", "CAUSE"},
		func(engine *run.Engine) ([]compensation.Group, error) { return engine.Failures.Causes(ctx, filter) },
		func(g compensation.Group) []string {
			return []string{count(g.Entries), string(g.Stage), g.Example, clock(g.LastFailedAt), g.Cause}
		})
}

func dismissCommand(a *app) *cobra.Command {
	var filter compensation.Filter
	command := &cobra.Command{
		Use:     "dismiss ID...",
		Short:   "Close hotels' failures without syncing them",
		Example: "  hotelsync failures dismiss H0000001 H0000002",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, ids []string) error {
			filter.HotelIDs = ids
			if err := errors.Join(c.checkFilter(command.Context(), filter), c.load(settings.Database)); err != nil {
				return usage(err)
			}
			return c.writing(command.Context(), func(engine *run.Engine) error {
				dismissed, err := engine.Failures.Dismiss(command.Context(), filter)
				switch {
				case err != nil:
					return err
				case c.json:
					return printJSON(c.printer, map[string]int{"dismissed": dismissed})
				}
				c.printf("Entries dismissed: %s\n", count(dismissed))
				return nil
			})
		}),
	}
	addFilter(command, &filter)
	return command
}
