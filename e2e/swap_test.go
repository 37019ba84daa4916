package e2e

import (
	"testing"

	"hotelsync/internal/simulator"
)

func swapSite(t *testing.T) *site {
	s := loadedSite(t, simulator.Options{Hotels: 100}).with("WRITE_MODE=swap")
	s.sim.Edit(rework("new"), ids(1, 60)...)
	s.sim.Mark(simulator.Gone, ids(99, 100)...)
	return s
}

func TestUsersIndexesGrantsAndColumnsSurviveASwap(t *testing.T) {
	s := swapSite(t)
	s.exec(`
		CREATE ROLE swap_reader; GRANT SELECT ON hotels TO swap_reader; GRANT SELECT (url) ON hotel_images TO swap_reader;
		CREATE INDEX "By Name" ON hotels (lower(name)) WHERE name <> '{live}'; CREATE INDEX ON hotel_locations (country, city);
		ALTER TABLE hotel_rooms ADD note text DEFAULT 'none'; UPDATE hotel_rooms SET note = 'ours'; COMMENT ON TABLE hotels IS 'ours';
		CREATE VIEW best AS SELECT * FROM hotel_summaries JOIN hotel_ratings USING (hotel_id)`)
	const additions = `
		SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
		UNION ALL SELECT concat_ws(' ', table_name, column_name, privilege_type) FROM information_schema.column_privileges WHERE grantee = 'swap_reader'
		UNION ALL SELECT obj_description('hotels'::regclass) ORDER BY 1`
	before, table := column[string](s, additions), s.number(`SELECT 'hotels'::regclass::integer`)
	for _, mark := range []string{"first", "second"} {
		s.sim.Edit(rework(mark), simulator.ID(1))
		s.run(0, "sync")
	}
	if s.number(`SELECT 'hotels'::regclass::integer`) == table {
		t.Error("the table was not swapped")
	}
	equal(t, "additions", column[string](s, additions), before)
	equal(t, "notes of unchanged hotels", column[string](s, `SELECT DISTINCT note FROM hotel_rooms WHERE hotel_id > 'H0000060'`), []string{"ours"})
	equal(t, "rows of the view", s.number(`SELECT count(*) FROM best`), 100)
	s.inStep()
}

func TestWhatWouldNotSurviveASwapIsRefusedByNameAtTheStart(t *testing.T) {
	s := swapSite(t)
	s.exec(`
		CREATE VIEW five_stars AS SELECT * FROM hotels WHERE stars = 5;
		CREATE MATERIALIZED VIEW covers AS SELECT url FROM hotel_images;
		CREATE TABLE bookings (hotel_id text COLLATE "C" CONSTRAINT booked_hotel REFERENCES hotels);
		CREATE TRIGGER quiet BEFORE UPDATE ON hotel_rooms FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
		ALTER TABLE hotel_policies ENABLE ROW LEVEL SECURITY`)
	refused := s.run(1, "sync")
	equal(t, "status", refused.Status, "failed")
	contains(t, refused.Message, "five_stars", "covers", "booked_hotel", "trigger quiet", "row-level security on hotel_policies")
	equal(t, "calls", s.sim.Stats(), simulator.Stats{})
	s.noShadow()
}

func TestTheSwitchWaitsForALongReaderAndLetsOthersPass(t *testing.T) {
	s := swapSite(t)
	before := s.contents(nine)
	endRead := s.begin(`SELECT FROM hotel_rooms LIMIT 1`)
	p := s.start("sync")
	for range 2 {
		s.awaitRow(`SELECT FROM pg_locks WHERE NOT granted AND mode = 'AccessExclusiveLock' AND relation = 'hotel_rooms'::regclass`)
		equal(t, "rows", s.contents(nine), before)
	}
	endRead()
	p.exits(0)
	s.inStep()
}

func TestAnOldSnapshotNeverSeesEmptyTables(t *testing.T) {
	s := swapSite(t)
	s.begin(`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1`)
	before := s.contents(nine)
	paused := s.with("PATIENCE=2s").run(1, "sync")
	equal(t, "status", paused.Status, "paused")
	contains(t, paused.Message, "readers")
	equal(t, "rows", s.contents(nine), before)
}

func TestKilledAroundTheSwitch(t *testing.T) {
	t.Parallel()
	for name, moment := range map[string]struct {
		lock     string
		switched bool
	}{
		"before the changes are recorded": {`LOCK public_sync.change_log IN SHARE MODE`, false},
		"while it locks the tables":       {`LOCK hotel_amenities IN ACCESS SHARE MODE`, false},
		"before the summaries":            {`LOCK hotel_summaries IN SHARE MODE`, true},
	} {
		t.Run(name, func(t *testing.T) {
			s := swapSite(t)
			before, aggregates := s.contents(details), s.contents(nine[7:])
			unlock := s.begin(moment.lock)
			p := s.start("sync")
			s.awaitRow(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`)
			p.kill()
			unlock()
			equal(t, "switched", s.contents(details) != before, moment.switched)
			equal(t, "changes are recorded", len(s.changes()) > 0, moment.switched)
			equal(t, "summaries and ratings", s.contents(nine[7:]), aggregates)
			if moment.switched {
				contains(t, s.refusal(1, "cancel"), "already switched")
			}

			s.sim.ResetStats()
			equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 98, Written: 60, Unchanged: 38, Removed: 2})
			equal(t, "calls", s.sim.Stats(), simulator.Stats{})
			equal(t, "changed", s.changedHotels("changed"), ids(1, 60))
			s.inStep()
			s.noShadow()
		})
	}
}

func TestWhatIsAddedDuringTheRunStopsTheSwitch(t *testing.T) {
	s := swapSite(t)
	during := func(sql string) report {
		s.sim.ResetStats()
		release := s.holdAfter(10)
		p := s.start("sync")
		s.awaitCalls(11)
		s.exec(sql)
		release()
		return p.report(1)
	}
	before := s.versions()
	equal(t, "after a new column", during(`ALTER TABLE hotels ADD note text`).Status, "failed")
	s.noShadow()
	paused := during(`CREATE VIEW latecomer AS SELECT * FROM hotels`)
	equal(t, "after a new view", paused.Status, "paused")
	contains(t, paused.Message, "latecomer")
	equal(t, "rows", s.versions(), before)

	s.exec(`DROP VIEW latecomer`)
	s.sim.ResetStats()
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 98, Written: 60, Unchanged: 38, Removed: 2})
	equal(t, "calls", s.sim.Stats(), simulator.Stats{})
	s.inStep()
	s.exec(`CREATE TABLE compact AS TABLE hotel_images`)
	equal(t, "pages after a second try", s.number(`SELECT pg_relation_size('hotel_images') / 8192`), s.number(`SELECT pg_relation_size('compact') / 8192`))
}

func TestTheSwitchResolvesNoFailureThatIsNewerThanItsRows(t *testing.T) {
	s := swapSite(t)
	endRead := s.begin(`SELECT FROM hotels LIMIT 1`)
	s.with("PATIENCE=1s").run(1, "sync")
	endRead()
	s.sim.Mark(simulator.Broken, simulator.ID(1))
	s.run(3, "sync", simulator.ID(1))
	s.run(0, "sync")
	equal(t, "failed hotels", s.failedHotels(), ids(1, 1))
}
