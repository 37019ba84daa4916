package main

import (
	"github.com/spf13/cobra"

	"hotelsync/internal/settings"
)

func (a *app) envCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "env",
		Short:   "List the settings and their values, with secrets masked",
		Example: "  hotelsync env",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			// The list helps most when something is wrong, so it is printed even then.
			problems := a.load(settings.Profile)
			if a.json {
				if err := printJSON(a, a.settings.Variables); err != nil {
					return err
				}
				return problems
			}
			rows := [][]string{{"SETTING", "VALUE", "MEANING"}}
			for _, v := range a.settings.Variables {
				rows = append(rows, []string{v.Name, v.Value, v.Meaning})
			}
			a.printTable(rows)
			return problems
		},
	}
}
