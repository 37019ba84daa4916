//go:build browser

package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
)

// behindProxy moves the site under a path prefix.
func (s *site) behindProxy() {
	backend, err := url.Parse(s.url)
	s.check(err)
	proxy := httptest.NewServer(http.StripPrefix("/sync", httputil.NewSingleHostReverseProxy(backend)))
	s.t.Cleanup(proxy.Close)
	s.url = proxy.URL + "/sync/"
}

func (b *tab) isAt(address string) {
	b.t.Helper()
	b.until(fmt.Sprintf("location.href === %q", address))
}

func (b *tab) signIn(token string) {
	b.t.Helper()
	b.until(`document.querySelector("#token")`)
	b.typeInto("#token", token+"\r")
}

func TestBrowserShowsSeveralSuppliersBehindOneSignIn(t *testing.T) {
	good, shrunk := newSite(t, setup{}), newSite(t, setup{})
	good.finish(ledger.Succeeded, "POST /api/runs", "")
	shrunk.finish(ledger.Succeeded, "POST /api/runs", "")
	shrunk.loseHotels()
	s := newSeveral(t, testToken, good.as("alpine"), shrunk.as("coastal"), misconfigured())
	s.behindProxy()
	b := s.openTab()

	link := s.url + "suppliers/alpine/#hotel=" + simulator.ID(3)
	b.do(chromedp.Navigate(link))
	b.signIn("wrong")
	b.sees("main", "That is not the token")
	b.signIn(testToken)
	b.sees("#hotel", simulator.ID(3))
	b.isAt(link)

	b.run(`fetch("../../sign-out", { method: "POST" })`) // as when the session ends
	b.signIn(testToken)
	b.sees("#hotel", simulator.ID(3))
	b.isAt(link)

	b.press("header", "All suppliers")
	b.sees("#all", "2 of 3 suppliers need attention")
	b.sees("#suppliers > :first-child", "acme", "Not available", wrongSettings)
	b.sees("#supplier-coastal", "15 held")
	b.sees("#suppliers > :last-child", "alpine", "just now", "20 hotels written")
	b.fits("suppliers")
	b.press("#suppliers", "acme")
	b.sees("main", "acme is not available", wrongSettings)
	b.fits("unavailable")
	b.press("header", "All suppliers")
	b.press("#suppliers", "coastal")
	b.sees("#verdict", "15 of 20")
	b.press("header", "Sign out")
	b.isAt(s.url + "sign-in")
}

func TestBrowserKeepsASharedLinkThroughSigningIn(t *testing.T) {
	s := newSite(t, setup{token: testToken})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	b := s.openTab()
	b.do(chromedp.Navigate(s.url + "/#run=1"))
	b.signIn(testToken)
	b.sees("#details", "Rows written")
	b.isAt(s.url + "/#run=1")
}

func TestBrowserPagesThroughHeldChangesAndAcceptsSome(t *testing.T) {
	s, names, images := holdTwice(t)
	var oldName string
	s.check(s.connect().QueryRow(t.Context(), `SELECT name FROM hotels WHERE hotel_id = $1`, simulator.ID(1)).Scan(&oldName))
	b := s.openTab()
	b.press("#verdict", "Look through the held changes")
	b.sees("#held", "40 hotels", "30 hotels", "Accept all 2 findings…", "1–25 of")
	b.until(`!document.querySelector("#verdict").checkVisibility()`)
	b.press("#held", fmt.Sprintf("Finding %d", names))
	b.sees("#held-hotels", "1–25 of 40", simulator.ID(1)+" "+oldName+" TEST")
	choose := func(n int) { b.do(chromedp.Click(chromedp.CSS(fmt.Sprintf("#held input[value=%q]", simulator.ID(n))))) }
	choose(1)
	b.fits("held")
	b.press("#held-hotels", "Next")
	b.sees("#held-hotels", "26–40 of 40")
	b.press("#held-hotels", "Previous")
	b.sees("#held-hotels", "1–25 of 40")
	b.until(`document.querySelectorAll("#held input:checked").length === 1`)
	b.press("#held-hotels", "Next")
	b.sees("#held-hotels", "26–40 of 40")
	b.until(`!document.querySelector("#held input:checked")`)
	b.press("#held-hotels", simulator.ID(31))
	b.until(`document.querySelector("#held").hidden`)
	b.sees("#hotel", "← Held changes")
	b.run(`history.back()`)
	b.until(`!document.querySelector("#held").hidden`)
	b.sees("#held-hotels", "26–40 of 40")
	choose(31)
	b.press("#held-hotels", "Accept 2 chosen…")
	b.sees("#question", "goes on holding 1 hotel")
	b.fits("held-question")
	b.confirm("Accept", "writes the held rows of 1 hotel, and removes 0 hotels", simulator.ID(1)+", "+simulator.ID(31), "No other finding")
	b.sees("#held", "38 hotels", "30 hotels")
	s.wantLive(1, 0)

	// Another operator accepts a hotel while the question is open.
	b.press("#held", fmt.Sprintf("Accept finding %d", images))
	b.sees("#question", "writes the held rows of 21 hotels", "goes on holding 9 hotels")
	s.finish(ledger.Succeeded, "POST /api/held/accept", fmt.Sprintf(`{"hotel_ids": [%q]}`, simulator.ID(60)))
	b.confirm("Accept")
	b.confirm("Accept", "has changed since you were asked", "writes the held rows of 20 hotels")
	b.lacks("#held", fmt.Sprintf("Finding %d", images))
	b.press("#held", fmt.Sprintf("Accept finding %d", names))
	s.wantLive(2, 21)
	b.confirm("Accept", "writes the held rows of 38 hotels")
	b.sees("#held", "Nothing is held")
	s.inStep()
	b.press("#held", "← Overview")
	b.until(`document.querySelector("#verdict").checkVisibility()`)
}
