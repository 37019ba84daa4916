//go:build browser

package web

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simulator"
)

// answers presses the key as soon as a person could have seen the pair.
func (b *tab) answers(pair catalogue.Candidate, key string) {
	b.t.Helper()
	b.sees("#pair", pair.Hotel.String(), pair.Other.String())
	b.waitToSee()
	b.do(chromedp.KeyEvent(key))
}

func (b *tab) waitToSee() {
	b.t.Helper()
	b.run(`window.isSeen = false; requestAnimationFrame(() => setTimeout(() => (window.isSeen = true), 210))`)
	b.until(`isSeen`)
}

func (b *tab) listsDecisions(want string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll("#decisions td.whole")].map((cell) => cell.innerText).join(" ") === %q`, want))
}

func (b *tab) hasAskedOnly(origins ...string) {
	b.t.Helper()
	b.until(fmt.Sprintf(`performance.getEntriesByType("resource").every(({ name }) => [location.origin, ...%q.slice(1, -1).split(" ")].includes(new URL(name).origin))`, fmt.Sprint(origins)))
}

func (s *catalogueSite) wantDecision(pair catalogue.Candidate, want string) {
	s.t.Helper()
	got := "none"
	for _, decision := range s.propertyOf(pair.Hotel.String()).Decisions {
		got = map[bool]string{true: "same", false: "different"}[decision.Same]
	}
	if got != want {
		s.t.Errorf("the decision on %s is %s, want %s", pair.Hotel.Ref, got, want)
	}
}

func TestBrowserReviewsPairsWithQuickKeys(t *testing.T) {
	s := newCatalogueSite(t, setup{limits: timeLimits{read: usualLimits.read, reply: 6 * time.Second}})
	pairs := s.candidates("").Candidates
	b := s.openTab()
	b.sees("#suppliers", "north", "south")
	b.sees("#catalogue", "4 pairs waiting")
	b.fits("suppliers-catalogue")
	b.press("#catalogue", "Review: 4 pairs waiting")

	photos := map[string]string{simulator.ID(3): "No photo", simulator.ID(4): "The photo did not load"}
	for _, pair := range pairs {
		b.sees("#pair", pair.Hotel.Name, pair.Hotel.Address, pair.Other.Address, fmt.Sprintf("%.0f m", *pair.Meters), pair.Reasons[0], photos[pair.Hotel.HotelID])
		b.until(`document.querySelector("#pair img").naturalWidth === 600 && !document.querySelector("#pair h3 *")`)
		b.fits("review-" + pair.Hotel.HotelID)
		b.do(chromedp.KeyEvent("n"))
	}

	// Decisions go on while none can be saved.
	release := s.blockWrites()
	b.answers(pairs[0], "s")
	b.answers(pairs[1], "D")
	b.waitToSee()
	b.run(`for (const key of [{ key: "s", repeat: true }, { key: "s", ctrlKey: true }, { key: "d" }, { key: "s" }]) dispatchEvent(new KeyboardEvent("keydown", key))`)
	b.sees("#notice", "before you could see this pair", "a match is running")
	b.listsDecisions("Different saving Different saving Same saving")
	b.sees("#prompt", "1 pair waiting")
	b.do(chromedp.KeyEvent("u"))
	b.answers(pairs[2], "s")
	b.sees("#notice", "waiting too long", "keeps trying")
	b.fits("review-waiting")
	release()
	b.listsDecisions("Same saved Different taken back Different saved Same saved")
	b.lacks("#notice", "match")
	for i, want := range []string{"same", "different", "same", "none"} {
		s.wantDecision(pairs[i], want)
	}

	// Another operator's decisions contradict the pair on show.
	s.decide(http.StatusOK, pairs[3].Hotel.String(), north(1), true)
	s.decide(http.StatusOK, pairs[3].Other.String(), north(1), false)
	b.until(`!document.querySelector("#settled").hidden`)
	b.answers(pairs[3], "s")
	b.sees("#notice", "Refused, and not saved")
	b.sees("#decisions tbody tr", "refused", north(1))
	b.sees("#prompt", "Nothing to review")
	b.fits("review-refused")
	b.do(chromedp.KeyEvent("s"))
	b.sees("#notice", "No pair was on show")

	b.press("#decisions", fmt.Sprintf("Take back %s and %s", pairs[0].Hotel.Ref, pairs[0].Other.Ref))
	b.sees("#pair", pairs[0].Hotel.String())
	b.sees("#decisions tbody tr:last-child", "taken back")
	s.wantDecision(pairs[0], "none")
	b.lacks("#review", "no longer waits")
	b.hasAskedOnly(s.photosURL)
}

func TestBrowserShowsAHotelsPropertyAndPartsIt(t *testing.T) {
	s := newCatalogueSite(t, setup{})
	property := s.propertyOf(north(1))
	b := s.openTab()
	b.do(chromedp.Navigate(s.url + "/suppliers/north/#hotel=" + simulator.ID(1)))
	b.sees("#property", fmt.Sprint("Property ", property.PropertyID), "<b>Kestrel</b>", "Linked to", property.Hotels[1].Reasons[0])
	b.fits("hotel-property")
	b.press("#property", south(1))
	b.isAt(s.url + "/suppliers/south/#hotel=" + simulator.ID(1))

	release := s.blockWrites()
	b.press("#property", "Part from "+north(1))
	b.confirm("Part them", south(1), north(1))
	b.sees("#notice", "a match is running")
	release()
	b.sees("#property", "No other hotel is in it", "is different from")
	b.keepsFocus()
	b.fits("hotel-parted")
	b.press("#property", "Take back")
	b.sees("#property", "Linked to")
	b.lacks("#property", "is different from")
	b.hasAskedOnly()
}

func TestBrowserLinksToTheReviewFromASingleSuppliersPage(t *testing.T) {
	both := newCatalogueSite(t, setup{})
	s := newPortalSite(t, Options{
		Token: testToken, Suppliers: []Supplier{both.north.as("north")},
		Catalogue: func() (*catalogue.Catalogue, error) { return both.catalogue, nil },
	}, usualLimits)
	s.behindProxy()
	b := s.openTab()
	b.signIn(testToken)
	b.press("#catalogue", "Review: 4 pairs waiting")
	b.sees("#pair", "north:", "south:")
	b.until(`[...document.querySelectorAll("#pair a")].map((link) => link.innerText.split(":")[0]).join() === "north"`)
	b.run(`fetch("sign-out", { method: "POST" })`) // as when the session ends
	b.signIn(testToken)
	b.sees("#prompt", "4 pairs waiting")
	b.isAt(s.url + "review")
}
