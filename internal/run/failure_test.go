package run_test

import (
	"net/http"
	"testing"

	"hotelsync/compensation"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestBrokenHotelsAreCompensatedAndReplayed(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 30})
	broken := IDs(10, 14)
	s.Sim.Mark(simulator.Broken, broken...)
	Equal(t, "first night", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 30, Written: 25, Failed: 5})
	s.InStep(broken...)
	Equal(t, "failed hotels", s.FailedHotels(), broken)
	first := s.Failures()[0]
	Equal(t, "stage", first.Stage, compensation.Fetch)
	Equal(t, "attempts", first.Attempts, 4)
	Contains(t, first.Error, "500")

	// Every hotel of this replay is broken, and that is no outage.
	Equal(t, "early replay", s.Run(ledger.Partial, Replay()).Counts(), Counts{Listed: 5, Failed: 5})
	Equal(t, "entries", len(s.Failures()), 5)

	s.Sim.Mark(simulator.Unmarked, broken...)
	s.Sim.Mark(simulator.Gone, broken[4])
	ofWrites := run.Request{Kind: policy.Replay, Entries: compensation.Filter{Stage: compensation.Write}}
	Equal(t, "replay of another stage", s.Run(ledger.Succeeded, ofWrites).Counts(), Counts{})
	Equal(t, "replay by id", s.Run(ledger.Succeeded, Replay(broken[0])).Counts(), Counts{Listed: 1, Written: 1})
	s.Run(ledger.Succeeded, Sync(broken[1]))
	Equal(t, "left", s.FailedHotels(), broken[2:])
	Equal(t, "replay", s.Run(ledger.Succeeded, Replay()).Counts(), Counts{Listed: 3, Written: 2})
	Equal(t, "left", s.FailedHotels(), nil)
	s.InStep()
}

func TestAFailedHotelKeepsItsOldRowsAndCostsNoOther(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 15}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		refused, broken, perTable := simulator.ID(7), simulator.ID(9), s.Config.Mode == store.PerTable
		kept := Nine
		if perTable {
			kept = []string{"hotel_rooms", "hotel_summaries", "hotel_ratings"}
		}
		ofRefused, ofBroken := s.Contents(kept, refused), s.Contents(Nine, broken)
		s.Sim.Edit(Rework("new"), IDs(1, 15)...)
		s.Sim.Edit(func(h *simulator.Hotel) { Rework("new")(h); h.Rooms[0].ID = Unindexable }, refused)
		s.Sim.Mark(simulator.Broken, broken)

		Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 15, Written: 13, Failed: 2})
		s.InStep(refused, broken)
		Equal(t, "the refused hotel", s.Contents(kept, refused), ofRefused)
		Equal(t, "the broken hotel", s.Contents(Nine, broken), ofBroken)
		Equal(t, "its other tables were written", s.Number(`SELECT count(*) FROM hotel_amenities WHERE hotel_id = $1 AND name = 'new'`, refused) == 1, perTable)
		Equal(t, "entries", Column[string](s, `SELECT concat_ws(' ', hotel_id, stage, table_name) FROM public_sync.compensation ORDER BY 1`),
			[]string{refused + " write hotel_rooms", broken + " fetch "})

		s.Sim.Edit(Rework("new"), refused)
		s.Sim.Mark(simulator.Unmarked, broken)
		Equal(t, "next night", s.Run(ledger.Succeeded, Sync()).Counts(), Counts{Listed: 15, Written: 2, Unchanged: 13})
		Equal(t, "open entries", s.FailedHotels(), nil)
		s.InStep()
	})
}

func TestARefusedSummaryIsCompensated(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 10}, func(t *testing.T, s *Site) {
		s.Exec(`ALTER TABLE hotel_summaries ADD CONSTRAINT house_rule CHECK (name <> 'bad')`)
		s.Sim.Edit(Rework("new"), IDs(1, 5)...)
		s.Sim.Edit(Rework("bad"), simulator.ID(3))
		Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 10, Written: 4, Unchanged: 5, Failed: 1})
		Equal(t, "failed", s.FailedHotels(), IDs(3, 3))
		Contains(t, s.Failures()[0].Error, "house_rule")
		s.Exec(`ALTER TABLE hotel_summaries DROP CONSTRAINT house_rule`)
		s.Run(ledger.Succeeded, Replay())
		s.InStep()
	})
}

func TestAClashInAUsersUniqueIndexCostsOneHotel(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 10}, func(t *testing.T, s *Site) {
		s.Exec(`CREATE UNIQUE INDEX one_twin ON hotel_rooms (name) WHERE name = 'twin'`)
		s.Sim.Edit(Rework("twin"), simulator.ID(10))
		s.Run(ledger.Succeeded, Sync())
		before := s.Contents(Nine, simulator.ID(1))
		s.Sim.Edit(Rework("new"), IDs(2, 5)...)
		s.Sim.Edit(Rework("twin"), simulator.ID(1))
		Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 10, Written: 4, Unchanged: 5, Failed: 1})
		Equal(t, "failed hotels", s.FailedHotels(), IDs(1, 1))
		Equal(t, "it kept all its rows", s.Contents(Nine, simulator.ID(1)) == before, s.Config.Mode != store.PerTable)
		s.InStep(simulator.ID(1))
	})
}

func TestARefusedRemovalLeavesTheHotelWhole(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 5}, func(t *testing.T, s *Site) {
		s.Exec(`ALTER TABLE hotel_summaries ADD CONSTRAINT still_booked CHECK (active OR hotel_id <> 'H0000001')`)
		before := s.Contents(Nine, "H0000001")
		s.Sim.Mark(simulator.Gone, IDs(1, 2)...)
		Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 3, Unchanged: 3, Failed: 1, Removed: 1})
		Equal(t, "its rows", s.Contents(Nine, "H0000001"), before)
		s.Exec(`ALTER TABLE hotel_summaries DROP CONSTRAINT still_booked`)
		Equal(t, "removed by the replay", s.Run(ledger.Succeeded, Replay()).Removed, 1)
		s.InStep()
	})
}

func TestAnOptionalCallThatFailsLeavesWhatItFeeds(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 10}, func(t *testing.T, s *Site) {
		s.Config.Profile = s.EditedProfile("- name: content", "- name: content\n    optional: true")
		failing, empty := simulator.ID(1), simulator.ID(2)
		fed := []string{"hotel_rooms", "hotel_images", "hotel_summaries", "hotel_ratings"}
		before := s.Contents(fed, failing)
		s.Sim.Edit(Rework("new"), failing)
		s.Sim.Edit(func(h *simulator.Hotel) { h.Rooms, h.Images, h.Reviews = nil, nil, nil }, empty)
		statuses := map[string]int{failing: http.StatusInternalServerError, empty: http.StatusNotFound}
		hasStatus := func(call simulator.Call) bool {
			return call.Endpoint == simulator.Content && statuses[call.HotelID] != 0
		}
		s.Answer(hasStatus, func(w http.ResponseWriter, _ *http.Request, call simulator.Call) {
			w.WriteHeader(statuses[call.HotelID])
		})

		Equal(t, "counts", s.Run(ledger.Partial, Sync()).Counts(), Counts{Listed: 10, Written: 1, Unchanged: 8, Failed: 1})
		s.InStep(failing)
		Equal(t, "what the call feeds", s.Contents(fed, failing), before)
		Equal(t, "the rest was written", s.Number(`SELECT count(*) FROM hotels WHERE name = 'new'`) == 1, s.Config.Mode == store.PerTable)
		Equal(t, "failed hotels", s.FailedHotels(), []string{failing})
		s.Sim.Intercept(nil)
		s.Run(ledger.Succeeded, Replay())
		s.InStep()
	})
}
