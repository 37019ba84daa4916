package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func modelCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "model TABLE...",
		Short: "Print a profile's model of existing tables, to start from",
		Long: `Print a profile's model of existing tables, to start from. It is guessed from their keys,
indexes and names. A name without a schema is in HOTELSYNC_SCHEMA. Nothing is written to the database.`,
		Example: "  hotelsync model shop.property shop.room shop.photo >> acme.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.forOne(func(c *supplierCommand, command *cobra.Command, tables []string) error {
			if err := c.load(settings.Database); err != nil {
				return err
			}
			return c.withEngine(command.Context(), func(engine *run.Engine) error {
				draft, err := dbschema.Guess(command.Context(), engine.DB.Conn, tables)
				if err != nil {
					return err
				}
				for _, table := range draft { // the model itself mostly goes into a file, unread
					if table.LacksID {
						c.log.Warnf("cannot tell which column has the hotel's id for table %q; see the comment there, and correct hotel_id", table.Name)
					}
				}
				if c.json {
					return printJSON(c.printer, map[string]string{"model": draft.YAML()})
				}
				c.printf("%s", draft.YAML())
				return nil
			})
		}),
	}
}
