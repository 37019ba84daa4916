package run_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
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

func TestSixtyNightsLoseNoReportedChangeAndStarveNoHotel(t *testing.T) {
	const hotels, refreshNights, plenty = 20, 10, 1000
	s := LoadedSite(t, simulator.Options{Hotels: hotels})
	s.Config.RefreshNights, s.Config.Fetchers, s.Config.Partitions = refreshNights, 1, 1
	random, log := rand.New(rand.NewPCG(18, 1)), &changeLog{at: map[string]time.Time{}}
	var mu sync.Mutex
	var calls, night int
	var crash chan struct{}
	fetchedIn := map[string]int{}
	s.Sim.Intercept(func(w http.ResponseWriter, r *http.Request, call simulator.Call) bool {
		mu.Lock()
		calls++
		dies := crash != nil && calls == 5
		if dies {
			close(crash)
		} else if call.Endpoint == simulator.Content {
			fetchedIn[call.HotelID] = night
		}
		mu.Unlock()
		if dies {
			<-r.Context().Done()
		} else if call.ChangedSince != "" {
			log.list(w, call)
		}
		return dies || call.ChangedSince != ""
	})

	reported, deferred := map[string]string{}, 0
	for n := 1; n <= 60; n++ {
		passDay(s)
		log.age()
		for range 2 {
			id, name := simulator.ID(1+random.IntN(hotels)), fmt.Sprint("Night ", n)
			s.Sim.Edit(func(h *simulator.Hotel) { h.Name = name }, id)
			if delete(reported, id); random.IntN(4) > 0 {
				log.report(id)
				reported[id] = name
			}
		}
		kind := random.IntN(10)
		s.Config.DailyCalls = []int{plenty, 6, 10, 14}[random.IntN(4)]
		mu.Lock()
		if calls, night, crash = 0, n, nil; kind == 0 {
			crash, s.Config.DailyCalls = make(chan struct{}), plenty
		}
		mu.Unlock()
		switch {
		case kind == 0:
			dying := s.Fragile().Start(Sync())
			<-crash
			dying.Kill()
			continue
		case kind <= 4 && n < 60: // a missed night
			continue
		}
		r := s.Run(ledger.Succeeded, Sync())
		mu.Lock()
		if deferred += r.Deferred; calls > s.Config.DailyCalls {
			t.Errorf("night %d made %d calls of %d", n, calls, s.Config.DailyCalls)
		}
		for _, id := range IDs(1, hotels) {
			if n-fetchedIn[id] > 3*refreshNights {
				t.Fatalf("by night %d, hotel %s was last fetched in night %d", n, id, fetchedIn[id])
			}
		}
		mu.Unlock()
		for id, name := range reported {
			if r.Deferred == 0 {
				Equal(t, fmt.Sprint("night ", n, ", hotel ", id), Column[string](s, `SELECT name FROM hotels WHERE hotel_id = $1`, id), []string{name})
			}
		}
	}
	if deferred == 0 {
		t.Error("no night ran out of calls")
	}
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

func TestShortNightsReachAHotelThatHasLeft(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 9})
	s.Config.DailyCalls, s.Config.Fetchers = 11, 1
	s.Sim.Mark(simulator.Gone, simulator.ID(9))
	for range 2 {
		passDay(s)
		s.Run(ledger.Succeeded, Sync())
	}
	s.InStep()
}

func TestADeferredHotelThatLeavesIsNoLongerOwed(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 3})
	s.Config.DailyCalls, s.Config.Fetchers = 5, 1
	Equal(t, "deferred", s.Run(ledger.Succeeded, Sync()).Deferred, 1)
	passDay(s)
	s.Sim.Mark(simulator.Gone, simulator.ID(3))
	s.Run(ledger.Succeeded, Sync())
	Equal(t, "owed", s.Number(`SELECT count(due_at) FROM public_sync.hotel_checks`), 0)
}

func TestCallsThatRunOutDuringAnOutageDeferTheRest(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	passDay(s)
	s.Config.DailyCalls, s.Config.Fetchers = 25, 4
	breakAfter(s, 0, simulator.Details|simulator.Content, func(w http.ResponseWriter, r *http.Request) { s.Sim.Fail(w, r, simulator.ServerError) })
	Equal(t, "deferred", s.Run(ledger.Succeeded, Sync()).Deferred, 40)
}
