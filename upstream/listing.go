package upstream

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/mapping"
	"hotelsync/upstream/internal/yamlnode"
)

// paging is how a listing gets from one page to the next.
type paging string

const (
	singleReply paging = "single"
	byCursor    paging = "cursor"
	byOffset    paging = "offset"
	byRange     paging = "range"
	byNumber    paging = "page"
	byLink      paging = "link"
)

// pagingPlaceholders lists what a request must hold for each kind of paging.
var pagingPlaceholders = map[paging][]string{
	byCursor: {"cursor"}, byOffset: {"offset"}, byRange: {"from", "to"}, byNumber: {"page"},
}

// listing is a paged request for ids, or for the values that split another listing.
type listing struct {
	route
	paging      paging
	pageSize    int
	firstPage   int
	more        jsonpath.Condition // nil if not given
	items       *jsonpath.Path
	next, total *jsonpath.Path // nil if not given
	sinceFormat string
	sinceMargin time.Duration
	forEach     *listing
	removed     *listing // the hotels withdrawn since then; nil if not given

	// itemKey tells apart items that are objects; nil for the rest.
	itemKey func(*jsonpath.Document) string
}

var (
	pagingKeys  = []string{"paging", "page_size", "first_page", "next", "next_body", "more", "total"}
	listingKeys = slices.Concat(routeKeys, pagingKeys)
)

func compileListing(n yamlnode.Node, s shared) *listing {
	n.Only("key", slices.Concat(listingKeys, changeKeys, []string{"ids", "since_format", "for_each"})...)
	if !n.Present() {
		return nil
	}
	s.languages = s.languages[:1]
	forEach, placeholders := n.Get("for_each"), []string{"since"}
	if forEach.Present() {
		placeholders = append(placeholders, "value")
	}
	l := compilePages(n, s, "listing", "ids", placeholders...)
	l.sinceFormat = n.Get("since_format").Choice("rfc3339", "date", "datetime", "unix", "unix_ms")
	l.compileChanges(n, s)
	if forEach.Present() {
		forEach.Only("key", slices.Concat(listingKeys, []string{"values"})...)
		l.forEach = compilePages(forEach, s, "listing's for_each call", "values")
		if !l.request.Uses("value") {
			forEach.Fail("the listing's path, query or body must hold {value}")
		}
	}
	return l
}

func compilePages(n yamlnode.Node, s shared, label, itemsKey string, placeholders ...string) *listing {
	l := compilePaging(n, s, label, placeholders...)
	items := s.inLanguage(n.Get(itemsKey)).Required()
	var err error
	if l.items, err = l.schema.Root().List(items.Text()); err == nil && !l.items.Many() {
		items.Fail("must go through a list, as in hotels[*].id")
	}
	items.Check(err)
	l.schema.Seal()
	return l
}

// compilePaging leaves it to the caller to set the items and seal the schema.
func compilePaging(n yamlnode.Node, s shared, label string, placeholders ...string) *listing {
	pagingNode := n.Get("paging")
	l := &listing{
		paging: paging(pagingNode.Choice(string(singleReply), string(byCursor), string(byOffset),
			string(byRange), string(byNumber), string(byLink))),
		pageSize:  n.Get("page_size").Count(0),
		firstPage: 1,
	}
	placeholders = slices.Concat(placeholders, pagingPlaceholders[l.paging], []string{"limit"})
	misspelt := pagingNode.Present() && pagingNode.Text() != string(l.paging)
	if misspelt || !pagingNode.Present() {
		// With a wrong paging, allow every placeholder, so that one mistake gives one message.
		placeholders = append(placeholders, "cursor", "offset", "from", "to", "page")
	}
	if slices.Contains(placeholders, "cursor") {
		placeholders = append(placeholders, "cursor:raw")
	}
	s.paged = true
	l.route = compileRoute(n, s, label, placeholders...)
	l.more = mapping.Condition(s.inLanguage(n.Get("more")), l.schema.Root())
	l.check = l.checkPage
	l.next, l.total = optionalPath(n.Get("next"), l.schema.Root()), optionalPath(n.Get("total"), l.schema.Root())

	for _, name := range pagingPlaceholders[l.paging] {
		if !l.request.Uses(name) {
			pagingNode.Fail("the path, query or body must hold {%s}", name)
		}
	}
	for kind, names := range pagingPlaceholders {
		if !pagingNode.Present() && l.request.Uses(names[0]) {
			n.Fail("{%s} needs paging: %s", names[0], kind)
		}
	}
	if l.pageSize == 0 && (l.paging == byRange || l.request.Uses("limit")) {
		n.Fail("needs page_size")
	}
	if l.paging == byCursor {
		n.Get("next").Required()
	} else if l.next != nil && l.paging != byLink && !misspelt {
		n.Get("next").Fail("goes only with paging: cursor or paging: link")
	}
	if l.more != nil && l.paging == singleReply && !misspelt {
		n.Get("more").Fail("needs paging, to say how the next page is asked for")
	}
	if first := n.Get("first_page"); first.Present() {
		var err error
		if l.firstPage, err = strconv.Atoi(first.Text()); err != nil || l.firstPage < 0 {
			first.Fail("expected a whole number of 0 or more")
		} else if l.paging != byNumber && !misspelt {
			first.Fail("goes only with paging: page")
		}
	}
	return l
}

// checkPage keeps an error that came with status 200 from passing for the last page.
func (l *listing) checkPage(r *reply) string {
	d := r.document
	if l.items.Container(d) != 0 || l.expect != nil {
		return ""
	}
	for _, path := range []*jsonpath.Path{l.next, l.total} {
		if path != nil && path.First(d) != 0 {
			return ""
		}
	}
	return "the reply holds no list"
}

func (l *listing) formatSince(since time.Time) string {
	if since.IsZero() {
		return ""
	}
	switch since = since.Add(-l.sinceMargin); l.sinceFormat {
	case "date":
		return since.UTC().Format(time.DateOnly)
	case "datetime":
		return since.UTC().Format(time.DateTime)
	case "unix":
		return strconv.FormatInt(since.Unix(), 10)
	case "unix_ms":
		return strconv.FormatInt(since.UnixMilli(), 10)
	default:
		return since.UTC().Format(time.RFC3339)
	}
}

// itemsIn returns a page's items, and its rows, of which a filter may have left some out. A nil page has none.
func (l *listing) itemsIn(d *jsonpath.Document) (items []string, rows int, err error) {
	if d == nil {
		return nil, 0, nil
	}
	d.Enter(jsonpath.Root)
	l.items.Each(d, func(v jsonpath.Value) bool {
		if l.itemKey != nil {
			items = append(items, l.itemKey(d))
		} else {
			items = append(items, string(d.Text(v)))
		}
		return true
	})
	if d.Exhausted() {
		return nil, 0, errors.New("the page is too large for the listing's filter")
	}
	return items, l.items.CountItems(d), nil
}

// changeKeys are a listing's keys that only a sync of recent changes uses.
var changeKeys = []string{"since_margin", "removed"}

func (l *listing) compileChanges(n yamlnode.Node, s shared) {
	for _, key := range changeKeys {
		if n.Get(key).Present() && !l.request.Uses("since") {
			n.Get(key).Fail("is for sync --since, so the listing's path, query or body must hold {since}")
		}
	}
	if margin := n.Get("since_margin"); margin.Present() {
		var err error
		if l.sinceMargin, err = time.ParseDuration(margin.Text()); err != nil || l.sinceMargin < 0 {
			margin.Fail("expected a duration such as 24h or 10m")
		}
	}
	if removed := n.Get("removed"); removed.Present() {
		removed.Only("key", slices.Concat(listingKeys, []string{"ids"})...)
		l.removed = compilePages(removed, s, "list of removed hotels", "ids", "since")
		l.removed.sinceFormat, l.removed.sinceMargin = l.sinceFormat, l.sinceMargin
	}
}
