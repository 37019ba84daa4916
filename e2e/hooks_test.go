package e2e

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"

	"hotelsync/internal/simulator"
)

// holdAfter lets so many hotel calls pass, and keeps the rest waiting until release is called.
func (s *site) holdAfter(calls int) (release func()) {
	var seen atomic.Int64
	open := make(chan struct{})
	s.sim.Intercept(func(_ http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		if call.Endpoint != simulator.Listing && seen.Add(1) > int64(calls) {
			select {
			case <-open:
			case <-r.Context().Done():
			}
		}
		return false
	})
	release = sync.OnceFunc(func() { close(open) })
	s.t.Cleanup(release)
	return release
}

// answer replaces the supplier's replies to the calls that match.
func (s *site) answer(match func(simulator.Call) bool, reply func(http.ResponseWriter, *http.Request, simulator.Call)) {
	s.sim.Intercept(func(w http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		if !match(call) {
			return false
		}
		reply(w, r, call)
		return true
	})
}

func callsTo(endpoint simulator.Endpoint) func(simulator.Call) bool {
	return func(call simulator.Call) bool { return call.Endpoint&endpoint != 0 }
}

// replaceInReplies changes the raw text of the hotels' replies.
func (s *site) replaceInReplies(pairs ...string) {
	s.answer(callsTo(simulator.Details|simulator.Content), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		status, body := s.sim.Reply(call)
		for i := 0; i < len(pairs); i += 2 {
			body = bytes.ReplaceAll(body, []byte(pairs[i]), []byte(pairs[i+1]))
		}
		w.WriteHeader(status)
		_, _ = w.Write(body)
	})
}

// rework changes a hotel in every table.
func rework(mark string) func(*simulator.Hotel) {
	return func(h *simulator.Hotel) {
		h.Name, h.Address.City = mark, mark
		h.Descriptions = []simulator.Description{{Language: "en", Text: mark}}
		h.Policies = []simulator.Policy{{Text: mark}}
		h.Amenities = []simulator.Amenity{{Code: "pool", Name: mark}}
		h.Rooms = []simulator.Room{{ID: "only", Name: mark}}
		h.Images = []simulator.Image{{URL: "https://img.example.com/" + mark, Caption: mark, IsCover: true}}
		h.Reviews = []simulator.Review{{Source: "guests", Score: 4, Scale: 5, Count: 100_000 + len(mark)}}
	}
}

// unindexable is too long for an index, even when compressed.
var unindexable = func() (text string) {
	for random := rand.New(rand.NewPCG(1, 1)); len(text) < 3000; {
		text += strconv.FormatUint(random.Uint64(), 36)
	}
	return text
}()
