package run_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestOddValuesAreStoredByTheRules(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	for number, name := range []string{"NUL", "SURROGATE", "BACKSLASH", `'); DROP TABLE hotels; -- {live} \.`} {
		s.Sim.Edit(func(h *simulator.Hotel) { h.Name = name }, simulator.ID(number+1))
	}
	s.Sim.Edit(func(h *simulator.Hotel) { h.Stars = new(4.25) }, simulator.ID(5))
	s.Sim.Edit(func(h *simulator.Hotel) { h.Stars = new(99.0) }, simulator.ID(6))
	s.Sim.Edit(func(h *simulator.Hotel) {
		h.Rooms = []simulator.Room{{ID: "twin", Name: "first"}, {ID: "twin", Name: "second"}}
	}, simulator.ID(7))
	s.ReplaceInReplies(`"NUL"`, `"a\u0000b"`, `"SURROGATE"`, `"a\ud83db"`, `"BACKSLASH"`, `"a\\u0000b"`, `"stars":4.25`, `"stars":"4.5"`)

	ended := s.Run(ledger.Succeeded, Sync())
	Contains(t, fmt.Sprint(ended.DroppedColumns), "hotels.stars out of range 1 1 99 H0000006", "hotel_rooms.room_id row skipped: repeated key")
	Equal(t, "names", Column[string](s, `SELECT name FROM hotels ORDER BY hotel_id LIMIT 3`), []string{"ab", "a\uFFFDb", `a\u0000b`})
	Equal(t, "stars", Column[string](s, `SELECT coalesce(stars::text, 'NULL') FROM hotels WHERE hotel_id = ANY($1) ORDER BY hotel_id`, IDs(5, 6)), []string{"4.5", "NULL"})
	Equal(t, "rooms", Column[string](s, `SELECT r.name || ' of ' || room_count FROM hotel_rooms r JOIN hotel_summaries USING (hotel_id) WHERE hotel_id = 'H0000007'`), []string{"first of 1"})
	s.InStep(append(IDs(1, 3), IDs(5, 7)...)...)
	Equal(t, "the next night", s.Run(ledger.Succeeded, Sync()).Unchanged, 20)
}

func TestOddIDsStayExact(t *testing.T) {
	s := NewSite(t, simulator.Options{})
	asJSON := map[string]string{"9007199254740992": "9007199254740992", "9007199254740993": "9007199254740993"}
	for _, id := range []string{"a/b", "a?b=c#d", "a b", "a%20b", "北京饭店", `{"a",b}\`, "NULL"} {
		asJSON[id] = fmt.Sprintf("%q", id)
	}
	var listed, want []string
	for id, text := range asJSON {
		listed, want = append(listed, `{"id":`+text+`}`), append(want, id)
	}
	s.Answer(CallsTo(simulator.AllEndpoints), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		if call.Endpoint == simulator.Listing {
			fmt.Fprintf(w, `{"hotels":[%s],"next_cursor":null}`, strings.Join(listed, ","))
		} else {
			fmt.Fprintf(w, `{"id":%s,"name":%q}`, asJSON[call.HotelID], call.HotelID)
		}
	})
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 9, Written: 9})
	Equal(t, "exact ids", s.Number(`SELECT count(*) FROM hotels WHERE hotel_id = name AND hotel_id = ANY($1)`, want), 9)
	Equal(t, "the next night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 9, Unchanged: 9})
}

func TestBadRepliesAreCompensatedAndTheOldRowsStay(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20, StallFor: 50 * time.Millisecond})
	s.Config.ChangeGuard = guard.Off
	fault := func(kind simulator.Fault) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { s.Sim.Fail(w, r, kind) }
	}
	text := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
	}
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	fmt.Fprintf(zipper, `{"id":"H0000005","padding":"%s"}`, strings.Repeat("x", 2<<20))
	zipper.Close()
	replies := map[string]http.HandlerFunc{
		"H0000001": fault(simulator.HTMLPage), "H0000002": fault(simulator.ErrorDocument),
		"H0000003": fault(simulator.Cut), "H0000004": fault(simulator.Stalled),
		"H0000005": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(bomb.Bytes())
		},
		"H0000006": text(`{"id":"H0000006","rooms":` + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000) + `}`),
		"H0000007": text(`{"id":"H0000050","rooms":[]}`),
		"H0000008": http.NotFound, // only the first call can say that a hotel is gone
		"H0000009": func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "\x1b[31m\x00 no room at "+r.Header.Get("X-Api-Key"), http.StatusBadRequest)
		},
	}
	s.Answer(func(call simulator.Call) bool {
		return call.Endpoint == simulator.Content && replies[call.HotelID] != nil
	},
		func(w http.ResponseWriter, r *http.Request, call simulator.Call) { replies[call.HotelID](w, r) })
	s.Config.Supplier.MaxReplyBytes = 1 << 20
	bad := IDs(1, 9)
	before := s.Versions(bad...)
	s.Sim.Edit(Rework("new"), IDs(1, 20)...)

	Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 20, Written: 11, Failed: 9})
	Equal(t, "failed", s.FailedHotels(), bad)
	Equal(t, "their rows", s.Versions(bad...), before)
	Equal(t, "attempts", Column[int](s, `SELECT attempts FROM public_sync.compensation ORDER BY hotel_id LIMIT 4`), []int{4, 4, 4, 4})
	s.InStep(bad...)
	if stored := s.Failures()[8].Error; strings.Contains(stored, APIKey) {
		t.Errorf("the key was stored: %q", stored)
	}
}
