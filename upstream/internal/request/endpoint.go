package request

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/go-faster/jx"

	"hotelsync/upstream/internal/yamlnode"
)

// Keys lists the keys of a profile that describe an Endpoint.
var Keys = []string{"method", "path", "query", "headers", "body"}

// Endpoint is a request with placeholders.
type Endpoint struct {
	Method string
	path   template
	query  []parameter
	body   jsonTemplate
	// Header has what this request adds to those of Auth. It must not be changed.
	Header http.Header
	used   map[string]bool

	nextBody  jsonTemplate // replaces body once there is a cursor
	languages Languages
}

type parameter struct {
	name     string // escaped
	value    template
	repeated bool // once for each id or language
}

// NewEndpoint reads an endpoint that may use the named placeholders, and those of the languages.
// Common is the headers that the profile gives every request.
func NewEndpoint(n, common yamlnode.Node, languages Languages, names ...string) *Endpoint {
	allowed, path, body := allow(slices.Concat(names, languagePlaceholders)...), n.Get("path").Required(), n.Get("body")
	e := &Endpoint{Method: n.Get("method").Choice(http.MethodGet, http.MethodPost), used: allowed.used, languages: languages}
	if text := path.Text(); !strings.HasPrefix(text, "/") || strings.ContainsAny(text, "?#") {
		path.Fail("must start with / and is added to base_url; parameters go under query")
	}
	e.path = allowed.template(path).mapLiterals(func(literal string) string {
		decoded, err := url.PathUnescape(literal)
		path.Check(err)
		return (&url.URL{Path: decoded, RawPath: literal}).EscapedPath()
	})
	e.query = allowed.parameters(n.Get("query"))
	e.readHeaders(n.Get("headers"), common)
	if body.Present() {
		e.body = allowed.json(body)
		if e.Method != http.MethodPost {
			body.Fail("needs method: POST")
		}
	}
	if next := n.Get("next_body"); next.Present() {
		e.nextBody = allowed.json(next)
		if !body.Present() || !next.Holds("{cursor") {
			next.Fail("must hold {cursor}, and needs body for the first page")
		}
	}
	if languages.All == nil && (e.Uses("language") || e.Uses("languages")) {
		n.Fail("{language} and {languages} need the profile's key languages, as in languages: {en: ENG, de: ALE}")
	} else if slices.Contains(languages.All, "") && (e.Uses("languages") || slices.Contains(e.path.names, "language")) {
		n.Fail("{languages}, and {language} in the request's path, need a code for every language; an empty one only leaves a parameter out")
	}
	return e
}

// readHeaders allows only the languages as placeholders, so no text of the supplier's can reach a header.
func (e *Endpoint) readHeaders(own, common yamlnode.Node) {
	allowed := placeholders{languagePlaceholders, e.used}
	headers := allowed.headers(own)
	for _, h := range allow(languagePlaceholders...).headers(common) {
		replaced := slices.ContainsFunc(headers, func(other header) bool { return strings.EqualFold(other.name, h.name) })
		if h.varies() && !replaced {
			headers = append(headers, header{h.name, allowed.template(common.Get(h.name))})
		}
	}
	v := Values{languages: e.languages}
	e.Header = http.Header{}
	for _, h := range headers {
		if !h.value.lacks(v) {
			e.Header.Set(h.name, h.value.render(v, verbatim))
		}
	}
}

func (p placeholders) parameters(n yamlnode.Node) []parameter {
	var parameters []parameter
	for _, entry := range n.Entries() {
		for _, item := range entry.Required().Items() {
			value := p.template(item).mapLiterals(escapeQuery)
			parameters = append(parameters, parameter{escapeQuery(entry.Name()), value, entry.IsList() && isPlural(value.only())})
		}
	}
	return parameters
}

// Uses reports whether the placeholder stands anywhere in the request.
func (e *Endpoint) Uses(name string) bool { return e.used[name] }

// URL returns the endpoint's address under base, whose path has no final slash.
func (e *Endpoint) URL(base *url.URL, v Values) *url.URL {
	u := *base
	v.languages = e.languages
	path := e.path.render(v, escapeSegment)
	u.Path, u.RawQuery = base.Path+path, appendQuery(base.RawQuery, e.query, v)
	if base.RawPath != "" || strings.Contains(path, "%") {
		u.RawPath = base.EscapedPath() + path
		u.Path, _ = url.PathUnescape(u.RawPath) // every part of it was escaped here
	}
	return &u
}

// Body returns the request's JSON, or nil if it has none.
func (e *Endpoint) Body(v Values) []byte {
	body := e.body
	if e.nextBody.write != nil && v.Text["cursor"] != "" {
		body = e.nextBody
	}
	if body.write == nil {
		return nil
	}
	var encoder jx.Encoder
	v.languages = e.languages
	body.write(&encoder, v)
	return encoder.Bytes()
}

func appendQuery(query string, parameters []parameter, v Values) string {
	if len(parameters) == 0 {
		return query
	}
	var pairs []string
	if query != "" {
		pairs = append(pairs, query)
	}
	for _, p := range parameters {
		if p.repeated {
			values, _ := v.list(p.value.only())
			for _, value := range values {
				pairs = append(pairs, p.name+"="+escapeQuery(value))
			}
		} else if !p.value.lacks(v) {
			pairs = append(pairs, p.name+"="+p.value.render(v, escapeQuery))
		}
	}
	return strings.Join(pairs, "&")
}

func escapeSegment(text string) string {
	if text == "." || text == ".." {
		return strings.Repeat("%2E", len(text))
	}
	return url.PathEscape(text)
}

// escapeQuery avoids +, which not every server reads as a space.
func escapeQuery(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
