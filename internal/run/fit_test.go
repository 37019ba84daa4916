package run_test

import (
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/upstream"
)

func TestAHarmfulKeyRefusesOnlyTheRunsThatItAffects(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 1})
	engine, ctx := s.Operator(), t.Context()
	if _, err := engine.Start(ctx, Sync()); err != nil {
		t.Fatal(err)
	}
	s.Exec(`UPDATE public_sync.runs SET status = 'paused', stopped_at = now()`)
	s.Exec(`CREATE TABLE bookings (hotel_id text COLLATE "C" CONSTRAINT booked REFERENCES hotels ON DELETE CASCADE)`)
	start := func(request run.Request) error {
		_, err := engine.Start(ctx, request)
		return err
	}
	for what, err := range map[string]error{
		"migrate": engine.Schema.Check(ctx), "resume": engine.Resume(ctx, 1, guard.Permits{}),
		"sync": start(Sync()), "repair": start(run.Request{Kind: policy.Verify, Repair: true}),
	} {
		if err == nil || !strings.Contains(err.Error(), "foreign key booked") {
			t.Errorf("%s: got %v", what, err)
		}
	}
	s.Cancel()
	if err := start(run.Request{Kind: policy.Verify}); err != nil {
		t.Errorf("verify: %v", err)
	}
}

func TestASchemaWithoutTheNineGetsThemFromNoOtherCommandOrSupplier(t *testing.T) {
	s := BareSite(t, simulator.Options{Hotels: 1})
	reference := s.With(func(*run.Config) {})
	s.UseProfile(func([]byte) []byte {
		return []byte(`
name: inns
model: {standard: false, tables: {inns: {columns: {name: text}}}}
listing: {path: /ids, ids: "hotels[*].id"}
calls: [{name: hotel, path: "/h/{id}", id: id, tables: {inns: {name: name}}}]`)
	})
	for _, profile := range []*upstream.Profile{s.Config.Profile, nil} {
		s.With(func(c *run.Config) { c.Profile = profile }).Run(ledger.Succeeded, run.Request{Kind: policy.Remove, IDs: IDs(1, 1)})
	}
	s.Exec(`INSERT INTO inns VALUES ('H1', 'Inn'); UPDATE public_sync.state SET supplier = 'inns'`)
	reference.Start(Sync()).Fails(`holds the hotels of supplier "inns"`)
	Equal(t, "tables", Column[string](s, `SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`), []string{"inns"})
}
