package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

func showCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "show [SUPPLIER:]ID",
		Short: "Show a hotel's rows, its open failures, and each change with old and new values",
		Long: `Show reads only the database. Its table shortens long values; --json has them whole.
With a catalogue, it ends with the hotel's property, the other hotels in it, and why each is there.`,
		Example: `  hotelsync show H0000001
  hotelsync show hotelbeds:6613 --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			c, id, err := a.supplierOf(args[0])
			if err != nil {
				return err
			}
			return a.runAlone(c, func(c *supplierCommand) error { return a.show(command.Context(), c, id) })
		},
	}
}

// supplierOf takes SUPPLIER:ID apart. With --supplier the whole text is the id, which may hold a colon.
func (a *app) supplierOf(text string) (c *supplierCommand, id string, err error) {
	commands, err := a.chooseSuppliers(0)
	if err != nil {
		return nil, "", err
	}
	if ref, err := catalogue.ParseRef(text); err == nil && a.several() {
		for _, c := range commands {
			if c.name == ref.Supplier {
				c.sideBySide = 1
				return c, ref.HotelID, nil
			}
		}
	}
	if len(commands) > 1 {
		return nil, "", usage(fmt.Errorf("%s, or write SUPPLIER:ID", a.needsOne("hotelsync show").Error()))
	}
	return commands[0], text, nil
}

func (a *app) show(ctx context.Context, c *supplierCommand, id string) error {
	var hotel report.Hotel
	err := c.reading(ctx, func(engine *run.Engine) (err error) {
		hotel, err = report.ReadHotel(ctx, engine.DB, id)
		return err
	})
	switch {
	case errors.Is(err, report.ErrNoHotel), err == nil && hotel.Rows == nil:
		return fmt.Errorf("hotel %q has no rows, history or open failure; check the id and its letter case, or fetch it with hotelsync sync ID", id)
	case err != nil:
		return err
	}
	// The hotel is shown even if the catalogue cannot be read.
	property, err := a.propertyOf(ctx, catalogue.Ref{Supplier: c.name, HotelID: id})
	if c.json {
		return errors.Join(err, printJSON(c.printer, struct {
			report.Hotel
			Property *catalogue.Property `json:"property,omitempty"`
		}{hotel, property}))
	}
	c.printHotel(hotel)
	if property != nil {
		a.printf("\n")
		a.printProperty(*property)
	} else if err == nil && a.process.Catalogue != "" && hotel.Stored {
		a.printf("\nIt is not in the catalogue yet; hotelsync match puts it there.\n")
	}
	return err
}

func (p printer) printHotel(h report.Hotel) {
	when := func(t *time.Time) string {
		if t == nil {
			return "not known"
		}
		return clock(*t)
	}
	heading := "Hotel " + h.HotelID
	if known := joinKnown(h.Name, h.City); known != "" {
		heading += ": " + known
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

func joinKnown(values ...string) string {
	return shorten(strings.Join(slices.DeleteFunc(values, func(text string) bool { return text == "" }), ", "), 160)
}
