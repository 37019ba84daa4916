// Package profile compiles a supplier's YAML into its requests, the meaning of their replies, and
// their mapping to tables. It sends nothing.
package profile

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"hotelsync/internal/model"
	"hotelsync/upstream/internal/bulk"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// Profile describes a supplier. It never changes, and is safe for concurrent use.
type Profile struct {
	name, description, baseURL string
	fingerprint                string
	rate                       float64

	Auth       *request.Auth
	Charset    Charset
	RateLimits []RateLimit
	Listing    *Listing // nil if it has none
	Bulk       *Bulk    // likewise
	route      string
	// Calls has the first language's, and EveryCall those and then each further language's.
	Calls, EveryCall []*Call

	Dictionaries                       dictionarySpecs
	CallDictionaries, BulkDictionaries []mapping.DictionaryID // those that each mapping uses

	// Zones are those that values are read in. Their rules come from the machine.
	Zones map[string]*time.Location
	// BuiltInModel is that of the built-in profile which this is or extends, and so may grow with an upgrade.
	BuiltInModel model.Spec

	source             *yaml.Node
	model              *model.Model
	Offered, Languages languages
	Translated         model.Set // the tables that depend on the language
}

// RateLimit names the headers that say how much of one quota is left.
type RateLimit struct {
	Remaining, Reset string
	Percent          bool
}

// namePattern leaves the length to compileName, as a counted repeat of these classes takes milliseconds to compile.
var namePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN ._-]*$`)

// compileProfile takes the default language if none is chosen, and the profile's own model if none is bound.
func compileProfile(n yamlnode.Node, chosen languages, bound *model.Model) *Profile {
	n.Only("key", "extends", "name", "description", "base_url", "auth", "headers", "rate", "rate_limits",
		"outcomes", "listing", "calls", "bulk", "route", "lookups", "dictionaries", "null_if", "model", "languages", "charset", "lone_items", "replies")
	p := &Profile{
		name:        compileName(n.Get("name")),
		description: strings.TrimSpace(n.Get("description").Text()),
		baseURL:     n.Get("base_url").Text(),
		rate:        readRate(n.Get("rate")),
		Auth:        request.NewAuth(n.Get("auth"), n.Get("headers")),
		Charset:     readCharset(n.Get("charset")),
		Offered:     readLanguages(n.Get("languages")),
		Languages:   chosen,
		model:       bound,
	}
	if p.baseURL != "" {
		_, err := ParseBaseURL(p.baseURL)
		n.Get("base_url").Check(err)
	}
	for _, limit := range n.Get("rate_limits").Items() {
		limit.Only("key", "remaining", "reset", "percent")
		p.RateLimits = append(p.RateLimits, RateLimit{
			limit.Get("remaining").Required().Text(), limit.Get("reset").Required().Text(), limit.Get("percent").Bool(),
		})
	}
	if chosen == nil {
		p.Languages = append(slices.Clone(p.Offered), language{})[:1]
	}
	if bound == nil {
		p.model = mapping.ReadModel(n.Get("model"), len(p.Languages) > 1)
	}
	s := shared{rules: n.Get("outcomes"), headers: n.Get("headers"), vocabulary: mapping.NewVocabulary(p.model, n.Get("lookups"), n.Get("null_if")), languages: p.Languages}
	p.Zones = s.vocabulary.Zones
	s.loneItems = n.Get("lone_items").Bool()
	s.xml = n.Get("replies").Choice(bulk.JSON, bulk.XML) == bulk.XML
	p.Dictionaries = declareDictionaries(n.Get("dictionaries"), s)
	p.Listing = compileListing(n.Get("listing"), s)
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
		p.Calls, all = append(p.Calls, c), append(all, c.Tables[0])
		if !c.Optional {
			certain = append(certain, c.Tables[0])
		}
	}
	if p.model != nil {
		mapping.CheckFed(n, p.model, all, certain)
	}
	p.EveryCall = slices.Clone(p.Calls)
	for s.language = 1; s.language < len(p.Languages); s.language++ {
		for i, item := range n.Items() {
			c := p.Calls[i]
			if c.perLanguage() {
				c = compileCall(item, s, i)
				p.EveryCall = append(p.EveryCall, c)
			}
			p.Translated |= c.Tables[s.language].Feeds
		}
	}
	p.CallDictionaries = dictionariesOf(p.EveryCall)
}

func compileName(n yamlnode.Node) string {
	name := n.Required().Text()
	if !namePattern.MatchString(name) || utf8.RuneCountInString(name) > 63 {
		n.Fail("use up to 63 letters, digits, spaces, dots, dashes and underscores")
	}
	return name
}

func readRate(n yamlnode.Node) float64 {
	rate, err := strconv.ParseFloat(n.Text(), 64)
	inRange := err == nil && rate > 0 && rate <= 1e6
	if n.Present() && !inRange {
		n.Fail("expected requests a second, above 0 and up to 1000000, such as 20 or 0.5")
	}
	return rate
}

// ParseBaseURL never quotes the text, which may hold a password.
func ParseBaseURL(text string) (*url.URL, error) {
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

// Rate returns the default ceiling in requests a second, 0 if the profile has none.
func (p *Profile) Rate() float64 { return p.rate }

// Fingerprint changes with the profile's meaning and the languages in use, but not with its comments,
// description, route, rate, layout or order of keys.
func (p *Profile) Fingerprint() string { return p.fingerprint }

// Model returns the tables that the profile feeds.
func (p *Profile) Model() *model.Model { return p.model }

// BoundTo returns the profile for its Model as the database has it, whose types decide how values are read.
func (p *Profile) BoundTo(m *model.Model) (*Profile, error) { return p.recompile(p.Languages, m) }

// Needs reports which credentials the supplier takes.
func (p *Profile) Needs() (key, secret bool) { return p.Auth.Needs() }

// GroupSize returns the most ids that one request takes, and so one Fetch should.
func (p *Profile) GroupSize() int {
	size := 1
	for _, c := range p.Calls {
		size = max(size, c.MaxIDs)
	}
	return size
}

// CallsPerHotel returns the requests that a hotel costs in all its languages when nothing fails.
func (p *Profile) CallsPerHotel() float64 {
	group, requests := p.GroupSize(), 0
	for _, c := range p.EveryCall {
		requests += (group + c.MaxIDs - 1) / c.MaxIDs
	}
	return float64(requests) / float64(group)
}

// ListsChanges reports whether the listing can be narrowed to recent changes.
func (p *Profile) ListsChanges() bool { return p.HasListing() && p.Listing.Request.Uses("since") }

// GoneIfUnlisted reports whether only the listing can show that a hotel is gone, as no call can.
func (p *Profile) GoneIfUnlisted() bool { return p.HasListing() && p.Listing.absentIsGone }

// ChangeOverlap is how much earlier than the last look to ask for changes: the supplier's
// clock may be behind, its list may lag, and its days may be another zone's.
func (p *Profile) ChangeOverlap() time.Duration {
	if p.ListsChanges() && p.Listing.sinceFormat == "date" {
		return 24 * time.Hour
	}
	return time.Hour
}
