package compensation_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hotelsync/compensation"
)

func setUpMixed(t *testing.T) fixture {
	t.Helper()
	f := setUp(t)
	f.record(1, fetchFailure("H3"), fetchFailure("H1"), fetchFailure("H0"))
	f.record(2, writeFailure("H2", "hotels"), writeFailure("H2", "hotel_rooms"), writeFailure("H3", "hotels"))
	must(t, f.Resolve(t.Context(), []string{"H0"}))
	return f
}

func TestFilters(t *testing.T) {
	f := setUpMixed(t)
	fetches, writes := []string{"H1 fetch", "H3 fetch"}, []string{"H2 write hotel_rooms", "H2 write hotels", "H3 write hotels"}
	for name, c := range map[string]struct {
		filter compensation.Filter
		want   []string
	}{
		"ids":                  {compensation.Filter{HotelIDs: []string{"H0", "H3"}}, []string{"H3 fetch", "H3 write hotels"}},
		"stage":                {compensation.Filter{Stage: compensation.Fetch}, fetches},
		"table":                {compensation.Filter{Table: "hotel_rooms"}, writes[:1]},
		"run":                  {compensation.Filter{RunID: 2}, writes},
		"cause":                {compensation.Filter{Cause: "HTTP 500"}, fetches},
		"part of a cause":      {compensation.Filter{Cause: "HTTP"}, nil},
		"search in the id":     {compensation.Filter{Search: "h1"}, fetches[:1]},
		"search in the cause":  {compensation.Filter{Search: "http"}, fetches},
		"search in the error":  {compensation.Filter{Search: "SUPPLIER"}, fetches},
		"search in both":       {compensation.Filter{Search: "hotel_rooms: 100% full"}, writes[:1]},
		"search is no pattern": {compensation.Filter{Search: "%"}, writes},
		"all must hold":        {compensation.Filter{HotelIDs: []string{"H3"}, Stage: compensation.Write}, writes[2:]},
	} {
		t.Run(name, func(t *testing.T) {
			entries, err := f.List(t.Context(), c.filter, 0, 0)
			must(t, err)
			wantEntries(t, entries, c.want...)
			if n, err := f.Count(t.Context(), c.filter); err != nil || n != len(c.want) {
				t.Errorf("counted %d, %v", n, err)
			}
		})
	}
}

func TestPages(t *testing.T) {
	f := setUpMixed(t)
	entries, err := f.List(t.Context(), compensation.Filter{}, 2, 2)
	must(t, err)
	wantEntries(t, entries, "H2 write hotels", "H3 fetch")
	for after, want := range map[string][]string{"": {"H1", "H2"}, "H1": {"H2", "H3"}, "H3": nil} {
		if got, err := f.Hotels(t.Context(), compensation.Filter{}, after, 2); err != nil || !slices.Equal(got, want) {
			t.Errorf("hotels after %q: got %q, %v", after, got, err)
		}
	}
}

func TestCommonestCauseComesFirst(t *testing.T) {
	groups, err := setUpMixed(t).Causes(t.Context(), compensation.Filter{})
	must(t, err)
	for i := range groups {
		groups[i].LastFailedAt = time.Time{}
	}
	want := []compensation.Group{
		{Cause: "too long", Stage: compensation.Write, Entries: 3, Example: "H2"},
		{Cause: "HTTP 500", Stage: compensation.Fetch, Entries: 2, Example: "H1"},
	}
	if !slices.Equal(groups, want) {
		t.Errorf("got %+v, want %+v", groups, want)
	}
}

func TestFilterThatCannotMatchIsRefused(t *testing.T) {
	must(t, compensation.Filter{Stage: compensation.Write, Table: "hotel_ratings", HotelIDs: []string{"H1"}}.Check([]string{"hotels", "hotel_ratings"}))
	for want, filter := range map[string]compensation.Filter{
		"use fetch, write, partition or after_write": {Stage: "fetched"},
		"hotel_rooms":                  {Table: "rooms"},
		"the id is empty":              {HotelIDs: []string{"H1", ""}},
		"only failures at stage write": {Stage: compensation.Fetch, Table: "hotels"},
	} {
		if err := filter.Check([]string{"hotels", "hotel_rooms"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", filter, err, want)
		}
	}
}
