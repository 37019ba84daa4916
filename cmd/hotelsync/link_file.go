package main

import (
	"context"
	"fmt"
	"io"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/linkfile"
)

const shownUnknown = 10

// unknownHotel is one that a file names and the catalogue lacks.
type unknownHotel struct {
	catalogue.Ref
	Line int `json:"line"`
}

func (a *app) linkFile(ctx context.Context, path string, takeBack bool) error {
	return a.writingCatalogue(ctx, func(c *catalogue.Catalogue) error {
		links, err := readFile(path, a.stdin, func(r io.Reader) ([]linkfile.Link, error) { return linkfile.Read(r, a.process.Suppliers) })
		if err != nil {
			return usage(fmt.Errorf("--file %q: %w", path, err))
		}
		if takeBack {
			return a.withdrawLinks(ctx, c, links)
		}
		unknown, err := findUnknown(ctx, c, links)
		if err != nil {
			return err
		}
		summary, err := c.Import(ctx, decisionsOf(links))
		if err != nil {
			return fmt.Errorf("--file %q: %w", path, err)
		}
		if err := a.printImport(summary, len(links), unknown); err != nil || len(unknown) == 0 {
			return err
		}
		return exitError{code: exitOutOfStep}
	})
}

func (p printer) withdrawLinks(ctx context.Context, c *catalogue.Catalogue, links []linkfile.Link) error {
	summary, withdrawn, err := c.Withdraw(ctx, decisionsOf(links))
	if err != nil {
		return err
	}
	if !p.json {
		p.printf("Took back %s.\n", counted(withdrawn, "link", "links"))
	}
	return p.printCatalogue(summary)
}

// decisionsOf links every two hotels of a row, so that the others stay linked if one is not stored.
func decisionsOf(links []linkfile.Link) (decisions []catalogue.Decision) {
	for _, link := range links {
		for i, hotel := range link.Hotels {
			for _, other := range link.Hotels[:i] {
				decisions = append(decisions, catalogue.Decision{A: other, B: hotel, Same: true})
			}
		}
	}
	return decisions
}

func findUnknown(ctx context.Context, c *catalogue.Catalogue, links []linkfile.Link) ([]unknownHotel, error) {
	var hotels []catalogue.Ref
	var lines []int
	for _, link := range links {
		for _, hotel := range link.Hotels {
			hotels, lines = append(hotels, hotel), append(lines, link.Line)
		}
	}
	indexes, err := c.Lacks(ctx, hotels)
	unknown := []unknownHotel{}
	for _, i := range indexes {
		unknown = append(unknown, unknownHotel{hotels[i], lines[i]})
	}
	return unknown, err
}

func (p printer) printImport(summary catalogue.Summary, rows int, unknown []unknownHotel) error {
	if p.json {
		return printJSON(p, struct {
			catalogue.Summary
			Rows    int            `json:"rows"`
			Unknown []unknownHotel `json:"unknown"`
		}{summary, rows, unknown})
	}
	p.printf("Stored the links of %s.\n", counted(rows, "row", "rows"))
	if err := p.printCatalogue(summary); err != nil || len(unknown) == 0 {
		return err
	}
	p.printf("\n%s not in the catalogue. A link applies once both its hotels are synced and matched.\n", counted(len(unknown), "hotel is", "hotels are"))
	for _, hotel := range unknown[:min(len(unknown), shownUnknown)] {
		p.printf("  line %d: %s\n", hotel.Line, plain(hotel.String()))
	}
	if len(unknown) > shownUnknown {
		p.printf("  and %s more, which --json lists\n", count(len(unknown)-shownUnknown))
	}
	return nil
}
