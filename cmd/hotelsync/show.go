package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func showCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Show a hotel's rows, its open failures, and each change with old and new values",
		Long:  "Show reads only the database. Its table shortens long values; --json has them whole.",
		Example: `  hotelsync show H0000001
  hotelsync show H0000001 --json`,
		Args: cobra.ExactArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			var hotel report.Hotel
			err := c.reading(command.Context(), func(engine *run.Engine) (err error) {
				hotel, err = report.ReadHotel(command.Context(), engine.DB, args[0])
				return err
			})
			switch {
			case errors.Is(err, report.ErrNoHotel), err == nil && hotel.Rows == nil:
				return fmt.Errorf("hotel %q has no rows, history or open failure; check the id and its letter case, or fetch it with hotelsync sync ID", args[0])
			case err != nil:
				return err
			case c.json:
				return printJSON(c.printer, hotel)
			}
			c.printHotel(hotel)
			return nil
		}),
	}
}

func (p printer) printHotel(h report.Hotel) {
	when := func(t *time.Time) string {
		if t == nil {
			return "not known"
		}
		return clock(*t)
	}
	heading := "Hotel " + h.HotelID
	if known := slices.DeleteFunc([]string{h.Name, h.City}, func(text string) bool { return text == "" }); len(known) > 0 {
		heading += ": " + shorten(strings.Join(known, ", "), 160)
	}
	p.printf("%s\n", plain(heading))
	rows := [][]string{{"", "Last checked", when(h.CheckedAt)}, {"", "Last changed", when(h.ChangedAt)}}
	if h.Added != nil {
		rows = append(rows, []string{"", "Added", fmt.Sprintf("by run %s, %s", describeWriter(h.Added.RunID, h.Added.Undo), clock(h.Added.At))})
	}
	switch {
	case h.Gone:
		rows = append(rows, []string{"", "Stored", "no: it is gone from the supplier, or was removed"})
	case !h.Stored:
		rows = append(rows, []string{"", "Stored", "no: it was removed, or has never been written"})
	}
	for _, finding := range h.HeldBy {
		rows = append(rows, []string{"", "Held", fmt.Sprintf("its new rows are not written; see hotelsync held %d", finding)})
	}
	for _, f := range h.Failures {
		rows = append(rows, []string{"", "Open failure", fmt.Sprintf("run %d, %s: %s", f.RunID, clock(f.LastFailedAt), shorten(f.Error, 160))})
	}
	p.printTable(rows)
	for _, t := range h.Model.Tables {
		p.printf("\n%s (%d)\n", plain(t.Name), len(h.Tables[t.Name]))
		p.printRows(t, h.Rows[t.Index])
	}
	p.printf("\nChanges in history: %d\n", len(h.Changes))
	if h.PrunedThrough != nil {
		p.printf("Any up to %s have been pruned (HOTELSYNC_HISTORY).\n", clock(*h.PrunedThrough))
	}
	if len(h.Changes) == 0 {
		return
	}
	rows = [][]string{{"", "RUN", "TIME", "ROW", "COLUMN", "OLD", "NEW"}}
	for _, c := range h.Changes {
		old, fresh := describeValues(c.Old, c.New)
		rows = append(rows, []string{"", describeWriter(c.RunID, c.Undo), clock(c.ChangedAt), c.Row, describeRow(c.Table, c.Key) + "." + c.Column, old, fresh})
	}
	p.printTable(rows)
}

func describeWriter(runID int64, isUndo bool) string {
	if isUndo {
		return fmt.Sprint(runID, " (undo)")
	}
	return strconv.FormatInt(runID, 10)
}
