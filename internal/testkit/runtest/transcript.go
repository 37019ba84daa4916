package runtest

import (
	"strings"
	"sync"
)

// Transcript is output that can be read while it is written.
type Transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *Transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *Transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

// Tail is as much of the end as a failed test should show.
func (t *Transcript) Tail() string {
	text := t.String()
	return text[max(0, len(text)-4000):]
}
