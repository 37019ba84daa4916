package outage

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"hotelsync/upstream/internal/attempt"
)

const maxRecent, maxListed, maxSuspects = 8, 32, 4096

// evidence remembers how each call has fared, and a few hotels that probes can ask for.
// Hotels come in random order, so that no broken one is always asked first.
type evidence struct {
	mu       sync.Mutex
	calls    map[attempt.Call]callHealth
	recent   []string             // fetched whole, the latest last
	listed   []string             // a few from each of the latest pages
	suspects map[string]time.Time // hotels with their latest failure
}

type callHealth struct {
	// servedAt is when the latest good attempt was sent. Its reply may have come after an outage began.
	servedAt time.Time
	streak   int // failures since
}

func (e *evidence) noteServed(result attempt.Result) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if servedAt := e.calls[result.Call].servedAt; servedAt.After(result.SentAt) {
		result.SentAt = servedAt
	}
	e.calls[result.Call] = callHealth{servedAt: result.SentAt}
}

func (e *evidence) servedAt(call attempt.Call) time.Time {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.calls[call].servedAt
}

func (e *evidence) extendStreak(call attempt.Call) int {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.calls[call] = callHealth{e.calls[call].servedAt, e.calls[call].streak + 1}
	return e.calls[call].streak
}

func (e *evidence) noteHealthy(id string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.recent = last(maxRecent, append(e.recent, id))
	delete(e.suspects, id)
}

func (e *evidence) noteListed(ids []string) {
	ids = e.unsuspected(ids)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.listed = last(maxListed, append(e.listed, last(maxListed/4, ids)...))
}

// noteSuspects takes only the first few of a group, most of which is likely sound.
func (e *evidence) noteSuspects(ids []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.suspects) > maxSuspects {
		clear(e.suspects)
	}
	for _, id := range ids[:min(len(ids), manyFailing)] {
		e.suspects[id] = time.Now()
	}
}

func (e *evidence) recentHotels() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.recent)
}

// listedHotels leaves out the suspects.
func (e *evidence) listedHotels() []string {
	e.mu.Lock()
	listed := e.listed // only ever appended to
	e.mu.Unlock()
	return e.unsuspected(listed)
}

func (e *evidence) unsuspected(ids []string) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return shuffled(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !e.suspects[id].IsZero() }))
}

func (e *evidence) suspectsSince(t time.Time) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return shuffled(slices.DeleteFunc(slices.Collect(maps.Keys(e.suspects)), func(id string) bool { return !e.suspects[id].After(t) }))
}

func last(n int, ids []string) []string { return ids[max(0, len(ids)-n):] }

func shuffled(ids []string) []string {
	rand.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return ids
}
