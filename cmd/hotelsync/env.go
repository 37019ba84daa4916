package main

import (
	"errors"

	"github.com/spf13/cobra"

	"hotelsync/internal/settings"
)

func envCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "env",
		Short: "List the settings and their values, with secrets masked",
		Long: `With several suppliers, the plain settings come first, and then each supplier's own.
--supplier lists the settings as that supplier gets them.`,
		Example: `  hotelsync env
  hotelsync env --supplier hotelbeds`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			// The list helps most when something is wrong, so it is printed even then.
			commands, err := a.chooseSuppliers(0)
			if err != nil {
				return errors.Join(err, a.printVariables(a.process.Variables))
			}
			var ofCatalogue error
			if a.process.Catalogue != "" {
				if _, err := a.process.LoadCatalogue(); err != nil {
					ofCatalogue = usage(err)
				}
			}
			if !a.several() {
				return a.runAlone(commands[0], func(c *supplierCommand) error {
					problems := c.load(settings.Profile)
					return errors.Join(problems, ofCatalogue, a.printVariables(c.settings.Variables))
				})
			}
			variables := a.process.Variables
			var problems []error
			for _, c := range commands {
				err := c.load(settings.Profile)
				complain(c.log, err)
				problems = append(problems, err)
				variables = append(variables, c.settings.OwnVariables()...)
			}
			return errors.Join(ofCatalogue, gravest(problems...), a.printVariables(variables))
		},
	}
}

func (p printer) printVariables(variables []settings.Variable) error {
	if p.json {
		return printJSON(p, variables)
	}
	rows := [][]string{{"SETTING", "VALUE", "MEANING"}}
	for _, v := range variables {
		rows = append(rows, []string{v.Name, v.Value, v.Meaning})
	}
	p.printTable(rows)
	return nil
}
