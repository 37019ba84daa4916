package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"hotelsync/internal/held"
	"hotelsync/internal/run"
)

const heldAdvice = "hotelsync held FINDING lists the hotels; if the change is meant, hotelsync accept FINDING writes it; " +
	"if not, the hold ends once the supplier is mended"

// heldPageSize is a variable so that tests can turn pages with few hotels.
var heldPageSize = 5000

func heldCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "held [FINDING]",
		Short: "List the open findings, or the hotels that one of them holds",
		Long: `A finding is one drastic change in too many hotels. They keep their old rows until it is accepted, or the supplier is mended.
For one finding, each line has a hotel's id, its old value and its new one, with tabs between. Long values are cut.`,
		Example: `  hotelsync held
  hotelsync held 3
  hotelsync held --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, args []string) error {
			findings, err := findingArguments(args)
			if err != nil {
				return err
			}
			if len(findings) == 0 {
				return c.listFindings(command.Context())
			}
			return c.listHeldHotels(command.Context(), findings[0])
		}),
	}
}

func findingArguments(args []string) (findings []int64, err error) {
	for _, arg := range args {
		id, err := strconv.ParseInt(arg, 10, 64)
		if err != nil || id < 1 {
			return nil, usage(fmt.Errorf("%q is no finding's number; hotelsync held lists them", arg))
		}
		findings = append(findings, id)
	}
	return findings, nil
}

func (c *supplierCommand) listFindings(ctx context.Context) error {
	findings := []held.Finding{}
	err := c.reading(ctx, func(engine *run.Engine) (err error) {
		findings, err = held.Findings(ctx, engine.DB.Conn)
		return err
	})
	switch {
	case err != nil:
		return err
	case c.json:
		return printJSON(c.printer, findings)
	case len(findings) == 0:
		c.printf("Nothing is held.\n")
		return nil
	}
	for _, f := range findings {
		c.printf("Finding %d (%s), open since %s\n  %s\n", f.ID, f.Sign, clock(f.OpenedAt), plain(f.Text))
		rows := [][]string{{"", "HOTEL", "OLD", "NEW"}}
		for _, h := range f.Examples {
			rows = append(rows, []string{"", h.HotelID, shorten(h.Old, 50), shorten(h.New, 50)})
		}
		c.printTable(rows)
		c.printf("\n")
	}
	c.printf("Choices: %s\n", heldAdvice)
	return nil
}

func (c *supplierCommand) listHeldHotels(ctx context.Context, finding int64) error {
	out := newStream(c.printer, func(h held.Hotel) []string { return []string{h.HotelID, h.Old, h.New} })
	err := c.reading(ctx, func(engine *run.Engine) error {
		for after := ""; ; {
			page, err := held.HotelsOf(ctx, engine.DB.Conn, finding, after, heldPageSize)
			if err != nil || len(page) == 0 {
				return err
			}
			for _, h := range page {
				if err := out.write(h); err != nil {
					return err
				}
			}
			after = page[len(page)-1].HotelID
		}
	})
	if err == nil && out.written == 0 {
		err = held.ErrNoFinding
	}
	if err != nil {
		return fmt.Errorf("finding %d: %w", finding, err)
	}
	return out.finish()
}

// printOpenFindings is for status, where a finding shows however old its run is.
func (p printer) printOpenFindings(findings []held.Finding) {
	if len(findings) == 0 {
		return
	}
	p.printf("\n")
	for _, f := range findings {
		p.printf("Held by finding %d: %s\n", f.ID, plain(f.Text))
	}
	p.printf("Choices: %s\n", heldAdvice)
}
