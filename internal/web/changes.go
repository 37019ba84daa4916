package web

import (
	"net/http"
	"strconv"

	"hotelsync/internal/history"
)

const (
	defaultChanges = 1000
	maxChanges     = 10_000
)

type changePage struct {
	Changes []history.FeedChange `json:"changes"`
	Next    string               `json:"next"`
}

func (s *server) listChanges(r *http.Request) (changePage, error) {
	query, err := readQuery(r, "after", "limit")
	if err != nil {
		return changePage{}, err
	}
	limit, err := intParameter(query, "limit", defaultChanges, 1, maxChanges)
	if err != nil {
		return changePage{}, err
	}
	var after *int64
	if cursor := query.Get("after"); cursor != "" {
		number, err := strconv.ParseInt(cursor, 10, 64)
		if err != nil {
			return changePage{}, history.ErrCursorUnknown
		}
		after = &number
	}
	return inLane(r.Context(), s.views.listLane, func() (changePage, error) {
		changes, next, err := history.ReadFeed(r.Context(), s.engine.DB, after, limit)
		return changePage{Changes: changes, Next: strconv.FormatInt(next, 10)}, err
	})
}
