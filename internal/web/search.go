package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"hotelsync/internal/ledger"
	"hotelsync/internal/search"
)

const (
	maxSearchRunes = 200
	maxMatches     = 50
	indexEvery     = 5 * time.Second
)

type matchList struct {
	Hotels []search.Match `json:"hotels"`
	// More says that further hotels match.
	More bool `json:"more"`
}

var errStillIndexing = refuse(http.StatusServiceUnavailable, "search is still reading the hotels' names; try again in a moment")

func (s *server) findHotels(r *http.Request) (matchList, error) {
	query, err := readQuery(r, "search")
	if err != nil {
		return matchList{}, err
	}
	ctx, text := r.Context(), strings.TrimSpace(query.Get("search"))
	if text == "" || utf8.RuneCountInString(text) > maxSearchRunes || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return matchList{}, badRequest("search must be a name, a city or an id: 1 to %d characters of UTF-8, without NUL", maxSearchRunes)
	}
	if err := s.updateIndex(ctx, s.limits.reply/2); err != nil {
		return matchList{}, err
	}
	return inLane(ctx, s.views.listLane, func() (matchList, error) {
		found, err := search.Find(ctx, s.engine.DB, text, maxMatches+1)
		return matchList{Hotels: found[:min(len(found), maxMatches)], More: len(found) > maxMatches}, err
	})
}

// updateIndex gives up its lane after each step. If it runs out of patience, its steps are kept.
func (s *server) updateIndex(ctx context.Context, patience time.Duration) error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		more, err := inLane(ctx, s.views.listLane, func() (bool, error) { return search.Advance(ctx, s.engine.DB) })
		if err != nil || !more {
			return err
		}
	}
	return errStillIndexing
}

// startIndexing keeps every supplier's search current until stop.
func (p *portal) startIndexing() (stop func()) {
	ctx, cancel := context.WithCancel(p.lifetime)
	var indexers sync.WaitGroup
	for _, m := range p.mounts {
		indexers.Go(func() { m.keepIndexed(ctx) })
	}
	return func() {
		cancel()
		indexers.Wait()
	}
}

// keepIndexed follows the supplier's writes until ctx ends, so that a search has little to catch up on.
func (m *mount) keepIndexed(ctx context.Context) {
	var logged string
	for wait := indexEvery; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		wait = indexEvery
		switch err := m.indexAWhile(ctx); {
		case errors.Is(err, errStillIndexing):
			wait = 0
		case err != nil && classify(err).status == http.StatusInternalServerError && err.Error() != logged:
			logged = err.Error()
			m.Log.WithError(err).WithField("schema", m.Schema).Warn("cannot read the hotels' names for search")
		}
	}
}

// indexAWhile leaves the database to a first load, which needs all of it.
func (m *mount) indexAWhile(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, m.limits.reply)
	defer cancel()
	s, err := m.open(ctx)
	if err != nil {
		return err
	}
	isLoading, err := inLane(ctx, s.views.listLane, func() (bool, error) { return ledger.IsFirstLoadRunning(ctx, s.engine.DB.Conn) })
	if err != nil || isLoading {
		return err
	}
	return s.updateIndex(ctx, indexEvery)
}
