package upstream

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// Profile describes a supplier. It never changes, and is safe for concurrent use.
type Profile struct {
	name, description, baseURL string
	fingerprint                string

	auth       *request.Auth
	charset    charset
	rateLimits []rateLimit
	listing    *listing // nil if it has none
	bulk       *bulk    // likewise
	route      string
	// calls has the first language's, and everyCall those and then each further language's.
	calls, everyCall []*call

	dictionaries                       dictionarySpecs
	callDictionaries, bulkDictionaries []mapping.DictionaryID // those that each mapping uses

	source             *yaml.Node
	model              *model.Model
	offered, languages languages
	translated         model.Set // the tables that depend on the language
}

// rateLimit names the headers that say how much of one quota is left.
type rateLimit struct {
	remaining, reset string
	percent          bool
}

// namePattern leaves the length to compileName, as a counted repeat of these classes takes milliseconds to compile.
var namePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN ._-]*$`)

// compileProfile takes the default language if none is chosen, and the profile's own model if none is bound.
func compileProfile(n yamlnode.Node, chosen languages, bound *model.Model) *Profile {
	n.Only("key", "name", "description", "base_url", "auth", "headers", "rate_limits",
		"outcomes", "listing", "calls", "bulk", "route", "lookups", "dictionaries", "null_if", "model", "languages", "charset", "lone_items")
	p := &Profile{
		name:        compileName(n.Get("name")),
		description: strings.TrimSpace(n.Get("description").Text()),
		baseURL:     n.Get("base_url").Text(),
		auth:        request.NewAuth(n.Get("auth"), n.Get("headers")),
		charset:     readCharset(n.Get("charset")),
		offered:     readLanguages(n.Get("languages")),
		languages:   chosen,
		model:       bound,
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
	if chosen == nil {
		p.languages = append(slices.Clone(p.offered), language{})[:1]
	}
	if bound == nil {
		p.model = mapping.ReadModel(n.Get("model"), len(p.languages) > 1)
	}
	s := shared{rules: n.Get("outcomes"), vocabulary: mapping.NewVocabulary(p.model, n.Get("lookups"), n.Get("null_if")), languages: p.languages}
	s.loneItems = n.Get("lone_items").Bool()
	p.dictionaries = declareDictionaries(n.Get("dictionaries"), s)
	p.listing = compileListing(n.Get("listing"), s)
	if n.Get("calls").Present() {
		p.compileCalls(n.Get("calls"), s)
	}
	p.compileBulk(n.Get("bulk"), s)
	return p
}

func (p *Profile) compileCalls(n yamlnode.Node, s shared) {
	var all, certain []*mapping.Tables
	for i, item := range n.Items() {
		c := compileCall(item, s, i)
		if p.calls, all = append(p.calls, c), append(all, c.tables[0]); !c.optional {
			certain = append(certain, c.tables[0])
		}
	}
	if p.model != nil {
		mapping.CheckFed(n, p.model, all, certain)
	}
	p.everyCall = slices.Clone(p.calls)
	for s.language = 1; s.language < len(p.languages); s.language++ {
		for i, item := range n.Items() {
			c := p.calls[i]
			if c.perLanguage() {
				c = compileCall(item, s, i)
				p.everyCall = append(p.everyCall, c)
			}
			p.translated |= c.tables[s.language].Feeds
		}
	}
	p.callDictionaries = dictionariesOf(p.everyCall)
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

// Fingerprint changes with the profile's meaning and the languages in use, but not with its comments,
// description, route, layout or order of keys.
func (p *Profile) Fingerprint() string { return p.fingerprint }

// Model returns the tables that the profile feeds.
func (p *Profile) Model() *model.Model { return p.model }

// BoundTo returns the profile for its Model as the database has it, whose types decide how values are read.
func (p *Profile) BoundTo(m *model.Model) (*Profile, error) { return p.recompile(p.languages, m) }

// Needs reports which credentials the supplier takes.
func (p *Profile) Needs() (key, secret bool) { return p.auth.Needs() }

// GroupSize returns the most ids that one request takes, and so one Fetch should.
func (p *Profile) GroupSize() int {
	size := 1
	for _, c := range p.calls {
		size = max(size, c.maxIDs)
	}
	return size
}

// CallsPerHotel returns the requests that a hotel costs in all its languages when nothing fails.
func (p *Profile) CallsPerHotel() float64 {
	group, requests := p.GroupSize(), 0
	for _, c := range p.everyCall {
		requests += (group + c.maxIDs - 1) / c.maxIDs
	}
	return float64(requests) / float64(group)
}

// ListsChanges reports whether the listing can be narrowed to recent changes.
func (p *Profile) ListsChanges() bool { return p.HasListing() && p.listing.request.Uses("since") }

// ChangeOverlap is how much earlier than the last look to ask for changes: the supplier's
// clock may be behind, its list may lag, and its days may be another zone's.
func (p *Profile) ChangeOverlap() time.Duration {
	if p.ListsChanges() && p.listing.sinceFormat == "date" {
		return 24 * time.Hour
	}
	return time.Hour
}
