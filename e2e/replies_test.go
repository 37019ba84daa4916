package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/simulator"
)

func TestOddValuesAreStoredByTheRules(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	for number, name := range []string{"NUL", "SURROGATE", "BACKSLASH", `'); DROP TABLE hotels; -- {live} \.`} {
		s.sim.Edit(func(h *simulator.Hotel) { h.Name = name }, simulator.ID(number+1))
	}
	s.sim.Edit(func(h *simulator.Hotel) { h.Stars = new(4.25) }, simulator.ID(5))
	s.sim.Edit(func(h *simulator.Hotel) { h.Stars = new(99.0) }, simulator.ID(6))
	s.sim.Edit(func(h *simulator.Hotel) {
		h.Rooms = []simulator.Room{{ID: "twin", Name: "first"}, {ID: "twin", Name: "second"}}
	}, simulator.ID(7))
	s.replaceInReplies(`"NUL"`, `"a\u0000b"`, `"SURROGATE"`, `"a\ud83db"`, `"BACKSLASH"`, `"a\\u0000b"`, `"stars":4.25`, `"stars":"4.5"`)

	ended := s.run(0, "sync")
	if ended.Dropped == 0 {
		t.Error("the stars that are out of range were not counted")
	}
	equal(t, "names", column[string](s, `SELECT name FROM hotels ORDER BY hotel_id LIMIT 3`), []string{"ab", "a\uFFFDb", `a\u0000b`})
	equal(t, "stars", column[string](s, `SELECT coalesce(stars::text, 'NULL') FROM hotels WHERE hotel_id = ANY($1) ORDER BY hotel_id`, ids(5, 6)), []string{"4.5", "NULL"})
	equal(t, "rooms", column[string](s, `SELECT r.name || ' of ' || room_count FROM hotel_rooms r JOIN hotel_summaries USING (hotel_id) WHERE hotel_id = 'H0000007'`), []string{"first of 1"})
	s.inStep(append(ids(1, 3), ids(5, 7)...)...)
	equal(t, "the next night", s.run(0, "sync").Unchanged, 20)
}

func TestOddIDsStayExact(t *testing.T) {
	s := newSite(t, simulator.Options{})
	asJSON := map[string]string{"9007199254740992": "9007199254740992", "9007199254740993": "9007199254740993"}
	for _, id := range []string{"a/b", "a?b=c#d", "a b", "a%20b", "北京饭店", `{"a",b}\`, "NULL"} {
		asJSON[id] = fmt.Sprintf("%q", id)
	}
	var listed, want []string
	for id, text := range asJSON {
		listed, want = append(listed, `{"id":`+text+`}`), append(want, id)
	}
	s.answer(callsTo(simulator.AllEndpoints), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		if call.Endpoint == simulator.Listing {
			fmt.Fprintf(w, `{"hotels":[%s],"next_cursor":null}`, strings.Join(listed, ","))
		} else {
			fmt.Fprintf(w, `{"id":%s,"name":%q}`, asJSON[call.HotelID], call.HotelID)
		}
	})
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 9, Written: 9})
	equal(t, "exact ids", s.number(`SELECT count(*) FROM hotels WHERE hotel_id = name AND hotel_id = ANY($1)`, want), 9)
	equal(t, "the next night", s.run(0, "sync").counts, counts{Listed: 9, Unchanged: 9})
}

func TestEmptyListsDeleteTheOldRows(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 30}, func(t *testing.T, s *site, _ string) {
		s.sim.Edit(func(h *simulator.Hotel) { h.Rooms = nil }, ids(1, 30)...)
		s.run(0, "sync")
		equal(t, "rooms", s.number(`SELECT count(*) FROM hotel_rooms`), 0)
		s.inStep()
	})
}

func TestBadRepliesAreCompensatedAndTheOldRowsStay(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 60})
	fault := func(kind simulator.Fault) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { s.sim.Fail(w, r, kind) }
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
	s.answer(func(call simulator.Call) bool {
		return call.Endpoint == simulator.Content && replies[call.HotelID] != nil
	},
		func(w http.ResponseWriter, r *http.Request, call simulator.Call) { replies[call.HotelID](w, r) })
	bad := ids(1, 9)
	before := s.versions(bad...)
	s.sim.Edit(rework("new"), ids(1, 60)...)

	equal(t, "counts", s.with("REQUEST_TIMEOUT=2s", "MAX_REPLY_MB=1").run(3, "sync").counts, counts{Listed: 60, Written: 51, Failed: 9})
	equal(t, "failed", s.failedHotels(), bad)
	equal(t, "their rows", s.versions(bad...), before)
	equal(t, "attempts", column[int](s, `SELECT attempts FROM public_sync.compensation ORDER BY hotel_id LIMIT 4`), []int{4, 4, 4, 4})
	s.inStep(bad...)
	if listed := s.startPlain("failures").exits(0).stdout.String(); strings.Contains(listed, "\x1b") {
		t.Errorf("the supplier's text reaches the terminal raw: %q", listed)
	}
}
