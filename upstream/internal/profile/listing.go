package profile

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
	SingleReply paging = "single"
	ByCursor    paging = "cursor"
	byOffset    paging = "offset"
	byRange     paging = "range"
	byNumber    paging = "page"
	ByLink      paging = "link"
)

// pagingPlaceholders lists what a request must hold for each kind of paging.
var pagingPlaceholders = map[paging][]string{
	ByCursor: {"cursor"}, byOffset: {"offset"}, byRange: {"from", "to"}, byNumber: {"page"},
}

// Listing is a paged request for ids, or for the values that split another listing.
type Listing struct {
	Route
	Paging       paging
	PageSize     int
	FirstPage    int
	More         jsonpath.Condition // nil if not given
	items        *jsonpath.Path
	Next, Total  *jsonpath.Path // nil if not given
	sinceFormat  string
	sinceMargin  time.Duration
	absentIsGone bool
	ForEach      *Listing
	Removed      *Listing // the hotels withdrawn since then; nil if not given

	// ItemKey tells apart items that are objects; nil for the rest.
	ItemKey func(*jsonpath.Document) string
}

var (
	pagingKeys  = []string{"paging", "page_size", "first_page", "next", "next_body", "more", "total"}
	listingKeys = slices.Concat(routeKeys, pagingKeys)
)

func compileListing(n yamlnode.Node, s shared) *Listing {
	n.Only("key", slices.Concat(listingKeys, changeKeys, []string{"ids", "since_format", "for_each", "absent"})...)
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
	l.absentIsGone = n.Get("absent").Choice("ask", "gone") == "gone"
	l.compileChanges(n, s)
	l.compileForEach(forEach, s, "listing's", "the listing's")
	return l
}

// compileForEach takes how its label, and a message, name the request that it is for.
func (l *Listing) compileForEach(n yamlnode.Node, s shared, inLabel, inMessage string) {
	if !n.Present() || s.language > 0 {
		return
	}
	n.Only("key", slices.Concat(listingKeys, []string{"values", "for_each"})...)
	var placeholders []string
	if n.Get("for_each").Present() {
		placeholders = []string{"value"}
	}
	l.ForEach = compilePages(n, s, inLabel+" for_each call", "values", placeholders...)
	l.ForEach.compileForEach(n.Get("for_each"), s, inLabel+" outer", "the enclosing for_each's")
	if !l.Request.Uses("value") {
		n.Fail("%s path, query or body must hold {value}", inMessage)
	}
}

func compilePages(n yamlnode.Node, s shared, label, itemsKey string, placeholders ...string) *Listing {
	l := compilePaging(n, s, label, placeholders...)
	items := s.inLanguage(n.Get(itemsKey)).Required()
	var err error
	l.items, err = l.Schema.Root().List(items.Text())
	if err == nil && !l.items.Many() {
		items.Fail("must go through a list, as in hotels[*].id")
	}
	items.Check(err)
	l.Schema.Seal()
	return l
}

// compilePaging leaves it to the caller to set the items and seal the schema.
func compilePaging(n yamlnode.Node, s shared, label string, placeholders ...string) *Listing {
	pagingNode := n.Get("paging")
	l := &Listing{
		Paging: paging(pagingNode.Choice(string(SingleReply), string(ByCursor), string(byOffset),
			string(byRange), string(byNumber), string(ByLink))),
		PageSize:  n.Get("page_size").Count(0),
		FirstPage: 1,
	}
	placeholders = slices.Concat(placeholders, pagingPlaceholders[l.Paging], []string{"limit"})
	misspelt := pagingNode.Present() && pagingNode.Text() != string(l.Paging)
	if misspelt || !pagingNode.Present() {
		// With a wrong paging, allow every placeholder, so that one mistake gives one message.
		placeholders = append(placeholders, "cursor", "offset", "from", "to", "page")
	}
	if slices.Contains(placeholders, "cursor") {
		placeholders = append(placeholders, "cursor:raw")
	}
	s.paged = true
	l.Route = compileRoute(n, s, label, placeholders...)
	l.More = mapping.Condition(s.inLanguage(n.Get("more")), l.Schema.Root())
	l.check = l.checkPage
	l.Next, l.Total = optionalPath(n.Get("next"), l.Schema.Root()), optionalPath(n.Get("total"), l.Schema.Root())

	for _, name := range pagingPlaceholders[l.Paging] {
		if !l.Request.Uses(name) {
			pagingNode.Fail("the path, query or body must hold {%s}", name)
		}
	}
	for kind, names := range pagingPlaceholders {
		if !pagingNode.Present() && l.Request.Uses(names[0]) {
			n.Fail("{%s} needs paging: %s", names[0], kind)
		}
	}
	if l.PageSize == 0 && (l.Paging == byRange || l.Request.Uses("limit")) {
		n.Fail("needs page_size")
	}
	if l.Paging == ByCursor {
		n.Get("next").Required()
	} else if l.Next != nil && l.Paging != ByLink && !misspelt {
		n.Get("next").Fail("goes only with paging: cursor or paging: link")
	}
	if l.More != nil && l.Paging == SingleReply && !misspelt {
		n.Get("more").Fail("needs paging, to say how the next page is asked for")
	}
	if first := n.Get("first_page"); first.Present() {
		var err error
		l.FirstPage, err = strconv.Atoi(first.Text())
		if err != nil || l.FirstPage < 0 {
			first.Fail("expected a whole number of 0 or more")
		} else if l.Paging != byNumber && !misspelt {
			first.Fail("goes only with paging: page")
		}
	}
	return l
}

// checkPage keeps an error that came with status 200 from passing for the last page.
func (l *Listing) checkPage(r *Reply) string {
	d := r.Document
	if l.items.Container(d) != 0 || l.Schema.XML && l.items.EndsInEmptyElement(d) || l.expect != nil {
		return ""
	}
	for _, path := range []*jsonpath.Path{l.Next, l.Total} {
		if path != nil && path.First(d) != 0 {
			return ""
		}
	}
	return "the reply holds no list"
}

func (l *Listing) FormatSince(since time.Time) string {
	if since.IsZero() {
		return ""
	}
	since = since.Add(-l.sinceMargin)
	switch l.sinceFormat {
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

// ItemsIn returns a page's items, and its rows, of which a filter may have left some out. A nil page has none.
func (l *Listing) ItemsIn(d *jsonpath.Document) (items []string, rows int, err error) {
	if d == nil {
		return nil, 0, nil
	}
	d.Enter(jsonpath.Root)
	l.items.Each(d, func(v jsonpath.Value) bool {
		if l.ItemKey != nil {
			items = append(items, l.ItemKey(d))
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

func (l *Listing) compileChanges(n yamlnode.Node, s shared) {
	for _, key := range changeKeys {
		if n.Get(key).Present() && !l.Request.Uses("since") {
			n.Get(key).Fail("is for sync --since, so the listing's path, query or body must hold {since}")
		}
	}
	if margin := n.Get("since_margin"); margin.Present() {
		var err error
		l.sinceMargin, err = time.ParseDuration(margin.Text())
		if err != nil || l.sinceMargin < 0 {
			margin.Fail("expected a duration such as 24h or 10m")
		}
	}
	if removed := n.Get("removed"); removed.Present() {
		removed.Only("key", slices.Concat(listingKeys, []string{"ids"})...)
		l.Removed = compilePages(removed, s, "list of removed hotels", "ids", "since")
		l.Removed.sinceFormat, l.Removed.sinceMargin = l.sinceFormat, l.sinceMargin
	}
}
