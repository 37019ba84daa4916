package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hotelsync/internal/catalogue"
)

// propertyOf returns nil if there is no catalogue, or the hotel is not in it.
func (a *app) propertyOf(ctx context.Context, hotel catalogue.Ref) (*catalogue.Property, error) {
	if a.process.Catalogue == "" {
		return nil, nil
	}
	var property catalogue.Property
	err := a.withCatalogue(ctx, func(c *catalogue.Catalogue) (err error) {
		property, err = c.PropertyOf(ctx, hotel)
		return err
	})
	switch {
	case errors.Is(err, catalogue.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("read the hotel's property: %w", err)
	}
	return &property, nil
}

func (p printer) printProperty(property catalogue.Property) {
	p.printf("Property %d: %s\n", property.PropertyID, plain(joinKnown(property.Name, property.City)))
	var rows [][]string
	for _, m := range property.Hotels {
		rows = append(rows, []string{"", m.String(), joinKnown(m.Name, m.Address, m.City)}, []string{"", "", describeLink(m)})
	}
	for _, d := range property.Decisions {
		rows = append(rows, []string{"", "Decided", describeDecision(d.Hotel, d.Other, d.Same)})
	}
	p.printTable(rows)
}

func describeLink(m catalogue.Member) string {
	if m.LinkedTo == nil {
		return "no other hotel is linked to it"
	}
	how := m.LinkedBy
	if m.Score != nil && m.LinkedBy != "person" {
		how += fmt.Sprintf(", score %.2f", *m.Score)
	}
	text := fmt.Sprintf("linked to %s (%s)", m.LinkedTo, how)
	if len(m.Reasons) > 0 {
		text += ": " + strings.Join(m.Reasons, "; ")
	}
	return text
}

func describeDecision(a, b catalogue.Ref, same bool) string {
	if same {
		return fmt.Sprintf("%s and %s are the same hotel", a, b)
	}
	return fmt.Sprintf("%s and %s are different hotels", a, b)
}
