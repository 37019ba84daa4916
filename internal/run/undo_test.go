package run_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

// shownRows digests the stored hotels' rows. It leaves out what a removal keeps, and the times of writing.
func shownRows(s *Site) (digests []string) {
	for _, table := range Nine {
		digests = append(digests, Column[string](s, `SELECT '`+table+` ' || count(*) || ' ' || coalesce(sum(hashtextextended((to_jsonb(t) - 'synced_at' - 'updated_at')::text, 0)), 0)
			FROM `+table+` t WHERE hotel_id IN (SELECT hotel_id FROM hotels) OR '`+table+`' NOT IN ('hotel_summaries', 'hotel_ratings')`)[0])
	}
	return digests
}

func TestUndoLeavesWhatStoodBeforeAfterAnyNightsCrashesAndUndos(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 24, ChurnPercent: 30, DropPerNight: 1, AddPerNight: 2}, func(t *testing.T, s *Site) {
		s.Config.ChangeGuard = guard.Off
		random := rand.New(rand.NewPCG(17, uint64(len(s.Config.Mode))))
		s.Config.BatchSize, s.Config.Fetchers = 4, 2
		before := map[int64][]string{}
		undo := func() {
			id := slices.Sorted(maps.Keys(before))[random.IntN(len(before))]
			stood := shownRows(s)
			undone := s.Run(ledger.Succeeded, Undo(id))
			Equal(t, fmt.Sprint("the rows after the undo of run ", id), shownRows(s), before[id])
			Equal(t, "its calls", undone.Requests, 0)
			before[undone.RunID] = stood
		}
		steps := []string{"night", "crash", "undo", "undo", "bad night"}
		random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
		for _, step := range slices.Concat([]string{"night"}, steps, []string{"undo"}) {
			if step == "undo" {
				undo()
				continue
			}
			s.NextNight()
			s.Sim.Update(func(o *simulator.Options) {
				o.Spoil = map[string]string{"bad night": "omissions", "crash": "placeholders"}[step]
			})
			stood := shownRows(s)
			if step != "crash" {
				before[s.Run(ledger.Succeeded, Sync()).RunID] = stood
				continue
			}
			release, dying := s.HoldAfter(26), s.Fragile().Start(Sync())
			s.AwaitRow(`SELECT FROM public_sync.tasks JOIN public_sync.runs ON id = run_id WHERE status = 'running' AND settled > 0`)
			dying.KillAndExpire()
			release()
			before[s.Cancel().RunID] = stood
		}
	})
}

func TestUndoOfOneHotelIsShownAndNeedsHistory(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 4})
	Equal(t, "history after a first load", s.Number(`SELECT count(*) FROM public_sync.history`), 0)
	one, two := simulator.ID(1), simulator.ID(2)
	name := Column[string](s, `SELECT name FROM hotels WHERE hotel_id = $1`, one)[0]
	s.Sim.Edit(func(h *simulator.Hotel) { h.Name = "Wrong" }, one, two)
	bad := s.Run(ledger.Succeeded, Sync())
	Equal(t, "its columns", bad.Columns["hotels.name"], report.ColumnCount{Changed: 2})

	undone := s.Run(ledger.Succeeded, Undo(bad.RunID, one))
	Equal(t, "names", Column[string](s, `SELECT name FROM hotels WHERE hotel_id = ANY($1) ORDER BY hotel_id`, []string{one, two}), []string{name, "Wrong"})
	Equal(t, "its changes", s.ChangedHotels("changed"), []string{one})
	hotel, err := report.ReadHotel(t.Context(), s.Operator().DB, one)
	if err != nil || !hotel.Stored || hotel.CheckedAt == nil || hotel.ChangedAt == nil {
		t.Fatalf("got %+v, %v", hotel, err)
	}
	var story []string
	for _, c := range hotel.Changes {
		if c.Table == "hotels" {
			story = append(story, fmt.Sprint(c.RunID, c.Column, *c.Old, *c.New))
		}
	}
	Equal(t, "its story", story, []string{fmt.Sprint(undone.RunID, "name", "Wrong", name), fmt.Sprint(bad.RunID, "name", name, "Wrong")})

	s.With(func(c *run.Config) { c.History = time.Microsecond }).Run(ledger.Succeeded, Sync())
	Equal(t, "history after pruning", s.Number(`SELECT count(*) FROM public_sync.history`), 0)
	versions := s.Versions()
	s.Start(Undo(bad.RunID)).Fails("history does not reach")
	Equal(t, "rows", s.Versions(), versions)
}

func TestUndoWorksAfterTheModelHasGrown(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 3})
	const names = `SELECT name FROM hotels ORDER BY hotel_id`
	before := Column[string](s, names)
	s.Sim.Update(func(o *simulator.Options) { o.Spoil = "placeholders" })
	bad := s.Run(ledger.Succeeded, Sync())
	s.UseProfile(func(reference []byte) []byte {
		return append(reference, "\nmodel: {tables: {hotels: {columns: {opened: date}}}}\n"...)
	})
	s.Speak("en", "de")
	s.Run(ledger.Succeeded, Sync())
	s.With(func(c *run.Config) { c.Profile = nil }).Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "names", Column[string](s, names), before)
	Equal(t, "translations", s.Number(`SELECT count(*) FROM hotels_translations`), 0)
}

func TestUndoRefusesAColumnThatWasRetyped(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 2})
	declare := func(kind string) {
		s.UseProfile(func(reference []byte) []byte {
			return append(reference, "\nmodel: {tables: {hotels: {columns: {giata: "+kind+"}}}}\n"...)
		})
	}
	declare("integer")
	s.Load()
	spoil(s, "placeholders", 1)
	bad := s.Run(ledger.Succeeded, Sync())
	s.Exec(`ALTER TABLE hotels ALTER giata TYPE bigint`)
	declare("bigint")
	s.Run(ledger.Succeeded, Sync())
	s.Start(Undo(bad.RunID)).Fails("hotels.giata", "another type")
}

func TestUndoPutsBackTranslationsAfterARunInOneLanguage(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 2})
	inOneLanguage := s.With(func(*run.Config) {})
	s.Speak("en", "de")
	s.Load()
	const names = `SELECT name FROM hotels_translations ORDER BY hotel_id`
	before := Column[string](s, names)
	s.Sim.Edit(Rework("wrong"), IDs(1, 2)...)
	bad := s.Run(ledger.Succeeded, Sync())
	inOneLanguage.Run(ledger.Succeeded, Sync(simulator.ID(1)))
	inOneLanguage.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "translations", Column[string](s, names), before)
}

func TestHistoryStaysWhileAnUndoIsUnfinished(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 2})
	before := shownRows(s)
	spoil(s, "placeholders", 1)
	bad := s.Run(ledger.Succeeded, Sync())
	release := s.Begin(`LOCK hotels IN SHARE MODE`)
	first := s.Fragile().Start(Undo(bad.RunID))
	s.AwaitBlockedWrite()
	first.KillAndExpire()
	release()
	s.Exec(`UPDATE public_sync.change_log SET changed_at = changed_at - interval '8 days'`)
	s.Run(ledger.Succeeded, Verify())
	s.Run(ledger.Succeeded, Undo(bad.RunID))
	Equal(t, "rows", shownRows(s), before)
}

func TestUndoSaysHowManyHotelsItRestoresAndRemoves(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 4})
	s.Sim.Update(func(o *simulator.Options) { o.Hotels = 5 })
	s.Sim.Edit(Rework("bad"), IDs(1, 2)...)
	bad := s.Run(ledger.Succeeded, Sync())
	preview, err := s.Operator().PlanUndo(t.Context(), Undo(bad.RunID))
	Equal(t, "error", err, nil)
	Equal(t, "preview", preview, history.Preview{Hotels: 3, Restores: 2, Removes: 1, Runs: []int64{bad.RunID}})
	undo := s.Start(Undo(bad.RunID))
	Equal(t, "counts", undo.Ends(ledger.Succeeded).Counts(), Counts{Listed: 3, Written: 2, Removed: 1})
	Contains(t, undo.Log.String(), "restores: 2", "removes: 1")
}
