package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/dbschema"
	"hotelsync/internal/run"
	"hotelsync/internal/settings"
)

func (a *app) modelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "model TABLE...",
		Short: "Print a profile's model of existing tables, to start from",
		Long: `Print a profile's model of existing tables, to start from. It is guessed from their keys,
indexes and names. A name without a schema is in HOTELSYNC_SCHEMA. Nothing is written to the database.`,
		Example: "  hotelsync model shop.property shop.room shop.photo >> acme.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, tables []string) error {
			if err := a.load(settings.Database); err != nil {
				return err
			}
			return a.withEngine(command.Context(), func(engine *run.Engine) error {
				draft, err := dbschema.Guess(command.Context(), engine.DB.Conn, tables)
				if err != nil {
					return err
				}
				for _, table := range draft { // the model itself mostly goes into a file, unread
					if table.LacksID {
						a.logger.Warnf("cannot tell which column has the hotel's id for table %q; see the comment there, and correct hotel_id", table.Name)
					}
				}
				if a.json {
					return printJSON(a, map[string]string{"model": draft.YAML()})
				}
				a.printf("%s", draft.YAML())
				return nil
			})
		},
	}
}
