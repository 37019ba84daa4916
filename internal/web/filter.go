package web

import (
	"math"
	"net/url"
	"strings"
	"time"

	"hotelsync/compensation"
)

// failureFilter is compensation.Filter under the API's names.
type failureFilter struct {
	HotelIDs []string           `json:"hotel_ids"`
	Stage    compensation.Stage `json:"stage"`
	Table    string             `json:"table"`
	Cause    string             `json:"cause"`
	Search   string             `json:"search"`
	RunID    int64              `json:"run_id"`
	Parked   bool               `json:"parked"`
	AsOf     time.Time          `json:"as_of"`
}

var filterParameters = []string{"stage", "table", "cause", "search", "run_id", "parked", "as_of"}

func (s *server) filterFromQuery(query url.Values) (failureFilter, error) {
	id, err := intParameter(query, "run_id", 0, 1, math.MaxInt)
	if err != nil {
		return failureFilter{}, err
	}
	f := failureFilter{
		Stage: compensation.Stage(query.Get("stage")), Table: query.Get("table"),
		Cause: query.Get("cause"), Search: query.Get("search"), RunID: int64(id),
	}
	f.Parked = query.Get("parked") == "true"
	if query.Has("parked") && !f.Parked && query.Get("parked") != "false" {
		return f, badRequest("parked must be true or false")
	}
	if query.Has("as_of") && f.AsOf.UnmarshalText([]byte(query.Get("as_of"))) != nil {
		return f, badRequest("as_of must be a time such as 2030-01-31T02:30:00Z")
	}
	return f, f.check(s.tables)
}

// matchesAll leaves AsOf aside: it only pins what the other fields select.
func (f failureFilter) matchesAll() bool {
	return len(f.HotelIDs) == 0 && f.Stage == "" && f.Table == "" && f.Cause == "" && f.Search == "" && f.RunID == 0 && !f.Parked
}

func (f failureFilter) check(tables []string) error {
	if err := compensation.Filter(f).Check(tables); err != nil {
		return badRequest("%.300s", err)
	}
	if strings.ContainsRune(f.Cause+f.Search, 0) { // NUL is dropped later, which could leave a filter that matches all
		return badRequest("cause and search cannot hold NUL")
	}
	return checkNotEmpty(f.HotelIDs)
}
