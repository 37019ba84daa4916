package main

import (
	"context"
	"strconv"
	"strings"

	"hotelsync/internal/catalogue"
)

const changesPerPage = 10_000

// printPropertyChanges prints one page of the catalogue's feed, as the API gives it.
func (a *app) printPropertyChanges(ctx context.Context, cursor string) error {
	return a.withCatalogue(ctx, func(c *catalogue.Catalogue) error {
		page, err := c.ReadFeed(ctx, cursor, changesPerPage)
		switch {
		case err != nil:
			return err
		case a.json:
			return printJSON(a.printer, page)
		case len(page.Changes) == 0:
			a.printf("No changes.\n")
			return nil
		}
		rows := [][]string{{"PROPERTY", "CHANGE", "INTO"}}
		for _, change := range page.Changes {
			rows = append(rows, []string{strconv.FormatInt(change.PropertyID, 10), change.Change, describeSuccessors(change)})
		}
		a.printTable(rows)
		a.printf("\nGo on with: hotelsync changes --catalogue --after %s\n", page.Next)
		return nil
	})
}

func describeSuccessors(change catalogue.FeedChange) string {
	if change.MergedInto != nil {
		return strconv.FormatInt(*change.MergedInto, 10)
	}
	var ids []string
	for _, id := range change.SplitInto {
		ids = append(ids, strconv.FormatInt(id, 10))
	}
	return strings.Join(ids, ",")
}
