package upstream

import (
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	recentWitnesses = 8
	listedWitnesses = 32
	maxSuspects     = 4096
)

// witnesses remembers a few hotels that probes can ask about. Its lists come in
// random order, so that no broken hotel is always asked first.
type witnesses struct {
	mu       sync.Mutex
	recent   [recentWitnesses]string
	next     int
	sample   []string
	suspects map[string]moment // hotels by their latest failure
}

func (w *witnesses) noteHealthy(id string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recent[w.next], w.next = id, (w.next+1)%recentWitnesses
	delete(w.suspects, id)
}

// noteSuspects takes only the first few of a group, most of which is likely sound.
func (w *witnesses) noteSuspects(ids []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.suspects == nil || len(w.suspects) > maxSuspects {
		w.suspects = map[string]moment{}
	}
	for _, id := range ids[:min(len(ids), manyFailing)] {
		w.suspects[id] = now()
	}
}

func (w *witnesses) noteListed(ids []string) {
	ids = w.unsuspected(ids)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.sample = slices.Concat(ids[:min(len(ids), listedWitnesses/4)], w.sample)
	w.sample = w.sample[:min(len(w.sample), listedWitnesses)]
}

func (w *witnesses) listed() []string {
	w.mu.Lock()
	sample := w.sample // never changed in place
	w.mu.Unlock()
	return w.unsuspected(sample)
}

func (w *witnesses) recentlyHealthy() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.recent[:]), func(id string) bool { return id == "" })
}

func (w *witnesses) unsuspected(ids []string) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return shuffled(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return w.suspects[id] != 0 }))
}

func (w *witnesses) suspectsSince(t moment) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var ids []string
	for id, failedAt := range w.suspects {
		if failedAt > t {
			ids = append(ids, id)
		}
	}
	return shuffled(ids)
}

func shuffled(ids []string) []string {
	rand.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	return ids
}
