package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hotelsync/internal/catalogue"
)

func linkCommand(a *app) *cobra.Command {
	var file string
	var takeBack bool
	command := &cobra.Command{
		Use:   "link SUPPLIER:ID SUPPLIER:ID",
		Short: "Say that two hotels are the same, for good",
		Long: `Link puts two hotels into one property, whatever matching finds. It replaces an earlier unlink of the two.

A file is CSV. Each row has hotels that are the same: as SUPPLIER:ID, or as ids in columns that are
headed by suppliers' names. It is applied whole or not at all. If it names hotels that the catalogue
lacks, link lists them and exits 3, and their links apply once they come.
With --take-back, the file's links are forgotten again.`,
		Example: `  hotelsync link hotelbeds:6613 ratehawk:42
  hotelsync link --take-back hotelbeds:6613 ratehawk:42
  hotelsync link --file mapping.csv`,
		Args: func(command *cobra.Command, args []string) error {
			if !command.Flags().Changed("file") {
				return twoHotels(command, args)
			}
			if len(args) > 0 {
				return errors.New("give either two hotels or --file")
			}
			return nil
		},
		RunE: a.forCatalogue(func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.linkFile(command.Context(), file, takeBack)
			}
			return a.decide(command.Context(), args, true, takeBack)
		}),
	}
	command.Flags().StringVar(&file, "file", "", "read the links from this CSV `file`; - is standard input")
	addTakeBack(command, &takeBack)
	return command
}

func unlinkCommand(a *app) *cobra.Command {
	var takeBack bool
	command := &cobra.Command{
		Use:   "unlink SUPPLIER:ID SUPPLIER:ID",
		Short: "Say that two hotels are not the same, for good",
		Long:  "Unlink keeps two hotels in different properties, whatever matching finds. It replaces an earlier link of the two.",
		Example: `  hotelsync unlink hotelbeds:6613 ratehawk:42
  hotelsync unlink --take-back hotelbeds:6613 ratehawk:42`,
		Args: twoHotels,
		RunE: a.forCatalogue(func(command *cobra.Command, args []string) error {
			return a.decide(command.Context(), args, false, takeBack)
		}),
	}
	addTakeBack(command, &takeBack)
	return command
}

func addTakeBack(command *cobra.Command, takeBack *bool) {
	command.Flags().BoolVar(takeBack, "take-back", false, "forget what was decided on the two, and leave them to matching")
}

func twoHotels(_ *cobra.Command, args []string) error {
	if len(args) != 2 {
		return errors.New("give two hotels, each as SUPPLIER:ID")
	}
	return nil
}

func (a *app) decide(ctx context.Context, hotels []string, same, takeBack bool) error {
	first, firstErr := catalogue.ParseRef(hotels[0])
	second, secondErr := catalogue.ParseRef(hotels[1])
	if err := errors.Join(firstErr, secondErr); err != nil {
		return usage(err)
	}
	return a.writingCatalogue(ctx, func(c *catalogue.Catalogue) (err error) {
		var summary catalogue.Summary
		said := "Decided: " + describeDecision(first, second, same)
		if takeBack {
			said = fmt.Sprintf("Taken back: %s and %s are left to matching", first, second)
			summary, err = c.TakeBack(ctx, first, second)
		} else {
			summary, err = c.Decide(ctx, []catalogue.Decision{{A: first, B: second, Same: same}})
		}
		switch {
		case err != nil:
			return err
		case a.json:
			return printJSON(a.printer, summary)
		}
		a.printf("%s.\n", plain(said))
		return a.printPropertiesOf(ctx, c, first, second)
	})
}

func (p printer) printPropertiesOf(ctx context.Context, c *catalogue.Catalogue, hotels ...catalogue.Ref) error {
	var printed int64
	for _, hotel := range hotels {
		property, err := c.PropertyOf(ctx, hotel)
		switch {
		case errors.Is(err, catalogue.ErrNotFound): // a decision may name a hotel that has been removed
		case err != nil:
			return err
		case property.PropertyID != printed:
			p.printf("\n")
			p.printProperty(property)
			printed = property.PropertyID
		}
	}
	return nil
}
