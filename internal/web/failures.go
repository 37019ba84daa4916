package web

import (
	"math"
	"net/http"
	"time"

	"hotelsync/compensation"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
)

const (
	defaultEntries = 50
	maxEntries     = 1000
	maxCauses      = 100
)

type failurePage struct {
	Total   int                  `json:"total"`
	Entries []compensation.Entry `json:"entries"`
	AsOf    time.Time            `json:"as_of"`
}

func (s *server) listFailures(r *http.Request) (page failurePage, err error) {
	query, err := readQuery(r, append([]string{"offset", "limit"}, filterParameters...)...)
	if err != nil {
		return page, err
	}
	filter, err := s.filterFromQuery(query)
	if err != nil {
		return page, err
	}
	offset, err := intParameter(query, "offset", 0, 0, math.MaxInt32)
	if err != nil {
		return page, err
	}
	limit, err := intParameter(query, "limit", defaultEntries, 1, maxEntries)
	if err != nil {
		return page, err
	}
	ctx, failures := r.Context(), s.engine.Failures
	return inLane(ctx, s.views.listLane, func() (failurePage, error) {
		asOf, err := failures.Now(ctx)
		if err != nil {
			return failurePage{}, err
		}
		entries, err := failures.List(ctx, compensation.Filter(filter), offset, limit)
		total := len(entries)
		if err == nil && (offset > 0 || total == limit) { // a short first page has counted itself
			total, err = failures.Count(ctx, compensation.Filter(filter))
		}
		return failurePage{Total: total, Entries: entries, AsOf: asOf.UTC()}, err
	})
}

// causeSummary counts all matching entries, but lists only the commonest causes.
type causeSummary struct {
	Total  int                  `json:"total"`
	Parked int                  `json:"parked"`
	Causes []compensation.Group `json:"causes"`
	AsOf   time.Time            `json:"as_of"`
}

func summarize(groups []compensation.Group, asOf time.Time) causeSummary {
	summary := causeSummary{Causes: groups[:min(len(groups), maxCauses)], AsOf: asOf.UTC()}
	for _, group := range groups {
		summary.Total += group.Entries
		summary.Parked += group.Parked
	}
	return summary
}

func (s *server) listCauses(r *http.Request) (causeSummary, error) {
	query, err := readQuery(r, filterParameters...)
	if err != nil {
		return causeSummary{}, err
	}
	filter, err := s.filterFromQuery(query)
	if err != nil {
		return causeSummary{}, err
	}
	if filter.matchesAll() && filter.AsOf.IsZero() {
		return s.views.allCauses(r.Context())
	}
	return s.views.readCauses(r.Context(), compensation.Filter(filter))
}

func (s *server) replayFailures(r *http.Request) (report.Run, error) {
	body, err := readBody[failureFilter](r)
	if err != nil {
		return report.Run{}, err
	}
	if err := body.check(s.tables); err != nil {
		return report.Run{}, err
	}
	ctx, filter := r.Context(), compensation.Filter(body)
	first, err := inLane(ctx, s.views.listLane, func() ([]string, error) { return s.engine.Failures.Hotels(ctx, filter, "", 1) })
	if err != nil {
		return report.Run{}, err
	}
	if len(first) == 0 {
		return report.Run{}, refuse(http.StatusNotFound, "no open failure matches, so there is nothing to replay")
	}
	return s.start(ctx, run.Request{Kind: policy.Replay, Entries: filter})
}

type dismissBody struct {
	failureFilter
	All bool `json:"all"`
}

type dismissal struct {
	Dismissed int `json:"dismissed"`
	// Already counts those that another request dismissed after as_of.
	Already int `json:"already_dismissed"`
}

func (s *server) dismissFailures(r *http.Request) (dismissal, error) {
	body, err := readBody[dismissBody](r)
	if err != nil {
		return dismissal{}, err
	}
	if err := body.check(s.tables); err != nil {
		return dismissal{}, err
	}
	if body.All != body.matchesAll() {
		return dismissal{}, badRequest(`give either a filter or "all": true`)
	}
	defer s.views.forget()
	return inLane(r.Context(), s.views.listLane, func() (dismissal, error) {
		filter := compensation.Filter(body.failureFilter)
		own, err := s.engine.Failures.Dismiss(r.Context(), filter)
		if err != nil || filter.AsOf.IsZero() {
			return dismissal{Dismissed: own}, err
		}
		all, err := s.engine.Failures.CountDismissed(r.Context(), filter)
		return dismissal{Dismissed: own, Already: max(0, all-own)}, err
	})
}
