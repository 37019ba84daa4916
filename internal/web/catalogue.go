package web

import (
	"context"
	"net/http"
	"net/url"

	"hotelsync/internal/catalogue"
)

const (
	defaultCandidates = 50
	maxCandidates     = 1000
	maxOffset         = 1<<31 - 1
)

var errNoCatalogue = refuse(http.StatusNotFound, "there is no catalogue; set HOTELSYNC_CATALOGUE to keep one")

// catalogueServer answers the catalogue's routes. Decisions have a lane of their
// own, so that those which wait for a match take one connection, and hold up no reader.
type catalogueServer struct {
	*process
	readLane, decisionLane lane
}

func newCatalogueServer(p *process) *catalogueServer {
	return &catalogueServer{process: p, readLane: newLane(), decisionLane: newLane()}
}

// described returns the catalogue's routes that openapi.yaml describes.
func (s *catalogueServer) described() map[string]http.Handler {
	return map[string]http.Handler{
		"GET /api/catalogue/candidates": endpoint(s.process, http.StatusOK, s.listCandidates),
		"POST /api/catalogue/decide":    endpoint(s.process, http.StatusOK, s.decide),
		"POST /api/catalogue/take-back": endpoint(s.process, http.StatusOK, s.takeBack),
		"GET /api/catalogue/property":   endpoint(s.process, http.StatusOK, s.showProperty),
		"GET /api/catalogue/changes":    endpoint(s.process, http.StatusOK, s.listChanges),
	}
}

func withCatalogue[T any](ctx context.Context, p *process, l lane, use func(*catalogue.Catalogue) (T, error)) (result T, err error) {
	if p.Catalogue == nil {
		return result, errNoCatalogue
	}
	c, err := p.Catalogue()
	if err != nil {
		return result, refuse(http.StatusServiceUnavailable, "%s", err)
	}
	return inLane(ctx, l, func() (T, error) { return use(c) })
}

func (s *catalogueServer) listCandidates(r *http.Request) (page catalogue.CandidatePage, err error) {
	query, err := readQuery(r, "offset", "limit")
	if err != nil {
		return page, err
	}
	offset, err := intParameter(query, "offset", 0, 0, maxOffset)
	if err != nil {
		return page, err
	}
	limit, err := intParameter(query, "limit", defaultCandidates, 1, maxCandidates)
	if err != nil {
		return page, err
	}
	page, err = withCatalogue(r.Context(), s.process, s.readLane, func(c *catalogue.Catalogue) (catalogue.CandidatePage, error) {
		return c.Candidates(r.Context(), offset, limit)
	})
	for i := range page.Candidates {
		dropOddPhoto(&page.Candidates[i].Hotel)
		dropOddPhoto(&page.Candidates[i].Other)
	}
	return page, err
}

func (s *catalogueServer) showProperty(r *http.Request) (property catalogue.Property, err error) {
	query, err := readQuery(r, "hotel")
	if err != nil {
		return property, err
	}
	ref, err := parseRef("hotel", query.Get("hotel"))
	if err != nil {
		return property, err
	}
	property, err = withCatalogue(r.Context(), s.process, s.readLane, func(c *catalogue.Catalogue) (catalogue.Property, error) {
		return c.PropertyOf(r.Context(), ref)
	})
	for i := range property.Hotels {
		dropOddPhoto(&property.Hotels[i].Hotel)
	}
	return property, err
}

// dropOddPhoto keeps only an absolute http(s) address, with no password for the browser to send.
func dropOddPhoto(hotel *catalogue.Hotel) {
	address, err := url.Parse(hotel.Photo)
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" || address.User != nil {
		hotel.Photo = ""
	}
}

func (s *catalogueServer) listChanges(r *http.Request) (page catalogue.FeedPage, err error) {
	query, err := readQuery(r, "after", "limit")
	if err != nil {
		return page, err
	}
	limit, err := intParameter(query, "limit", defaultChanges, 1, maxChanges)
	if err != nil {
		return page, err
	}
	return withCatalogue(r.Context(), s.process, s.readLane, func(c *catalogue.Catalogue) (catalogue.FeedPage, error) {
		return c.ReadFeed(r.Context(), query.Get("after"), limit)
	})
}

func parseRef(name, text string) (catalogue.Ref, error) {
	ref, err := catalogue.ParseRef(text)
	if err != nil {
		return ref, badRequest("%s: %s", name, err)
	}
	return ref, nil
}

// showReview is the one page that may load images from other hosts: the suppliers' photos.
func (s *catalogueServer) showReview(w http.ResponseWriter, r *http.Request) {
	if s.Catalogue == nil {
		s.fail(w, r, errNoCatalogue)
		return
	}
	w.Header().Set("Content-Security-Policy", contentPolicy("'self' http: https:"))
	data := s.page()
	if !s.Several {
		data = s.pageOf(s.Suppliers[0])
	}
	showPage(w, http.StatusOK, "review.html", data)
}
