package upstream

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"hotelsync/internal/testkit/nine"
)

func TestAPanicOverAReplyForManyIDsReachesTheCaller(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, plainListing+`
calls:
  - {name: hotels, path: "/h/{ids}", max_ids: 2, root: "[*]", id: id, tables: {hotels: {name: id}}}`))
	broken := true
	c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `[{"id":"1"},{"id":"2"},{"id":"3"}]`)
	}), func(o *Options) {
		o.Observe = func(string, time.Duration) {
			if broken {
				panic("a bug")
			}
		}
	})
	func() {
		defer func() { wantError(t, fmt.Errorf("%v", recover()), "a bug", "panic_test.go") }()
		_, _ = c.Fetch(t.Context(), []string{"1", "2", "3"})
	}()
	broken = false
	wantRows(t, must(c.Fetch(t.Context(), []string{"1", "2"}))[1], nine.Hotels, "2|-|-|-|-|-")
}

func TestAPanicWhileProbingHaltsAndBlamesNoHotel(t *testing.T) {
	for name, bug := range map[string]func(*Options){
		"looking up healthy hotels": func(o *Options) {
			o.Healthy = func(context.Context) []string { panic("a bug with " + testKey) }
		},
		"reading a probe's reply": func(o *Options) {
			o.Observe = func(outcome string, _ time.Duration) {
				if outcome == "ok" {
					panic("a bug with " + testKey)
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := newSupplier(2, func(v visit) bool { return v.id == "h1" && v.send(500, "") }).simulate(t, knowing("h2"), bug)
				_, err := c.Fetch(t.Context(), []string{"h1"})
				wantHalt(t, err, Internal, "internal error", "a bug with [redacted]")
			})
		})
	}
}
