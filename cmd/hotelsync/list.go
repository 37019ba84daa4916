package main

import (
	"context"

	"hotelsync/internal/run"
)

// list prints what find returns as a table, or as a JSON array.
func list[T any](ctx context.Context, c *supplierCommand, none string, header []string, find func(*run.Engine) ([]T, error), row func(T) []string) error {
	var found []T
	err := c.reading(ctx, func(engine *run.Engine) (err error) {
		found, err = find(engine)
		return err
	})
	switch {
	case err != nil:
		return err
	case c.json:
		return printJSON(c.printer, append([]T{}, found...))
	case len(found) == 0:
		c.printf("%s\n", none)
		return nil
	}
	rows := [][]string{header}
	for _, item := range found {
		rows = append(rows, row(item))
	}
	c.printTable(rows)
	return nil
}
