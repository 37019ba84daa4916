package web

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	sharedFor     = time.Second
	sharedTimeout = 10 * time.Second
)

// shared gives the result of one query to all who ask while it runs, or in the
// second after. Its zero value is ready to use.
type shared[K comparable, V any] struct {
	mu      sync.Mutex
	results map[K]*sharedResult[V]
}

type sharedResult[V any] struct {
	ready chan struct{}
	value V
	err   error
	at    time.Time // zero until it is ready
}

// get runs the query under lifetime rather than ctx, so that the first caller
// can leave without failing the others.
func (s *shared[K, V]) get(ctx, lifetime context.Context, key K, query func(context.Context) (V, error)) (value V, err error) {
	s.mu.Lock()
	maps.DeleteFunc(s.results, func(_ K, r *sharedResult[V]) bool { return !r.at.IsZero() && time.Since(r.at) > sharedFor })
	result := s.results[key]
	if result == nil {
		if s.results == nil {
			s.results = map[K]*sharedResult[V]{}
		}
		result = &sharedResult[V]{ready: make(chan struct{})}
		s.results[key] = result
		go s.fill(lifetime, result, query)
	}
	s.mu.Unlock()
	select {
	case <-result.ready:
		return result.value, result.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

func (s *shared[K, V]) fill(ctx context.Context, result *sharedResult[V], query func(context.Context) (V, error)) {
	ctx, cancel := context.WithTimeout(ctx, sharedTimeout)
	defer cancel()
	result.value, result.err = query(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	result.at = time.Now()
	close(result.ready)
}

// forget makes the next caller ask afresh.
func (s *shared[K, V]) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.results)
}
