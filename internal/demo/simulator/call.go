package simulator

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// Endpoint is one of the API's endpoints, or several joined by |.
type Endpoint uint8

// The reference supplier's endpoints.
const (
	Listing  Endpoint = 1 << iota // /v1/hotels
	Details                       // /v1/hotels/{id}, the first call
	Content                       // /v1/hotels/{id}/content, the second call
	Pages                         // /v1/pages, whole hotels
	DumpLink                      // POST /v1/dump, which gives the file's link
	DumpFile                      // /files/hotels, the file of whole hotels

	AllEndpoints = Listing | Details | Content | Pages | DumpLink | DumpFile
)

// Call is what a request asks for.
type Call struct {
	Endpoint Endpoint
	HotelID  string // unescaped; empty except for the two calls
	Language string // as sent, so empty or "en" for English; empty for the listing

	// The listing's parameters, as sent.
	Cursor, Limit, ChangedSince string
	// A page's first and last place, counted from 1, as sent.
	From, To string
	// The file's compression, as sent.
	Compression string

	origin    string // where a link leads
	signature string
	badBody   bool
}

func (c Call) method() string {
	if c.Endpoint == DumpLink {
		return http.MethodPost
	}
	return http.MethodGet
}

func parseCall(r *http.Request) (Call, bool) {
	path := r.URL.EscapedPath()
	switch path {
	case "/v1/hotels":
		query := r.URL.Query()
		return Call{Endpoint: Listing, Cursor: query.Get("cursor"), Limit: query.Get("limit"), ChangedSince: query.Get("changed_since")}, true
	case "/v1/pages":
		query := r.URL.Query()
		return Call{Endpoint: Pages, Language: query.Get("language"), From: query.Get("from"), To: query.Get("to")}, true
	case "/v1/dump":
		return parseDumpLink(r), true
	case filePath:
		query := r.URL.Query()
		return Call{Endpoint: DumpFile, Language: query.Get("language"), Compression: query.Get("compression"), signature: query.Get("signature")}, true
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

// parseDumpLink leaves the body to be read again.
func parseDumpLink(r *http.Request) Call {
	body, err := io.ReadAll(io.LimitReader(r.Body, 1<<16))
	r.Body = io.NopCloser(bytes.NewReader(body))
	var asked struct{ Language, Compression string }
	if err == nil && len(body) > 0 {
		err = json.Unmarshal(body, &asked)
	}
	origin := "http://" + r.Host
	if r.TLS != nil {
		origin = "https://" + r.Host
	}
	return Call{Endpoint: DumpLink, Language: asked.Language, Compression: asked.Compression, origin: origin, badBody: err != nil}
}
