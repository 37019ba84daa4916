package quota

import (
	"sync"

	"hotelsync/internal/share"
)

const (
	// replyBytesAtOnce is what all fetchers together may hold of replies.
	replyBytesAtOnce = 48 << 20
	// blindFetchers work until a reply has shown how large hotels are.
	blindFetchers = 16
)

// ReplySizes works out how many fetchers' replies fit in memory. The zero value is ready.
type ReplySizes struct {
	// Suppliers is how many share that memory.
	Suppliers int

	mu      sync.Mutex
	mean    float64 // bytes for one hotel in one reply
	samples int
}

// Observe notes the size of a reply for some hotels.
func (s *ReplySizes) Observe(bytes, hotels int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	const memory = 50
	s.samples = min(s.samples+1, memory)
	s.mean += (float64(bytes)/float64(hotels) - s.mean) / float64(s.samples)
}

// Fetchers returns how many fit, if each makes so many calls for so many hotels.
func (s *ReplySizes) Fetchers(calls, hotels int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.samples == 0 {
		return share.Of(blindFetchers, s.Suppliers)
	}
	return share.Of(max(fewestFetchers, int(replyBytesAtOnce/max(1, s.mean*float64(calls*hotels)))), s.Suppliers)
}
