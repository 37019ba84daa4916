package run_test

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/due"
	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

// passDay makes all that the bookkeeping remembers a day older.
func passDay(s *Site) {
	s.Exec(`
		UPDATE public_sync.state SET changes_since = changes_since - interval '24h';
		UPDATE public_sync.runs SET started_at = started_at - interval '24h', stopped_at = stopped_at - interval '24h', attended_at = attended_at - interval '24h';
		UPDATE public_sync.workers SET seen_at = seen_at - interval '24h';
		UPDATE public_sync.checks SET oldest = oldest - interval '24h',
			checked_at = ARRAY(SELECT unnest(checked_at) - interval '24h'), due_at = ARRAY(SELECT unnest(due_at) - interval '24h');
		DELETE FROM public_sync.spending`)
	s.Sim.ResetStats()
}

// laterHours begin two hours after the present one did.
func laterHours(now time.Time) hours.Hours {
	return hours.Hours{From: (now.UTC().Hour() + 2) % 24 * 60, Until: (now.UTC().Hour() + 3) % 24 * 60}
}

// changeLog is a supplier's record of the changes that it reports.
type changeLog struct {
	mu sync.Mutex
	at map[string]time.Time
}

func (c *changeLog) age() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, at := range c.at {
		c.at[id] = at.Add(-24 * time.Hour)
	}
}

func (c *changeLog) report(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.at[id] = time.Now().Add(-12 * time.Hour)
}

func (c *changeLog) list(w http.ResponseWriter, call simulator.Call) {
	c.mu.Lock()
	defer c.mu.Unlock()
	since, _ := time.Parse(time.RFC3339, call.ChangedSince)
	var ids []string
	for id, at := range c.at {
		if at.After(since) {
			ids = append(ids, id)
		}
	}
	_, _ = io.WriteString(w, Page(ids, "null"))
}

// Package ledger tests sixty such nights, without the supplier.
func TestKilledMissedAndShortNightsLoseNoReportedChange(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20})
	s.Config.RefreshNights, s.Config.Fetchers, s.Config.Partitions = 10, 1, 1
	log := &changeLog{at: map[string]time.Time{}}
	changeByDay := func(ids ...string) {
		passDay(s)
		log.age()
		s.Sim.Edit(Rework("new"), ids...)
		for _, id := range ids {
			log.report(id)
		}
	}
	listsChanges := func(call simulator.Call) bool { return call.ChangedSince != "" }

	changeByDay(IDs(11, 12)...)
	s.Answer(func(call simulator.Call) bool { return listsChanges(call) || call.HotelID != "" }, func(w http.ResponseWriter, r *http.Request, call simulator.Call) {
		if listsChanges(call) {
			log.list(w, call)
		} else {
			<-r.Context().Done()
		}
	})
	dying := s.Fragile().Start(Sync())
	s.AwaitCalls(1)
	dying.KillAndExpire()
	s.Answer(listsChanges, func(w http.ResponseWriter, _ *http.Request, call simulator.Call) { log.list(w, call) })

	changeByDay(IDs(13, 14)...) // a missed night
	changeByDay(IDs(15, 16)...)
	s.Config.DailyCalls = 6
	short, stats := s.Run(ledger.Succeeded, Sync()), s.Sim.Stats()
	if calls := stats.HotelCalls + stats.ListingCalls; calls > 6 || short.Deferred == 0 {
		t.Errorf("a night of 6 calls made %d, and deferred %d hotels", calls, short.Deferred)
	}

	changeByDay(IDs(17, 18)...)
	s.Config.DailyCalls = 1000
	s.Run(ledger.Succeeded, Sync())
	s.InStep()
}

func TestANightTakesWhatIsDueAndAnUndoneChangeAgain(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20, ChurnPercent: 10, DropPerNight: 1, AddPerNight: 1})
	s.Config.RefreshNights = 10
	passDay(s)
	s.NextNight()
	night := s.Run(ledger.Succeeded, Sync())
	Equal(t, "reasons", night.Reasons, &due.Counts{Reported: 2, New: 1, Unlisted: 1, Rotated: 3})
	s.InStep()
	s.Run(ledger.Succeeded, Undo(night.RunID))
	s.Run(ledger.Succeeded, Sync()) // the supplier reports nothing new
	s.InStep()
	Equal(t, "with --all", s.Run(ledger.Succeeded, run.Request{Kind: policy.Full, All: true}).Total, 20)
	s.Speak("en", "de")
	Equal(t, "with a new language", s.Run(ledger.Succeeded, Sync()).Written, 20)
}

func TestTheDaysCallsAndTheHoursHoldOverRunsAndWorkers(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 30})
	s.Config.DailyCalls, s.Config.Partitions = 26, 4
	s.StartWorker()
	// Workers share a day's calls, so a round may take longer than the three days that one would need.
	for day := 0; day < 10 && s.Number(`SELECT count(*) FROM hotels`) < 30; day++ {
		r, stats := s.Run(ledger.Succeeded, Sync()), s.Sim.Stats()
		if calls := stats.HotelCalls + stats.ListingCalls; calls > 26 || stats.HotelCalls != 2*r.Settled || r.Settled+r.Deferred != 30 {
			t.Errorf("day %d: %d calls, %d hotels settled and %d deferred", day, calls, r.Settled, r.Deferred)
		}
		if day == 0 {
			s.Exec(`UPDATE public_sync.spending SET calls = 25`)
			s.Start(Sync()).Fails("26 calls", "no call was made")
		}
		passDay(s)
	}
	s.InStep()

	now := time.Now().UTC()
	s.Config.Hours = laterHours(now)
	later, _ := errors.AsType[*run.LaterError](s.Start(Sync()).Wait())
	if later == nil || !later.From.Equal(now.Truncate(time.Hour).Add(2*time.Hour)) || s.Sim.Stats().ListingCalls > 0 {
		t.Errorf("outside the hours: %v", later)
	}
	s.Run(ledger.Succeeded, Sync(simulator.ID(1)))

	passDay(s)
	s.Config.Hours, s.Config.DailyCalls = hours.Hours{}, 1
	s.ListPages(map[string]string{"": Page(IDs(1, 6), `"b"`), "b": Page(IDs(7, 30), "null")})
	Contains(t, s.Run(ledger.Failed, Sync()).Message, "too low for this supplier", "nothing was removed")
}

func TestASuppliersOwnDailyLimitStarvesNoHotel(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	s.Config.Partitions, s.Config.Fetchers, s.Config.Supplier.Patience = 1, 1, time.Minute
	var stored []int
	for range 3 {
		s.Answer(func(call simulator.Call) bool { return s.Sim.Stats().HotelCalls > 16 }, func(w http.ResponseWriter, _ *http.Request, _ simulator.Call) {
			w.Header().Set("Retry-After", "80000")
			w.WriteHeader(http.StatusTooManyRequests)
		})
		s.Run(ledger.Paused, Sync())
		stored = append(stored, s.Number(`SELECT count(*) FROM hotels`))
		passDay(s)
	}
	if !slices.IsSorted(stored) || stored[2] != 20 {
		t.Errorf("stored after each day: %v", stored)
	}
}

func TestCallsThatRunOutDuringAnOutageDeferTheRest(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	passDay(s)
	s.Config.DailyCalls, s.Config.Fetchers = 25, 4
	breakAfter(s, 0, simulator.Details|simulator.Content, func(w http.ResponseWriter, r *http.Request) { s.Sim.Fail(w, r, simulator.ServerError) })
	night := s.Run(ledger.Succeeded, Sync())
	Equal(t, "deferred", night.Deferred, 40)
	Contains(t, night.DeferredBecause, "an outage")

	passDay(s)
	s.Config.DailyCalls = 3
	breakAfter(s, 0, simulator.Listing, func(w http.ResponseWriter, r *http.Request) { s.Sim.Fail(w, r, simulator.ServerError) })
	Contains(t, s.Run(ledger.Failed, Sync()).Message, "used up", "an outage")
}

func TestACheckThatWasNotMadeIsNoSuccess(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 3})
	s.Config.DailyCalls = 5
	s.Exec(`UPDATE hotels SET name = 'damaged'; DELETE FROM public_sync.spending; INSERT INTO public_sync.spending VALUES ((now() AT TIME ZONE 'UTC')::date, 5)`)
	request := Verify(simulator.ID(1))
	Equal(t, "not verified", s.Run(ledger.Partial, request).Deferred, 1)
	request.Repair = true
	Equal(t, "not repaired", s.Run(ledger.Partial, request).Deferred, 1)
}

func TestAPausedSyncStaysPausedWhileItMayMakeNoCall(t *testing.T) {
	t.Parallel()
	for phase, callsBefore := range map[string]int{"listing": 0, "fetching": 1} {
		t.Run(phase, func(t *testing.T) {
			s := NewSite(t, simulator.Options{Hotels: 3})
			mend := breakAfter(s, callsBefore, simulator.AllEndpoints, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
			s.Run(ledger.Paused, Sync())
			mend()
			s.With(func(c *run.Config) { c.Hours = laterHours(time.Now()) }).Start(Sync()).Fails("outside the calling hours")
			s.With(func(c *run.Config) { c.DailyCalls = 1 }).Start(Sync()).Fails("used up")
			Equal(t, "status", s.Report(1).Status, ledger.Paused)
			Equal(t, "resumed", s.Run(ledger.Succeeded, Sync()).RunID, 1)
		})
	}
}

func TestChangesGoLiveThoughEveryNightExpiresBeforeItsEnd(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 20})
	s.Config.Partitions, s.Config.Fetchers, s.Config.Supplier.Patience = 1, 1, time.Minute
	s.Sim.Edit(Rework("new"), IDs(1, 5)...)
	for range 2 {
		passDay(s)
		s.Answer(func(simulator.Call) bool { return s.Sim.Stats().HotelCalls > 16 }, func(w http.ResponseWriter, _ *http.Request, _ simulator.Call) {
			w.Header().Set("Retry-After", "80000")
			w.WriteHeader(http.StatusTooManyRequests)
		})
		s.Run(ledger.Paused, Sync())
	}
	s.InStep()
}

func TestAKilledListingWaitsForTheNextDaysCalls(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 5})
	s.Config.DailyCalls = 100
	s.Answer(CallsTo(simulator.Listing), func(_ http.ResponseWriter, r *http.Request, _ simulator.Call) { <-r.Context().Done() })
	dying := s.Fragile().Start(Sync())
	s.AwaitRow(`SELECT FROM public_sync.tasks WHERE run_id = 2 AND state = 'running'`)
	dying.KillAndExpire()
	s.Sim.Intercept(nil)
	s.Exec(`UPDATE public_sync.spending SET calls = 100`)
	s.Start(Sync()).Fails("100 calls", "no call was made")
}
