package run_test

import (
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// swapSite has a night ahead of it that ends with swapNight.
func swapSite(t *testing.T) *Site {
	s := LoadedSite(t, simulator.Options{Hotels: 30})
	s.Config.Mode = store.Swap
	s.Sim.Edit(Rework("new"), IDs(1, 6)...)
	s.Sim.Mark(simulator.Gone, IDs(29, 30)...)
	return s
}

var swapNight = Counts{Listed: 28, Written: 6, Unchanged: 22, Removed: 2}

func TestKilledAroundTheSwitch(t *testing.T) {
	t.Parallel()
	for name, lock := range map[string]string{
		"before the changes are recorded": `LOCK public_sync.change_log IN SHARE MODE`,
		"before the summaries":            `LOCK hotel_summaries IN SHARE MODE`,
		"while it locks the tables":       `LOCK hotel_amenities IN ACCESS SHARE MODE`,
	} {
		t.Run(name, func(t *testing.T) {
			s := swapSite(t)
			before := s.Contents(Nine)
			unlock := s.Begin(lock)
			p := s.Fragile().Start(Sync())
			s.AwaitRow(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`)
			p.KillAndExpire()
			unlock()
			Equal(t, "rows", s.Contents(Nine), before)
			Equal(t, "changes", len(s.Changes()), 0)
			s.Sim.ResetStats()
			Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), swapNight)
			Equal(t, "calls", s.Sim.Stats(), simulator.Stats{})
			Equal(t, "changed", s.ChangedHotels("changed"), IDs(1, 6))
			s.InStep()
			s.NoShadow()
		})
	}
}

func TestWhatWouldNotSurviveASwapFailsTheRunBeforeAnyCall(t *testing.T) {
	s := swapSite(t)
	s.Exec(`CREATE VIEW five_stars AS SELECT * FROM hotels WHERE stars = 5`)
	Contains(t, s.Run(ledger.Failed, Sync()).Message, "five_stars")
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{})
	s.NoShadow()
}

func TestWhatIsAddedDuringTheRunStopsTheSwitch(t *testing.T) {
	s := swapSite(t)
	during := func(sql string, want ledger.Status) Result {
		s.Sim.ResetStats()
		release := s.HoldAfter(10)
		p := s.Start(Sync())
		s.AwaitCalls(11)
		s.Exec(sql)
		release()
		return p.Ends(want)
	}
	before := s.Versions()
	during(`ALTER TABLE hotels ADD note text`, ledger.Failed)
	s.NoShadow()
	s.Exec(`ALTER TABLE hotels DROP note`)
	Contains(t, during(`CREATE VIEW latecomer AS SELECT * FROM hotels`, ledger.Paused).Message, "latecomer")
	Equal(t, "rows", s.Versions(), before)

	s.Exec(`DROP VIEW latecomer`)
	s.Sim.ResetStats()
	Equal(t, "counts", s.Run(ledger.Succeeded, Sync()).Counts(), swapNight)
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{})
	s.InStep()
	s.Exec(`CREATE TABLE compact AS TABLE hotel_images`)
	// Not the file's size, which PostgreSQL 16 and later extend ahead of need.
	const lastPageOf = `SELECT max((ctid::text::point)[0])::int FROM `
	Equal(t, "last page after a second try", s.Number(lastPageOf+"hotel_images"), s.Number(lastPageOf+"compact"))
}

func TestTheSwitchResolvesNoFailureThatIsNewerThanItsRows(t *testing.T) {
	s := swapSite(t)
	endRead := s.Begin(`SELECT FROM hotels LIMIT 1`)
	Contains(t, s.With(func(c *run.Config) { c.Supplier.Patience = time.Second }).Run(ledger.Paused, Sync()).Message, "readers")
	endRead()
	s.Sim.Mark(simulator.Broken, simulator.ID(1))
	s.Run(ledger.Partial, Sync(simulator.ID(1)))
	s.Run(ledger.Succeeded, Sync())
	Equal(t, "failed hotels", s.FailedHotels(), IDs(1, 1))
}
