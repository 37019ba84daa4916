package run_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	"hotelsync/internal/testkit/pgtest"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestTheRunOutlastsDatabaseCrashes(t *testing.T) {
	t.Parallel()
	// One server crashes under a run in each mode.
	server := pgtest.Private(t)
	var sites []*Site
	var syncs []*Process
	var releases []func()
	for _, mode := range Modes {
		url, err := server.CreateDatabase(t.Context(), string(mode))
		if err != nil {
			t.Fatal(err)
		}
		s := NewSiteAt(t, url, simulator.Options{Hotels: 60})
		s.Config.Mode, s.Config.Fetchers, s.Config.BatchSize, s.Config.Partitions = mode, 2, 5, 6
		s.StartWorker()
		sites, releases = append(sites, s), append(releases, s.HoldAfter(30))
		syncs = append(syncs, s.Start(Sync()))
	}
	for _, calls := range []int{30, 70} {
		for _, s := range sites {
			s.AwaitCalls(calls)
		}
		for i, release := range releases {
			releases[i] = sites[i].HoldAfter(40)
			release()
		}
		if err := server.Restart(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for _, release := range releases {
		release()
	}
	for i, s := range sites {
		Equal(t, string(s.Config.Mode), syncs[i].Ends(ledger.Succeeded).Counts(), Counts{Listed: 60, Written: 60})
		s.InStep()
	}
}

func TestADatabaseAwayPastThePatienceStopsTheProcess(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 20})
	release := s.HoldAfter(10)
	p := s.Fragile().With(func(c *run.Config) { c.Supplier.Patience = time.Second }).Start(Sync())
	s.AwaitCalls(11)
	p.Network.Cut()
	release()
	p.Fails("HOTELSYNC_PATIENCE")
	resumed := s.Run(ledger.Succeeded, Sync())
	Equal(t, "run", resumed.RunID, 1)
	Equal(t, "counts", resumed.Counts(), Counts{Listed: 20, Written: 20})
}

func TestAWrongPasswordOrDatabaseFailsAtOnce(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 1})
	right, err := url.Parse(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	password, database := *right, *right
	password.User, database.Path = url.UserPassword(right.User.Username(), APIKey), "/absent" // no process may show that key
	s.Config.DatabaseURL = password.String()
	s.Start(Sync()).Fails("HOTELSYNC_DATABASE_URL", "password authentication failed")
	s.Config.DatabaseURL = database.String()
	s.StartWorker().Fails("HOTELSYNC_DATABASE_URL", "absent")
}

func TestARoleThatOnlyOwnsItsDatabaseIsEnough(t *testing.T) {
	s := BareSite(t, simulator.Options{Hotels: 10})
	address, err := url.Parse(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	name := strings.TrimPrefix(address.Path, "/")
	s.Exec(`CREATE ROLE owner_of_` + name + ` LOGIN PASSWORD 'plain'; ALTER DATABASE ` + name + ` OWNER TO owner_of_` + name + `;
		ALTER DATABASE ` + name + ` SET default_transaction_isolation = 'serializable'`)
	address.User = url.UserPassword("owner_of_"+name, "plain")
	s.Config.DatabaseURL, s.Config.Mode = address.String(), store.Swap
	s.Load()
	s.InStep()
}

func TestCommitsWhoseAnswerIsLostCountOnce(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 20, ChurnPercent: 50, DropPerNight: 2}, func(t *testing.T, s *Site) {
		s.Config.BatchSize = 5
		for _, every := range []int{11, 13, 17} {
			s.NextNight()
			changed, listed := s.Sim.Changed(), 20-len(s.Sim.Dropped())
			p := s.LosingCommits(every).Start(Sync())
			Equal(t, "counts", p.Ends(ledger.Succeeded).Counts(), Counts{Listed: listed, Written: len(changed), Unchanged: listed - len(changed), Removed: 2})
			Equal(t, "changed", s.ChangedHotels("changed"), changed)
			s.InStep()
			if p.Network.LostCommits() == 0 {
				t.Error("no commit was cut")
			}
		}
	})
}

func TestTheServersStatementTimeoutBlamesNoHotelForALock(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 5})
	s.Exec(`DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET statement_timeout = 1000', current_database()); END $$`)
	unlock := s.Begin(`LOCK hotel_rooms`)
	p := s.Start(Sync())
	p.AwaitLog("waiting for the database")
	unlock()
	Equal(t, "counts", p.Ends(ledger.Succeeded).Counts(), Counts{Listed: 5, Unchanged: 5})
}
