package upstream

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotelsync/upstream/internal/attempt"
	"hotelsync/upstream/internal/jsonpath"
	"hotelsync/upstream/internal/request"
)

// maxIdlePages ends a listing that hands out new cursors but no new hotels.
const maxIdlePages = 1000

// maxEmptyPages ends a listing whose total is far too high, before it uses up the quota.
const maxEmptyPages = 100

var errLastPage = errors.New("last page")

// pager knows how to ask for the next page, and notices when it goes round in circles.
type pager struct {
	*listing
	sender *sender
	text   map[string]string // the request's placeholders
	link   *url.URL
	page   int
	offset int
	tally  tally
	widest int // the most rows on one page
	empty  int // pages in a row without rows
	idle   int // pages in a row that held nothing new
	seed   maphash.Seed
	seen   map[uint64]struct{} // hashes of cursors, links and pages
	// listed has a bit set for each item so far, so it stays small even for ten
	// million. Some new items pass for old, but never those of maxIdlePages pages in a row.
	listed map[uint64]uint64
}

const listedBits = 1 << 25

func newPager(s *sender, plan plan) *pager {
	p := &pager{
		listing: plan.Listing, sender: s, text: map[string]string{"since": plan.Listing.formatSince(plan.Since), "value": plan.Value},
		tally: tally{label: plan.Listing.Label}, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}, listed: map[uint64]uint64{},
	}
	if plan.Value != "" {
		p.tally.label += " for " + s.excerpt([]byte(plan.Value))
	}
	return p
}

func (p *pager) nextQuery() query {
	p.page++
	for name, number := range map[string]int{
		"limit": p.pageSize, "page": p.firstPage + p.page - 1, "offset": p.offset, "from": p.offset + 1, "to": p.offset + p.pageSize,
	} {
		p.text[name] = strconv.Itoa(number)
	}
	q := p.sender.newQuery(&p.route, request.Values{Text: p.text})
	q.url = cmp.Or(p.link, q.url)
	return q
}

func (p *pager) failure(problem string, result attempt.Result) error {
	return &pageError{fmt.Sprintf("page %d of the %s: %s", p.page, p.tally.label, problem), result}
}

// turn moves on from a page of so many rows, which its items tell from other pages.
// The error is errLastPage, or says why there is no way on.
func (p *pager) turn(r *reply, items []string, rows int) error {
	d := r.document
	if d == nil {
		return errLastPage
	}
	d.Enter(jsonpath.Root)
	held, stated := rows, 0
	if p.itemKey == nil {
		held = max(rows, len(items)) // with nested lists, the total may count either
	}
	if p.total != nil {
		number, err := strconv.Atoi(string(d.Text(p.total.First(d))))
		stated, p.tally.hasTotal = number, p.tally.hasTotal || err == nil
	}
	p.tally.add(held, stated)
	repeated := len(items) > 0 && p.repeats("page", items...)
	p.idle++
	anyNew := p.noteListed(items)
	if anyNew || len(items) == 0 && rows > 0 && p.next == nil {
		p.idle = 0
	}
	if p.idle > maxIdlePages {
		return fmt.Errorf("%d pages in a row held nothing new, so the listing would never end", maxIdlePages)
	}

	switch {
	case repeated && p.paging != byCursor && p.paging != byLink && !r.ended:
		return errors.New("it repeats an earlier page, so the supplier ignores the paging parameters")
	case r.ended, p.paging == singleReply, p.more != nil && !p.more(d):
		return errLastPage
	case p.paging == byCursor:
		return p.followCursor(string(d.Text(p.next.First(d))), d.Kind(p.next.First(d)))
	case p.paging == byLink:
		return p.followLink(r)
	case rows == 0:
		return p.skipEmptyPage()
	}
	// A short page is not taken for the last, as suppliers may cap the page size.
	p.offset, p.widest, p.empty = p.offset+rows, max(p.widest, rows), 0
	if p.more == nil && stated >= rows && p.offset >= stated {
		return errLastPage
	}
	return nil
}

// skipEmptyPage goes on if more or the total says that rows lie beyond it.
func (p *pager) skipEmptyPage() error {
	p.offset += cmp.Or(p.widest, p.pageSize, 1)
	if p.empty++; p.more == nil && (p.offset >= p.tally.total || p.empty == maxEmptyPages) {
		return errLastPage
	}
	return nil
}

// noWayOn is the end, unless the page has met more.
func (p *pager) noWayOn(lacking string) error {
	if p.more != nil {
		return fmt.Errorf("it says that there is more, but gives no %s; check next and more", lacking)
	}
	return errLastPage
}

func (p *pager) noteListed(items []string) (anyNew bool) {
	for _, item := range items {
		at := maphash.String(p.seed, item) % listedBits
		bit := uint64(1) << (at % 64)
		anyNew = anyNew || p.listed[at/64]&bit == 0
		p.listed[at/64] |= bit
	}
	return anyNew
}

func (p *pager) repeats(kind string, texts ...string) bool {
	hash := maphash.String(p.seed, kind+"\x00"+strings.Join(texts, "\x00"))
	_, seen := p.seen[hash]
	p.seen[hash] = struct{}{}
	return seen
}

func (p *pager) followCursor(cursor string, kind jsonpath.Kind) error {
	switch {
	case kind >= jsonpath.Array:
		return errors.New("its next cursor is not text or a number")
	case cursor == "":
		return p.noWayOn("cursor")
	case p.repeats("cursor", cursor):
		return fmt.Errorf("its next cursor repeats an earlier one, so the listing would never end: %s", p.sender.excerpt([]byte(cursor)))
	}
	p.text["cursor"] = cursor
	return nil
}

func (p *pager) followLink(r *reply) error {
	target := nextLink(r.header.Values("Link"))
	if p.next != nil {
		next := p.next.First(r.document)
		if r.document.Kind(next) >= jsonpath.Array {
			return errors.New("its link to the next page is an object or a list; point next at the URL within it")
		}
		target = string(r.document.Text(next))
	}
	if target == "" {
		return p.noWayOn("link")
	}
	link, err := r.url.Parse(target)
	switch {
	case err != nil:
		shown, _, _ := strings.Cut(target, "?") // the parameters may hold a token
		return fmt.Errorf("its link to the next page is not a URL: %s", p.sender.excerpt([]byte(shown)))
	case !sameOrigin(link, r.url):
		cause, seen := leadsAway(link, r.url)
		return fmt.Errorf("its link to the next page %s: %s", cause, p.sender.excerpt([]byte(seen)))
	case p.repeats("link", link.String()):
		return errors.New("its link to the next page repeats an earlier one, so the listing would never end")
	}
	p.link = link
	return nil
}

var (
	linkPattern     = regexp.MustCompile(`<([^>]*)>((?:[^<"]|"[^"]*")*)`)
	relationPattern = regexp.MustCompile(`(?i);\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))`)
)

// nextLink is lenient, as suppliers add parameters that RFC 8288 does not allow.
func nextLink(headers []string) string {
	for _, link := range linkPattern.FindAllStringSubmatch(strings.Join(headers, ","), -1) {
		relation := relationPattern.FindStringSubmatch(link[2])
		if relation != nil && slices.Contains(strings.Fields(strings.ToLower(relation[1]+relation[2])), "next") {
			return link[1]
		}
	}
	return ""
}
