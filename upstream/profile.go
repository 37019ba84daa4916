package upstream

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// Profile describes a supplier. It never changes, and is safe for concurrent use.
type Profile struct {
	name, description, baseURL, fingerprint string

	auth       *request.Auth
	rateLimits []rateLimit
	listing    *listing
	calls      []*call
}

// rateLimit names the headers that say how much of one quota is left.
type rateLimit struct {
	remaining, reset string
	percent          bool
}

// namePattern leaves the length to compileName, as a counted repeat of these classes takes milliseconds to compile.
var namePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN ._-]*$`)

func compileProfile(n yamlnode.Node) *Profile {
	n.Only("key", "name", "description", "base_url", "auth", "headers", "rate_limits",
		"outcomes", "listing", "calls", "lookups", "null_if")
	p := &Profile{
		name:        compileName(n.Get("name")),
		description: strings.TrimSpace(n.Get("description").Text()),
		baseURL:     n.Get("base_url").Text(),
		auth:        request.NewAuth(n.Get("auth"), n.Get("headers")),
		listing:     compileListing(n.Get("listing").Required(), n.Get("outcomes")),
	}
	if p.baseURL != "" {
		_, err := parseBaseURL(p.baseURL)
		n.Get("base_url").Check(err)
	}
	for _, limit := range n.Get("rate_limits").Items() {
		limit.Only("key", "remaining", "reset", "percent")
		p.rateLimits = append(p.rateLimits, rateLimit{
			limit.Get("remaining").Required().Text(), limit.Get("reset").Required().Text(), limit.Get("percent").Bool(),
		})
	}
	vocabulary := mapping.NewVocabulary(n.Get("lookups"), n.Get("null_if"))
	for i, item := range n.Get("calls").Required().Items() {
		p.calls = append(p.calls, compileCall(item, n.Get("outcomes"), vocabulary, i == 0))
		p.calls[i].Index = i
	}
	if !slices.ContainsFunc(p.calls, func(c *call) bool { return c.tables.GivesName && !c.optional }) {
		n.Get("calls").Fail("a call that is not optional must fill the column name of the table hotels")
	}
	return p
}

func compileName(n yamlnode.Node) string {
	name := n.Required().Text()
	if !namePattern.MatchString(name) || utf8.RuneCountInString(name) > 63 {
		n.Fail("use up to 63 letters, digits, spaces, dots, dashes and underscores")
	}
	return name
}

// parseBaseURL never quotes the text, which may hold a password.
func parseBaseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the supplier's URL must look like https://api.example.com/v1")
	}
	if u.User != nil {
		return nil, errors.New("the supplier's URL must not hold credentials; use the API key and secret, with basic under the profile's auth")
	}
	u.Path, u.RawPath = strings.TrimRight(u.Path, "/"), strings.TrimRight(u.RawPath, "/")
	return u, nil
}

// Name returns the supplier's identity, to which a schema is bound.
func (p *Profile) Name() string { return p.name }

// Description returns a line about the supplier.
func (p *Profile) Description() string { return p.description }

// BaseURL returns the profile's own base URL, "" if it has none.
func (p *Profile) BaseURL() string { return p.baseURL }

// Fingerprint changes with the profile's meaning, but not with its comments,
// description, layout or order of keys.
func (p *Profile) Fingerprint() string { return p.fingerprint }

// Needs reports which credentials the supplier takes.
func (p *Profile) Needs() (key, secret bool) { return p.auth.Needs() }

// GroupSize returns the most ids that one request takes, and so one Fetch should.
func (p *Profile) GroupSize() int {
	return slices.MaxFunc(p.calls, func(a, b *call) int { return a.maxIDs - b.maxIDs }).maxIDs
}

// CallsPerHotel returns the requests that a hotel costs when nothing fails.
func (p *Profile) CallsPerHotel() float64 {
	group, requests := p.GroupSize(), 0
	for _, c := range p.calls {
		requests += (group + c.maxIDs - 1) / c.maxIDs
	}
	return float64(requests) / float64(group)
}

// ListsChanges reports whether the listing can be narrowed to recent changes.
func (p *Profile) ListsChanges() bool { return p.listing.request.Uses("since") }
