package web

import (
	"context"
	"errors"
	"net/http"

	"hotelsync/internal/catalogue"
)

var errStillWaits = refuse(http.StatusServiceUnavailable, "a running match or a slow database kept the decision waiting too long; try again")

type pairBody struct {
	Hotel string `json:"hotel"`
	Other string `json:"other"`
}

type decisionBody struct {
	pairBody
	// Same is a pointer, so that leaving it out does not part two hotels.
	Same *bool `json:"same"`
}

func (s *catalogueServer) decide(r *http.Request) (catalogue.Summary, error) {
	body, err := readBody[decisionBody](r)
	if err != nil {
		return catalogue.Summary{}, err
	}
	if body.Same == nil {
		return catalogue.Summary{}, badRequest("same must be true or false")
	}
	return s.changePair(r.Context(), body.pairBody, func(c *catalogue.Catalogue, hotel, other catalogue.Ref) (catalogue.Summary, error) {
		return c.Decide(r.Context(), []catalogue.Decision{{A: hotel, B: other, Same: *body.Same}})
	})
}

func (s *catalogueServer) takeBack(r *http.Request) (catalogue.Summary, error) {
	body, err := readBody[pairBody](r)
	if err != nil {
		return catalogue.Summary{}, err
	}
	return s.changePair(r.Context(), body, func(c *catalogue.Catalogue, hotel, other catalogue.Ref) (catalogue.Summary, error) {
		return c.TakeBack(r.Context(), hotel, other)
	})
}

type pairChange func(c *catalogue.Catalogue, hotel, other catalogue.Ref) (catalogue.Summary, error)

func (s *catalogueServer) changePair(ctx context.Context, pair pairBody, change pairChange) (summary catalogue.Summary, err error) {
	hotel, err := parseRef("hotel", pair.Hotel)
	if err != nil {
		return summary, err
	}
	other, err := parseRef("other", pair.Other)
	if err != nil {
		return summary, err
	}
	summary, err = withCatalogue(ctx, s.process, s.decisionLane, func(c *catalogue.Catalogue) (catalogue.Summary, error) { return change(c, hotel, other) })
	if errors.Is(err, catalogue.ErrBusy) || errors.Is(err, context.DeadlineExceeded) {
		return summary, errStillWaits
	}
	return summary, err
}
