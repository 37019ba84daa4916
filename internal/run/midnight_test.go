package run_test

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/sirupsen/logrus"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/hours"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

// nearMidnight puts the site in a zone of its own, whose day is about to end. Await returns once it has.
func nearMidnight(s *Site) (midnight time.Time, await func()) {
	t := s.T
	s.Operator()
	midnight = time.Now().Add(8 * time.Second).Truncate(time.Second)
	// A zone file with one offset, and the name "M".
	zone := append([]byte("TZif"), make([]byte, 32)...)
	for _, number := range []int64{1, 2, -(midnight.Unix() % 86400)} {
		zone = binary.BigEndian.AppendUint32(zone, uint32(number))
	}
	err := os.WriteFile(filepath.Join(os.Getenv("ZONEINFO"), t.Name()), append(zone, 0, 0, 'M', 0), 0o600)
	if err == nil {
		s.Config.Zone, err = time.LoadLocation(t.Name())
	}
	if err != nil {
		t.Fatal(err)
	}
	return midnight.In(s.Config.Zone), func() {
		if time.Now().After(midnight) {
			t.Skip("the machine was too slow to get here before midnight")
		}
		time.Sleep(time.Until(midnight))
	}
}

// wantMinute allows for the zone's minutes, which do not begin with the world's, and for the seconds of its offset, which JSON drops.
func wantMinute(t *testing.T, what string, got, want time.Time) {
	t.Helper()
	if got.Sub(want).Abs() >= time.Minute {
		t.Errorf("%s is %s, want %s", what, got, want)
	}
}

func TestMidnightRenewsTheCallsOfARunningSync(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 30})
	s.Config.DailyCalls, s.Config.Hours, s.Config.Fetchers, s.Config.Partitions = 20, hours.Hours{From: 23 * 60, Until: 60}, 1, 1
	midnight, await := nearMidnight(s)
	release := s.HoldAfter(10)
	sync := s.Start(Sync())
	s.AwaitCalls(11)
	await()
	release()
	night := sync.Ends(ledger.Succeeded)
	// The sixth hotel's second call is the new day's first, and the last of its 20 is too little for a hotel.
	Equal(t, "calls", s.Sim.Stats().HotelCalls, 11+19)
	Equal(t, "counted for the new day", s.Number(`SELECT calls FROM public_sync.spending ORDER BY day DESC LIMIT 1`), 19)
	Equal(t, "deferred", night.Deferred, 15)
	Equal(t, "limit", night.Deferral.Limit, ledger.DailyCalls)
	Equal(t, "outage", night.Deferral.Outage, false)
	wantMinute(t, "the next call", night.Deferral.MayCallAt, midnight.Add(24*time.Hour))
}

func TestMidnightEndsTheHoursOfARunningSync(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 30})
	s.Config.DailyCalls, s.Config.Hours, s.Config.Fetchers, s.Config.Partitions = 1000, hours.Hours{From: 22 * 60}, 1, 1
	midnight, await := nearMidnight(s)
	release := s.HoldAfter(10)
	sync := s.Start(Sync())
	s.AwaitCalls(11)
	await()
	release()
	night := sync.Ends(ledger.Succeeded)
	Equal(t, "calls", s.Sim.Stats().HotelCalls, 11)
	Equal(t, "deferred", night.Deferred, 25)
	Equal(t, "limit", night.Deferral.Limit, ledger.CallingHours)
	wantMinute(t, "the next call", night.Deferral.MayCallAt, midnight.Add(22*time.Hour))
}

func TestMidnightStartsTheScheduledSyncThatWaitedForCalls(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 5})
	s.Config.DailyCalls, s.Config.Hours, s.Config.Log = 100, hours.Hours{From: 23 * 60, Until: 60}, logrus.New()
	midnight, await := nearMidnight(s)
	engine, err := run.Open(t.Context(), s.Config)
	Equal(t, "opening", err, nil)
	defer engine.Close()
	hourly := func(after time.Time) time.Time { return after.Add(time.Hour) }
	s.Exec(`
		UPDATE public_sync.runs SET stopped_at = now() - interval '90 minutes';
		UPDATE public_sync.state SET scheduled_until = now() - interval '90 minutes';
		DELETE FROM public_sync.spending`)
	s.Exec(`INSERT INTO public_sync.spending VALUES ($1::text::date, 100)`, midnight.Add(-time.Hour).Format(time.DateOnly))

	_, refusal := engine.StartScheduled(t.Context(), hourly)
	state, err := engine.Reports.State(t.Context(), hourly)
	await()
	if err != nil || !errors.Is(refusal, run.ErrNotDue) || state.Condition != report.Waiting || state.NoCalls.Limit != ledger.DailyCalls {
		t.Fatalf("before midnight: %v, %v and %+v", refusal, err, state)
	}
	wantMinute(t, "the next sync", *state.NextSyncAt, midnight)
	started, err := engine.StartScheduled(t.Context(), hourly)
	Equal(t, "starting", err, nil)
	s.StartWorker()
	Equal(t, "unchanged", s.AwaitEnd(started.RunID).Unchanged, 5)
	state, err = engine.Reports.State(t.Context(), hourly)
	Equal(t, "reading", err, nil)
	Equal(t, "condition", state.Condition, report.InStep)
}
