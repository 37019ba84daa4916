package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simcheck"
	"hotelsync/internal/demo/simulator"
)

func (d *demo) tellOfOneSupplier(ctx context.Context) error {
	if err := d.setEnvironment("UPSTREAM_URL="+d.north.url, "API_KEY="+demoKey); err != nil {
		return err
	}
	for _, step := range []struct {
		story   string
		change  func(*simulator.Options)
		command string
		exit    int
	}{
		{english.Sprintf("The first night: %d hotels. One call in a hundred fails in passing, and 10 hotels always fail.", demoHotels), nil, "sync", exitOutOfStep},
		{"Retries mended the passing failures. The 10 hotels wait in the compensation table.", nil, "failures", exitOK},
		{"The supplier mends them, and a replay fetches only those.",
			func(o *simulator.Options) { o.BrokenPercent, o.ErrorPercent = 0, 0 }, "replay", exitOK},
		{"The second night: 2% of the hotels have changed and 5 have closed. Nothing else is written.",
			func(o *simulator.Options) { o.Night = 2 }, "sync", exitOK},
		{"A bad night: every reply is valid, but every name is TEST and every position 0,0. None of it goes live.",
			func(o *simulator.Options) { o.Spoil = "placeholders" }, "sync", exitOutOfStep},
		{"The hotels keep their old rows, and the findings say why.", nil, "held", exitOK},
		{"Suppose that someone takes the change for meant. Accepting writes what was held, without a call.", nil, "accept", exitOK},
		{"An undo puts the second night's rows back, without a call.", func(o *simulator.Options) { o.Spoil = "" }, "undo 5", exitOK},
	} {
		if step.change != nil {
			d.north.Update(step.change)
		}
		if err := d.step(ctx, step.story, step.command, step.exit); err != nil {
			return err
		}
	}
	if err := simcheck.Compare(ctx, d.databaseURL, "public", d.north.Simulator); err != nil {
		return err
	}
	d.printf("\nChecked: every row of the nine tables equals the supplier's data of the second night.\n")
	return nil
}

func (d *demo) tellOfTheCatalogue(ctx context.Context) error {
	if err := d.setEnvironment(d.settingsOfBoth()...); err != nil {
		return err
	}
	const story = `Call that supplier north. A second, south, has many of the same hotels, under its own ids and in its own spelling.
   With HOTELSYNC_SUPPLIERS=north,south and HOTELSYNC_CATALOGUE=catalogue, a sync ends by making them one catalogue.`
	if err := d.step(ctx, story, "sync --supplier south", exitOK); err != nil {
		return err
	}
	return d.withCatalogue(ctx, func(c *catalogue.Catalogue) error {
		for hotel := range d.north.Hotels() {
			ref := catalogue.Ref{Supplier: "north", HotelID: hotel.ID}
			property, err := c.PropertyOf(ctx, ref)
			if err != nil {
				return err
			}
			if len(property.Hotels) == 2 && !strings.EqualFold(property.Hotels[0].Name, property.Hotels[1].Name) {
				d.announce("Each real hotel is now one property, whose id lasts, and each link says why. This is how the output ends.", "show "+ref.String())
				d.printProperty(property)
				return nil
			}
		}
		return errors.New("the demo found no two hotels linked")
	})
}

func (d *demo) step(ctx context.Context, story, command string, exit int) error {
	d.announce(story, command)
	err := d.execute(ctx, strings.Fields(command)...)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if exitCode(err) != exit {
		return errors.Join(fmt.Errorf("the demo stopped at hotelsync %s", command), err)
	}
	return nil
}

func (d *demo) announce(story, command string) {
	d.steps++
	d.printf("\n%d. %s\n\n$ hotelsync %s\n", d.steps, story, command)
}
