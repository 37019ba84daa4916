package main

import (
	"github.com/spf13/cobra"

	"hotelsync/upstream"
)

func suppliersCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "suppliers [NAME]",
		Short: "List the built-in supplier profiles, or print one to start from",
		Example: `  hotelsync suppliers
  hotelsync suppliers reference > acme.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listSuppliers()
			}
			source, err := upstream.Source(args[0])
			switch {
			case err != nil:
				return usage(err)
			case a.json:
				return printJSON(a.printer, map[string]string{"name": args[0], "profile": string(source)})
			}
			_, err = a.stdout.Write(source)
			return err
		},
	}
}

func (p printer) listSuppliers() error {
	type supplier struct {
		Name        string `json:"name"`
		Description string `json:"description"`
	}
	var suppliers []supplier
	rows := [][]string{{"SUPPLIER", "DESCRIPTION"}}
	for _, name := range upstream.BuiltIn() {
		profile, err := upstream.LoadProfile(name)
		if err != nil {
			return err
		}
		suppliers, rows = append(suppliers, supplier{name, profile.Description()}), append(rows, []string{name, profile.Description()})
	}
	if p.json {
		return printJSON(p, suppliers)
	}
	p.printTable(rows)
	p.printf("\nChoose one with HOTELSYNC_SUPPLIER, or start your own: hotelsync suppliers NAME > mine.yaml\n")
	return nil
}
