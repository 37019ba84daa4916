package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hotelsync/internal/catalogue"
)

func matchCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "match",
		Short: "Bring the catalogue up to date; sync and serve do so after their runs",
		Long: `Match finds the suppliers' hotels that are the same, and keeps each once in the schema HOTELSYNC_CATALOGUE.
It reads only the database, so it needs no supplier's key. It exits 3 if a supplier's tables could not be read.`,
		Example: `  hotelsync match
  hotelsync match --json`,
		Args: cobra.NoArgs,
		RunE: a.forCatalogue(func(command *cobra.Command, _ []string) error { return a.match(command.Context(), a.printer) }),
	}
}

// match always takes all suppliers. With --supplier, only that one counts for the exit code.
func (a *app) match(ctx context.Context, p printer) error {
	return a.withCatalogue(ctx, func(c *catalogue.Catalogue) error {
		summary, err := c.Match(ctx)
		if err != nil {
			return fmt.Errorf("match: %w", err)
		}
		if err := p.printCatalogue(summary); err != nil {
			return err
		}
		for name := range summary.Unread {
			if a.several() || strings.EqualFold(name, a.only) {
				return exitError{code: exitOutOfStep}
			}
		}
		return nil
	})
}

func (p printer) printCatalogue(s catalogue.Summary) error {
	if p.json {
		return printJSON(p, s)
	}
	p.printf("The catalogue has %s for %s.\n", counted(s.Properties, "property", "properties"), counted(s.Hotels, "hotel", "hotels"))
	rows := [][]string{
		{"", "Linked", counted(s.Linked, "hotel shares", "hotels share") + " a property with another"},
		{"", "Properties", describePropertyChanges(s)},
	}
	if s.Candidates > 0 {
		rows = append(rows, []string{"", "To review", counted(s.Candidates, "pair", "pairs") + ", in the dashboard or the table candidates"})
	}
	if s.Waiting > 0 {
		rows = append(rows, []string{"", "Waiting", counted(s.Waiting, "link", "links") + ", for hotels that are not stored"})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Unread)) {
		rows = append(rows, []string{"", "Not read", fmt.Sprintf("%s, whose hotels stay as they were: %s", name, s.Unread[name])})
	}
	p.printTable(rows)
	return nil
}

func describePropertyChanges(s catalogue.Summary) string {
	var changes []string
	for _, kind := range []struct {
		n    int
		word string
	}{{s.Added, "added"}, {s.Changed, "changed"}, {s.Merged, "merged"}, {s.Split, "split"}, {s.Removed, "removed"}} {
		if kind.n > 0 {
			changes = append(changes, count(kind.n)+" "+kind.word)
		}
	}
	if changes == nil {
		return "none changed"
	}
	return strings.Join(changes, ", ")
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return count(n) + " " + many
}
