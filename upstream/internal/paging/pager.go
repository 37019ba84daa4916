package paging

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
	"hotelsync/upstream/internal/profile"
	"hotelsync/upstream/internal/request"
	"hotelsync/upstream/internal/transport"
)

// maxIdlePages ends a listing that hands out new cursors but no new hotels.
const maxIdlePages = 1000

// maxEmptyPages ends a listing whose total is far too high, before it uses up the quota.
const maxEmptyPages = 100

var errLastPage = errors.New("last page")

// pager knows how to ask for the next page, and notices when it goes round in circles.
type pager struct {
	*profile.Listing
	sender *transport.Sender
	text   map[string]string // the request's placeholders
	link   *url.URL
	page   int
	offset int
	tally  Tally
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

func newPager(s *transport.Sender, plan Plan) *pager {
	p := &pager{
		Listing: plan.Listing, sender: s, text: map[string]string{"since": plan.Listing.FormatSince(plan.Since), "value": plan.Value},
		tally: Tally{label: plan.Listing.Label}, seed: maphash.MakeSeed(), seen: map[uint64]struct{}{}, listed: map[uint64]uint64{},
	}
	if plan.Value != "" {
		p.tally.label += " for " + s.Excerpt([]byte(plan.Value))
	}
	return p
}

func (p *pager) nextQuery() transport.Query {
	p.page++
	for name, number := range map[string]int{
		"limit": p.PageSize, "page": p.FirstPage + p.page - 1, "offset": p.offset, "from": p.offset + 1, "to": p.offset + p.PageSize,
	} {
		p.text[name] = strconv.Itoa(number)
	}
	q := p.sender.NewQuery(&p.Route, request.Values{Text: p.text})
	q.URL = cmp.Or(p.link, q.URL)
	return q
}

func (p *pager) failure(problem string, result attempt.Result) error {
	return &PageError{fmt.Sprintf("page %d of the %s: %s", p.page, p.tally.label, problem), result}
}

// turn moves on from a page of so many rows, which its items tell from other pages.
// The error is errLastPage, or says why there is no way on.
func (p *pager) turn(r *profile.Reply, items []string, rows int) error {
	d := r.Document
	if d == nil {
		return errLastPage
	}
	d.Enter(jsonpath.Root)
	held, stated := rows, 0
	if p.ItemKey == nil {
		held = max(rows, len(items)) // with nested lists, the total may count either
	}
	if p.Total != nil {
		number, err := strconv.Atoi(string(d.Text(p.Total.First(d))))
		stated, p.tally.hasTotal = number, p.tally.hasTotal || err == nil
	}
	p.tally.add(held, stated)
	repeated := len(items) > 0 && p.repeats("page", items...)
	p.idle++
	anyNew := p.noteListed(items)
	if anyNew || len(items) == 0 && rows > 0 && p.Next == nil {
		p.idle = 0
	}
	if p.idle > maxIdlePages {
		return fmt.Errorf("%d pages in a row held nothing new, so the listing would never end", maxIdlePages)
	}

	switch {
	case repeated && p.Paging != profile.ByCursor && p.Paging != profile.ByLink && !r.Ended:
		return errors.New("it repeats an earlier page, so the supplier ignores the paging parameters")
	case r.Ended, p.Paging == profile.SingleReply, p.More != nil && !p.More(d):
		return errLastPage
	case p.Paging == profile.ByCursor:
		return p.followCursor(string(d.Text(p.Next.First(d))), d.Kind(p.Next.First(d)))
	case p.Paging == profile.ByLink:
		return p.followLink(r)
	case rows == 0:
		return p.skipEmptyPage()
	}
	// A short page is not taken for the last, as suppliers may cap the page size.
	p.offset, p.widest, p.empty = p.offset+rows, max(p.widest, rows), 0
	if p.More == nil && stated >= rows && p.offset >= stated {
		return errLastPage
	}
	return nil
}

// skipEmptyPage goes on if more or the total says that rows lie beyond it.
func (p *pager) skipEmptyPage() error {
	p.offset += cmp.Or(p.widest, p.PageSize, 1)
	p.empty++
	if p.More == nil && (p.offset >= p.tally.Total || p.empty == maxEmptyPages) {
		return errLastPage
	}
	return nil
}

// endWithout takes a missing cursor or link for the last page, unless the page says that there is more.
func (p *pager) endWithout(lacking string) error {
	if p.More != nil {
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
		return p.endWithout("cursor")
	case p.repeats("cursor", cursor):
		return fmt.Errorf("its next cursor repeats an earlier one, so the listing would never end: %s", p.sender.Excerpt([]byte(cursor)))
	}
	p.text["cursor"] = cursor
	return nil
}

func (p *pager) followLink(r *profile.Reply) error {
	target := nextLink(r.Header.Values("Link"))
	if p.Next != nil {
		next := p.Next.First(r.Document)
		if r.Document.Kind(next) >= jsonpath.Array {
			return errors.New("its link to the next page is an object or a list; point next at the URL within it")
		}
		target = string(r.Document.Text(next))
	}
	if target == "" {
		return p.endWithout("link")
	}
	link, err := r.URL.Parse(target)
	switch {
	case err != nil:
		shown, _, _ := strings.Cut(target, "?") // the parameters may hold a token
		return fmt.Errorf("its link to the next page is not a URL: %s", p.sender.Excerpt([]byte(shown)))
	case !transport.SameOrigin(link, r.URL):
		cause, seen := transport.LeadsAway(link, r.URL)
		return fmt.Errorf("its link to the next page %s: %s", cause, p.sender.Excerpt([]byte(seen)))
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
