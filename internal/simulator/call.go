package simulator

import (
	"net/http"
	"net/url"
	"strings"
)

// Endpoint is one of the API's endpoints, or several joined by |.
type Endpoint uint8

// The reference supplier's endpoints.
const (
	Listing Endpoint = 1 << iota // /v1/hotels
	Details                      // /v1/hotels/{id}, the first call
	Content                      // /v1/hotels/{id}/content, the second call

	AllEndpoints = Listing | Details | Content
)

// Call is what a request asks for.
type Call struct {
	Endpoint Endpoint
	HotelID  string // unescaped; empty for the listing
	Language string // as sent, so empty or "en" for English; empty for the listing

	// The listing's parameters, as sent.
	Cursor, Limit, ChangedSince string
}

func parseCall(r *http.Request) (Call, bool) {
	path := r.URL.EscapedPath()
	if path == "/v1/hotels" {
		query := r.URL.Query()
		return Call{Endpoint: Listing, Cursor: query.Get("cursor"), Limit: query.Get("limit"), ChangedSince: query.Get("changed_since")}, true
	}
	rest, ok := strings.CutPrefix(path, "/v1/hotels/")
	call := Call{Endpoint: Details}
	escapedID, isContent := strings.CutSuffix(rest, "/content")
	if isContent {
		call.Endpoint = Content
	}
	if r.URL.RawQuery != "" {
		call.Language = r.URL.Query().Get("language")
	}
	var err error
	call.HotelID, err = url.PathUnescape(escapedID)
	return call, ok && err == nil && !strings.Contains(escapedID, "/")
}
