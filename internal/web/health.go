package web

import (
	"context"
	"io"
	"net/http"
	"time"
)

const readyTimeout = 2 * time.Second

func healthy(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

// ready is content with one supplier that can work. Otherwise a broken supplier would have
// a load balancer take away the others' pages, and the one that says what is broken.
func (p *portal) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	answers := make(chan error, len(p.mounts))
	for _, m := range p.mounts {
		go func() { answers <- m.ping(ctx) }()
	}
	for range p.mounts {
		if <-answers == nil {
			healthy(w, r)
			return
		}
	}
	http.Error(w, "the database does not answer, or is read-only", http.StatusServiceUnavailable)
}

func (m *mount) ping(ctx context.Context) error {
	s, err := m.open(ctx)
	if err != nil {
		return err
	}
	return s.views.ping(ctx)
}
