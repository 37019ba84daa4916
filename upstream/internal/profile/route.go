package profile

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// Route is one kind of request, and how to tell what its replies mean.
type Route struct {
	attempt.Call
	Request   *request.Endpoint
	Schema    *jsonpath.Schema
	rules     []rule
	expect    jsonpath.Condition
	canBeGone bool
	canEnd    bool // it asks for pages
	// canBeEmpty says that the run can do without the reply: a listing for one value, or a further language.
	canBeEmpty bool
	GivesLink  bool // a secret one, which no message may quote
	IsFile     bool // its reply is the file of hotels, and is not interpreted
	// check says what is wrong with a reply that looks good so far, or "".
	check func(*Reply) string
}

// endOfPages is a rule's outcome for a reply that ends a listing. The attempt counts as one that succeeded.
const endOfPages attempt.Outcome = "end"

// nothingFound is a rule's outcome for a reply that may mean "there is none" as well as "I could not look".
const nothingFound attempt.Outcome = "empty"

// rule gives a reply its outcome if all its tests hold.
type rule struct {
	statuses []string // such as "404" and "5xx"
	headers  map[string]*regexp.Regexp
	text     *regexp.Regexp
	when     jsonpath.Condition
	outcome  attempt.Outcome
}

var (
	routeKeys     = append([]string{"expect", "outcomes"}, request.Keys...)
	statusPattern = regexp.MustCompile(`^[2-5](?:\d\d|xx)$`)
)

// shared is what the compiling of every request needs from the top of the profile.
type shared struct {
	rules      yamlnode.Node
	headers    yamlnode.Node
	vocabulary *mapping.Vocabulary
	loneItems  bool
	xml        bool // what is read is XML
	languages  languages
	language   int  // the one that the request is in
	paged      bool // the request is for pages
}

// inLanguage returns n with the request's language in place of {language}.
func (s shared) inLanguage(n yamlnode.Node) yamlnode.Node { return s.languages[s.language].in(n) }

func (s shared) newSchema() *jsonpath.Schema {
	schema := jsonpath.NewSchema()
	schema.LoneItems, schema.XML = s.loneItems || s.xml, s.xml
	return schema
}

func compileRoute(n yamlnode.Node, s shared, label string, placeholders ...string) Route {
	r := Route{Call: attempt.Call{Label: label}, Schema: s.newSchema(), canEnd: s.paged}
	r.Request = request.NewEndpoint(n, s.headers, s.languages.forRequest(s.language), placeholders...)
	r.canBeEmpty = s.paged && r.Request.Uses("value")
	r.expect = mapping.Condition(s.inLanguage(n.Get("expect")), r.Schema.Root())
	own := n.Get("outcomes").Items()
	for i, item := range append(own, s.rules.Items()...) {
		r.rules = append(r.rules, compileRule(item, r.Schema.Root()))
		if r.rules[i].outcome == endOfPages && (!r.canEnd || i >= len(own)) {
			item.Get("is").Fail("end goes only in the outcomes of a listing, a for_each, a dictionary or bulk's pages")
		}
	}
	return r
}

func compileRule(n yamlnode.Node, scope jsonpath.Scope) rule {
	n.Only("key", "status", "header", "text", "when", "is")
	r := rule{
		headers: map[string]*regexp.Regexp{},
		text:    n.Get("text").Pattern(),
		when:    mapping.Condition(n.Get("when"), scope),
		outcome: attempt.Outcome(n.Get("is").Required().Choice(string(attempt.Failed), string(attempt.Gone), string(attempt.Throttled), string(attempt.Refused), string(endOfPages), string(nothingFound))),
	}
	for _, status := range n.Get("status").Items() {
		r.statuses = append(r.statuses, status.Text())
		if !statusPattern.MatchString(status.Text()) {
			status.Fail("expected a status such as 404 or 5xx")
		}
	}
	for _, header := range n.Get("header").Entries() {
		r.headers[header.Name()] = header.Required().Pattern()
	}
	if len(r.statuses)+len(r.headers) == 0 && r.text == nil && r.when == nil {
		n.Fail("needs a status, header, text or when")
	}
	return r
}

func (r *rule) matches(reply *Reply, body []byte) bool {
	status := strconv.Itoa(reply.Status)
	if r.statuses != nil && !slices.ContainsFunc(r.statuses, func(s string) bool {
		return strings.HasPrefix(status, strings.TrimRight(s, "x"))
	}) {
		return false
	}
	for name, pattern := range r.headers {
		if !slices.ContainsFunc(reply.Header.Values(name), pattern.MatchString) {
			return false
		}
	}
	if r.when != nil && (reply.Document == nil || !r.when(reply.Document)) {
		return false
	}
	return r.text == nil || r.text.Match(body)
}

// classify goes by the profile's rules first, then by the status alone.
func (route *Route) classify(reply *Reply, body []byte) attempt.Outcome {
	result := ByStatus(reply.Status)
	if route.canEnd && reply.Status == http.StatusNoContent {
		result = endOfPages
	}
	for i := range route.rules {
		if route.rules[i].matches(reply, body) {
			result = route.rules[i].outcome
			break
		}
	}
	if result == attempt.Gone && !route.canBeGone || result == nothingFound && !route.canBeEmpty {
		return attempt.Failed
	}
	return result
}

func ByStatus(status int) attempt.Outcome {
	switch status {
	case http.StatusTooManyRequests:
		return attempt.Throttled
	case http.StatusUnauthorized, http.StatusForbidden:
		return attempt.Refused
	case http.StatusNotFound, http.StatusGone:
		return attempt.Gone
	}
	if status/100 == 2 {
		return attempt.Succeeded
	}
	return attempt.Failed
}
