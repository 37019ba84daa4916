package upstream

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/yamlnode"
)

// outcome is what became of an attempt.
type outcome string

const (
	succeeded outcome = "ok"
	gone      outcome = "gone"
	throttled outcome = "throttled"
	refused   outcome = "refused"
	failed    outcome = "failed"
)

// route is one kind of request, and how to tell what its replies mean.
type route struct {
	label     string // "content call", "listing"
	request   *request.Endpoint
	schema    *jsonpath.Schema
	rules     []rule
	expect    jsonpath.Condition
	canBeGone bool
	// check says what is wrong with a reply that looks good so far, or "".
	check func(*exchange) string
}

// rule gives a reply its outcome if all its tests hold.
type rule struct {
	statuses []string // such as "404" and "5xx"
	headers  map[string]*regexp.Regexp
	text     *regexp.Regexp
	when     jsonpath.Condition
	outcome  outcome
}

var (
	routeKeys     = append([]string{"expect", "outcomes"}, request.Keys...)
	statusPattern = regexp.MustCompile(`^[2-5](?:\d\d|xx)$`)
)

func compileRoute(n, sharedRules yamlnode.Node, label string, placeholders ...string) route {
	r := route{label: label, request: request.NewEndpoint(n, placeholders...), schema: jsonpath.NewSchema()}
	r.expect = mapping.Condition(n.Get("expect"), r.schema.Root())
	for _, item := range append(n.Get("outcomes").Items(), sharedRules.Items()...) {
		r.rules = append(r.rules, compileRule(item, r.schema.Root()))
	}
	return r
}

func compileRule(n yamlnode.Node, scope jsonpath.Scope) rule {
	n.Only("key", "status", "header", "text", "when", "is")
	r := rule{
		headers: map[string]*regexp.Regexp{},
		text:    n.Get("text").Pattern(),
		when:    mapping.Condition(n.Get("when"), scope),
		outcome: outcome(n.Get("is").Required().Choice(string(failed), string(gone), string(throttled), string(refused))),
	}
	for _, status := range n.Get("status").Items() {
		if r.statuses = append(r.statuses, status.Text()); !statusPattern.MatchString(status.Text()) {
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

// reply is what the supplier answered. The document is nil unless the body is JSON.
type reply struct {
	status   int
	header   http.Header
	body     []byte
	document *jsonpath.Document
}

func (r *rule) matches(reply *reply) bool {
	status := strconv.Itoa(reply.status)
	if r.statuses != nil && !slices.ContainsFunc(r.statuses, func(s string) bool {
		return strings.HasPrefix(status, strings.TrimRight(s, "x"))
	}) {
		return false
	}
	for name, pattern := range r.headers {
		if !slices.ContainsFunc(reply.header.Values(name), pattern.MatchString) {
			return false
		}
	}
	if r.when != nil && (reply.document == nil || !r.when(reply.document)) {
		return false
	}
	return r.text == nil || r.text.Match(reply.body)
}

// classify goes by the profile's rules first, then by the status alone.
func (r *route) classify(reply *reply) outcome {
	result := byStatus(reply.status)
	for i := range r.rules {
		if r.rules[i].matches(reply) {
			result = r.rules[i].outcome
			break
		}
	}
	if result == gone && !r.canBeGone {
		return failed
	}
	return result
}

func byStatus(status int) outcome {
	switch status {
	case http.StatusTooManyRequests:
		return throttled
	case http.StatusUnauthorized, http.StatusForbidden:
		return refused
	case http.StatusNotFound, http.StatusGone:
		return gone
	}
	if status/100 == 2 {
		return succeeded
	}
	return failed
}
