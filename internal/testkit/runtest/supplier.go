package runtest

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"hotelsync/internal/demo/simulator"
	"hotelsync/upstream"
)

// IDs are those of the simulator's hotels from first to last.
func IDs(first, last int) (all []string) {
	for number := first; number <= last; number++ {
		all = append(all, simulator.ID(number))
	}
	return all
}

// AwaitCalls waits until the supplier has had so many calls for hotels.
func (s *Site) AwaitCalls(n int) {
	s.T.Helper()
	s.Await("calls to the supplier", func() bool { return s.Sim.Stats().HotelCalls >= n })
}

// HoldAfter lets so many hotel calls pass, and keeps the rest waiting until release is called.
func (s *Site) HoldAfter(calls int) (release func()) {
	var seen atomic.Int64
	open := make(chan struct{})
	s.Sim.Intercept(func(_ http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		if call.HotelID != "" && seen.Add(1) > int64(calls) {
			select {
			case <-open:
			case <-r.Context().Done():
			}
		}
		return false
	})
	release = sync.OnceFunc(func() { close(open) })
	s.T.Cleanup(release)
	return release
}

// Answer replaces the supplier's replies to the calls that match.
func (s *Site) Answer(match func(simulator.Call) bool, reply func(http.ResponseWriter, *http.Request, simulator.Call)) {
	s.Sim.Intercept(func(w http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		if !match(call) {
			return false
		}
		reply(w, r, call)
		return true
	})
}

// CallsTo matches the calls to the endpoints.
func CallsTo(endpoints simulator.Endpoint) func(simulator.Call) bool {
	return func(call simulator.Call) bool { return call.Endpoint&endpoints != 0 }
}

// ReplaceInReplies changes the raw text of the hotels' replies, by pairs of old and new.
func (s *Site) ReplaceInReplies(pairs ...string) {
	s.Answer(CallsTo(simulator.Details|simulator.Content), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		status, body := s.Sim.Reply(call)
		for i := 0; i < len(pairs); i += 2 {
			body = bytes.ReplaceAll(body, []byte(pairs[i]), []byte(pairs[i+1]))
		}
		w.WriteHeader(status)
		_, _ = w.Write(body)
	})
}

// Page is a listing of the hotels, with next as its JSON cursor.
func Page(ids []string, next string) string {
	entries := make([]string, len(ids))
	for i, id := range ids {
		entries[i] = fmt.Sprintf(`{"id":%q}`, id)
	}
	return `{"hotels":[` + strings.Join(entries, ",") + `],"next_cursor":` + next + `}`
}

// ListPages serves pages by their cursor. Any other cursor gets a 500.
func (s *Site) ListPages(pages map[string]string) {
	s.Answer(CallsTo(simulator.Listing), func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
		if pages[call.Cursor] == "" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = io.WriteString(w, pages[call.Cursor])
	})
}

// EditedProfile is the reference profile with one piece of its text replaced.
func (s *Site) EditedProfile(old, replacement string) *upstream.Profile {
	s.T.Helper()
	return s.loadProfile(func(source []byte) []byte {
		Contains(s.T, string(source), old)
		return bytes.Replace(source, []byte(old), []byte(replacement), 1)
	})
}

// Rework changes a hotel in every table.
func Rework(mark string) func(*simulator.Hotel) {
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

// Unindexable is too long for an index, even when compressed.
var Unindexable = func() (text string) {
	for random := rand.New(rand.NewPCG(1, 1)); len(text) < 3000; {
		text += strconv.FormatUint(random.Uint64(), 36)
	}
	return text
}()

// UseProfile gives the site a profile that is made from the reference profile's text.
func (s *Site) UseProfile(derive func(reference []byte) []byte) {
	s.T.Helper()
	s.Config.Profile = s.loadProfile(derive)
}

func (s *Site) loadProfile(derive func(reference []byte) []byte) *upstream.Profile {
	s.T.Helper()
	source, err := upstream.Source("reference")
	s.must(err)
	file := filepath.Join(s.T.TempDir(), "edited.yaml")
	s.must(os.WriteFile(file, derive(source), 0o600))
	profile, err := upstream.LoadProfile(file)
	s.must(err)
	return profile
}

// Speak sets the site's languages.
func (s *Site) Speak(languages ...string) {
	s.T.Helper()
	var err error
	s.Config.Profile, err = s.Config.Profile.InLanguages(languages)
	s.must(err)
}
