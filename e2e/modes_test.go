package e2e

import (
	"fmt"
	"slices"
	"testing"

	"hotelsync/internal/simulator"
)

// inEveryMode runs a test once for each write mode, on a site that has had its first night.
func inEveryMode(t *testing.T, options simulator.Options, test func(t *testing.T, s *site, mode string)) {
	t.Parallel()
	for _, mode := range []string{"table", "atomic", "swap"} {
		t.Run(mode, func(t *testing.T) {
			s := newSite(t, options).with("WRITE_MODE=" + mode)
			first := s.run(0, "sync")
			equal(t, "first night", first.counts, counts{Listed: options.Hotels, Written: options.Hotels})
			stats := s.sim.Stats()
			equal(t, "hotel calls", stats.HotelCalls, 2*options.Hotels)
			equal(t, "requests", first.Requests, stats.HotelCalls+stats.ListingCalls)
			s.sim.ResetStats()
			test(t, s, mode)
			s.noShadow()
		})
	}
}

func (s *site) noShadow() {
	s.t.Helper()
	equal(s.t, "shadow tables", s.number(`SELECT count(*) FROM pg_tables WHERE schemaname = 'public_sync' AND tablename = ANY($1)`, nine), 0)
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 600, ChurnPercent: 2, DropPerNight: 4, AddPerNight: 3}, func(t *testing.T, s *site, mode string) {
		s.inStep()
		for table, totals := range s.runs()[0].Tables {
			equal(t, "rows reported for "+table, totals.Written, s.number(`SELECT count(*) FROM `+table))
		}
		all := s.versions()
		equal(t, "quiet night", s.run(0, "sync").counts, counts{Listed: 600, Unchanged: 600})
		equal(t, "rows after a quiet night", s.versions(), all)

		s.nextNight()
		changed, dropped := s.sim.Changed(), s.sim.Dropped()
		others := slices.DeleteFunc(ids(1, 600), func(id string) bool { return slices.Contains(changed, id) || slices.Contains(dropped, id) })
		untouched := s.versions(others...)
		equal(t, "next night", s.run(0, "sync").counts, counts{Listed: 599, Written: 15, Unchanged: 584, Removed: 4})
		s.inStep()
		equal(t, "changed", s.changedHotels("changed"), changed)
		equal(t, "removed", s.changedHotels("removed"), dropped)
		equal(t, "summaries and ratings of removed hotels",
			s.number(`SELECT count(*) FROM hotel_summaries JOIN hotel_ratings USING (hotel_id) WHERE NOT active`), 4)
		if mode != "swap" {
			equal(t, "other hotels' rows", s.versions(others...), untouched)
		}
	})
}

func TestDamageHealsAndUsersColumnsStay(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 50}, func(t *testing.T, s *site, _ string) {
		s.exec(`
			ALTER TABLE hotel_summaries ADD featured boolean NOT NULL DEFAULT false; UPDATE hotel_summaries SET featured = true;
			ALTER TABLE hotel_ratings ADD note text; UPDATE hotel_ratings SET note = 'ours';
			UPDATE hotels SET name = 'damaged' WHERE hotel_id = 'H0000001';
			DELETE FROM hotel_images WHERE hotel_id = 'H0000002';
			INSERT INTO hotel_amenities VALUES ('H0000003', 'stray', NULL);
			UPDATE hotel_ratings SET review_count = -1 WHERE hotel_id = 'H0000004'`)
		s.sim.Edit(rework("new"), simulator.ID(5))
		s.sim.Mark(simulator.Gone, simulator.ID(6))
		equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 49, Written: 5, Unchanged: 44, Removed: 1})
		s.inStep()
		equal(t, "changes", s.changes()[:5], []change{
			{2, "H0000001", "changed", []string{"hotels"}}, {2, "H0000002", "changed", []string{"hotel_images"}},
			{2, "H0000003", "changed", []string{"hotel_amenities"}}, {2, "H0000004", "changed", []string{"hotel_ratings"}},
			{2, "H0000005", "changed", slices.Sorted(slices.Values(nine))},
		})
		equal(t, "users' values", s.number(`SELECT count(*) FROM hotel_summaries JOIN hotel_ratings USING (hotel_id) WHERE featured AND note = 'ours'`), 50)
	})
}

func TestAFailedHotelKeepsItsOldRowsAndCostsNoOther(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 200}, func(t *testing.T, s *site, mode string) {
		refused, broken := simulator.ID(7), simulator.ID(9)
		kept := nine
		if mode == "table" {
			kept = []string{"hotel_rooms", "hotel_summaries", "hotel_ratings"}
		}
		ofRefused, ofBroken := s.contents(kept, refused), s.contents(nine, broken)
		s.sim.Edit(rework("new"), ids(1, 200)...)
		s.sim.Edit(func(h *simulator.Hotel) { rework("new")(h); h.Rooms[0].ID = unindexable }, refused)
		s.sim.Mark(simulator.Broken, broken)

		equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 200, Written: 198, Failed: 2})
		s.inStep(refused, broken)
		equal(t, "the refused hotel", s.contents(kept, refused), ofRefused)
		equal(t, "the broken hotel", s.contents(nine, broken), ofBroken)
		equal(t, "its other tables were written", s.number(`SELECT count(*) FROM hotel_amenities WHERE hotel_id = $1 AND name = 'new'`, refused) == 1, mode == "table")
		equal(t, "entries", column[string](s, `SELECT concat_ws(' ', hotel_id, stage, table_name) FROM public_sync.compensation ORDER BY 1`),
			[]string{refused + " write hotel_rooms", broken + " fetch "})

		s.sim.Edit(rework("new"), refused)
		s.sim.Mark(simulator.Unmarked, broken)
		equal(t, "next night", s.run(0, "sync").counts, counts{Listed: 200, Written: 2, Unchanged: 198})
		equal(t, "open entries", s.failedHotels(), nil)
		s.inStep()
	})
}

func TestARefusedSummaryIsCompensated(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 20}, func(t *testing.T, s *site, _ string) {
		s.exec(`ALTER TABLE hotel_summaries ADD CONSTRAINT house_rule CHECK (name <> 'bad')`)
		s.sim.Edit(rework("new"), ids(1, 10)...)
		s.sim.Edit(rework("bad"), simulator.ID(3))
		equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 20, Written: 9, Unchanged: 10, Failed: 1})
		equal(t, "failed", s.failedHotels(), ids(3, 3))
		contains(t, s.failures()[0].Error, "house_rule")
		s.exec(`ALTER TABLE hotel_summaries DROP CONSTRAINT house_rule`)
		s.run(0, "replay")
		s.inStep()
	})
}

func TestTheRemovalGuardHoldsUntilItIsLifted(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 200}, func(t *testing.T, s *site, _ string) {
		before := s.contents(nine)
		s.sim.Mark(simulator.Gone, ids(1, 21)...)
		stopped := s.run(1, "sync")
		equal(t, "status", stopped.Status, "failed")
		contains(t, stopped.Message, "21 of 200", "--allow-removals")
		equal(t, "rows", s.contents(nine), before)
		s.noShadow()

		s.sim.Mark(simulator.Unmarked, simulator.ID(21))
		equal(t, "removed at the limit", s.run(0, "sync").Removed, 20)
		s.sim.Mark(simulator.Gone, ids(1, 150)...)
		equal(t, "removed on purpose", s.run(0, "sync", "--allow-removals").Removed, 130)
		s.inStep()
	})
}

func TestTheEmptyingGuardPausesTheRun(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 500}, func(t *testing.T, s *site, _ string) {
		s.replaceInReplies(`"images":`, `"pictures":`)
		for range 2 {
			paused := s.run(1, "sync")
			equal(t, "run", fmt.Sprint(paused.RunID, " ", paused.Status), "2 paused")
			contains(t, paused.Message, "emptying guard", "hotel_images", "--allow-removals")
			if left := s.number(`SELECT count(DISTINCT hotel_id) FROM hotel_images`); left < 400 {
				t.Errorf("only %d hotels kept their images", left)
			}
		}
		s.sim.Intercept(nil)
		s.sim.Edit(func(h *simulator.Hotel) { h.Images = nil }, ids(1, 500)...)
		equal(t, "run", s.run(0, "sync", "--allow-removals").RunID, 2)
		s.inStep()
	})
}

func TestReadersSeeWhatTheModePromises(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 600}, func(t *testing.T, s *site, mode string) {
		s.sim.Edit(rework("old"), ids(1, 600)...)
		s.run(0, "sync")
		s.sim.Edit(rework("new"), ids(1, 600)...)
		versions := `
			SELECT hotel_id, name FROM hotels UNION ALL SELECT hotel_id, city FROM hotel_locations
			UNION ALL SELECT hotel_id, body FROM hotel_descriptions UNION ALL SELECT hotel_id, body FROM hotel_policies
			UNION ALL SELECT hotel_id, name FROM hotel_rooms UNION ALL SELECT hotel_id, caption FROM hotel_images
			UNION ALL SELECT hotel_id, name FROM hotel_amenities`
		promises := map[string]string{
			"table":  `true`,
			"atomic": `NOT EXISTS (SELECT FROM v JOIN hotel_summaries s USING (hotel_id) WHERE s.name <> v.name)`,
			"swap":   `count(DISTINCT name) = 1`,
		}
		p := s.with("RATE=600").start("sync")
		for !p.hasEnded() {
			seen := column[[]bool](s, `WITH v AS (`+versions+`) SELECT ARRAY[count(*) = 7 * 600,
				NOT EXISTS (SELECT FROM v JOIN hotel_summaries s USING (hotel_id) WHERE s.name = 'new' AND v.name = 'old'), `+promises[mode]+`] FROM v`)[0]
			if slices.Contains(seen, false) {
				t.Fatalf("all rows there, no summary ahead, the mode's promise: %v", seen)
			}
		}
		equal(t, "written", p.report(0).Written, 600)
		s.inStep()
	})
}

func TestAfterTheEmptyingGuardAMendedSupplierGivesEveryListBack(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 500}, func(t *testing.T, s *site, _ string) {
		s = s.with("BATCH_SIZE=25", "WRITERS=1")
		s.replaceInReplies(`"images":`, `"pictures":`)
		s.run(1, "sync")
		s.sim.Intercept(nil)
		s.sim.Edit(func(h *simulator.Hotel) { h.Images = nil }, ids(490, 500)...)
		resumed := s.run(0, "sync")
		equal(t, "run", resumed.RunID, 2)
		equal(t, "hotels counted", resumed.Written+resumed.Unchanged, 500)
		s.inStep()
	})
}

func TestAClashInAUsersUniqueIndexCostsOneHotel(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 40}, func(t *testing.T, s *site, mode string) {
		s.exec(`CREATE UNIQUE INDEX one_twin ON hotel_rooms (name) WHERE name = 'twin'`)
		s.sim.Edit(rework("twin"), simulator.ID(40))
		s.run(0, "sync")
		before := s.contents(nine, simulator.ID(1))
		s.sim.Edit(rework("new"), ids(2, 20)...)
		s.sim.Edit(rework("twin"), simulator.ID(1))
		equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 40, Written: 19, Unchanged: 20, Failed: 1})
		equal(t, "failed hotels", s.failedHotels(), ids(1, 1))
		equal(t, "it kept all its rows", s.contents(nine, simulator.ID(1)) == before, mode != "table")
		s.inStep(simulator.ID(1))
	})
}

func TestAValueTooLongForAUsersIndexCostsOneHotel(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 20}, func(t *testing.T, s *site, _ string) {
		s.exec(`CREATE INDEX ON hotels (name)`)
		s.sim.Edit(rework("new"), ids(1, 20)...)
		s.sim.Edit(func(h *simulator.Hotel) { h.Name = unindexable }, simulator.ID(1))
		equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 20, Written: 19, Failed: 1})
		s.inStep(simulator.ID(1))
	})
}

func TestRulesThatAreDroppedDuringAPauseNoLongerApply(t *testing.T) {
	inEveryMode(t, simulator.Options{Hotels: 100}, func(t *testing.T, s *site, _ string) {
		s.exec(`ALTER TABLE hotels ADD CONSTRAINT house_rule CHECK (name <> 'new'); CREATE UNIQUE INDEX one_new ON hotel_rooms (name) WHERE name = 'new'`)
		s.sim.Edit(rework("new"), ids(1, 100)...)
		s.holdAfter(40)
		paused := s.with("FAILURE_BUDGET=5", "FETCHERS=1", "BATCH_SIZE=10").run(1, "sync")
		s.sim.Intercept(nil)
		s.exec(`ALTER TABLE hotels DROP CONSTRAINT house_rule; DROP INDEX one_new`)
		equal(t, "failed", s.run(3, "sync").Failed, paused.Failed)
		equal(t, "the index", s.number(`SELECT count(*) FROM pg_indexes WHERE indexname = 'one_new'`), 0)
		s.run(0, "replay")
		s.inStep()
	})
}
