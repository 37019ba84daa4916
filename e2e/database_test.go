package e2e

import (
	"net/url"
	"strings"
	"testing"

	"hotelsync/internal/pgtest"
	"hotelsync/internal/simulator"
)

func TestTheRunOutlastsDatabaseCrashes(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"table", "atomic", "swap"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			server := pgtest.Private(t)
			s := newSiteAt(t, server.URL(), simulator.Options{Hotels: 1000}).with("WRITE_MODE="+mode, "RATE=500", "BATCH_SIZE=20")
			s.startWorker()
			p := s.start("sync")
			for _, calls := range []int{300, 1200} {
				s.awaitCalls(calls)
				if err := server.Restart(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			equal(t, "counts", p.report(0).counts, counts{Listed: 1000, Written: 1000})
			s.inStep()
		})
	}
}

func TestADatabaseAwayPastThePatienceStopsTheProcess(t *testing.T) {
	t.Parallel()
	server := pgtest.Private(t)
	s := newSiteAt(t, server.URL(), simulator.Options{Hotels: 200})
	release := s.holdAfter(100)
	p := s.with("PATIENCE=2s").start("sync")
	s.awaitCalls(101)
	if err := server.Crash(); err != nil {
		t.Fatal(err)
	}
	release()
	contains(t, p.exits(1).stderr.String(), "HOTELSYNC_PATIENCE")
	if err := server.Restart(t.Context()); err != nil {
		t.Fatal(err)
	}
	resumed := s.run(0, "sync")
	equal(t, "run", resumed.RunID, 1)
	equal(t, "counts", resumed.counts, counts{Listed: 200, Written: 200})
}

func TestAWrongPasswordOrDatabaseFailsAtOnce(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1})
	right, err := url.Parse(s.url)
	if err != nil {
		t.Fatal(err)
	}
	password, database := *right, *right
	password.User, database.Path = url.UserPassword(right.User.Username(), apiKey), "/absent"
	contains(t, s.with("DATABASE_URL="+password.String()).refusal(1, "sync"), "HOTELSYNC_DATABASE_URL", "password authentication failed")
	contains(t, s.with("DATABASE_URL="+database.String()).refusal(1, "worker"), "HOTELSYNC_DATABASE_URL", "absent")
}

// refuseWrites has the first so many statements that insert into hotel_rooms fail with an SQLSTATE.
func (s *site) refuseWrites(times, code string) {
	s.exec(`
		CREATE SEQUENCE tries;
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('tries') <= ` + times + ` THEN RAISE 'not now' USING ERRCODE = '` + code + `'; END IF; RETURN NULL; END $$;
		CREATE TRIGGER refuse BEFORE INSERT ON hotel_rooms EXECUTE FUNCTION refuse()`)
}

func TestFailedWritesAreRetriedByTheirKind(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]struct {
		times, code   string
		failed, tries int
	}{
		"a passing failure":           {"3", "40001", 0, 4},
		"a lasting failure":           {"1000", "58030", 200, 4},
		"a trigger's passing refusal": {"3", "P0001", 0, 4},
		"a trigger's lasting refusal": {"1000", "P0001", 200, 28},
		"deadlocks, past the retries": {"6", "40P01", 0, 7},
		"lock timeouts":               {"6", "55P03", 0, 7},
		"every row is refused":        {"1000", "23514", 200, 25},
	} {
		t.Run(name, func(t *testing.T) {
			s := loadedSite(t, simulator.Options{Hotels: 200})
			s.sim.Edit(rework("new"), ids(1, 200)...)
			s.refuseWrites(trouble.times, trouble.code)
			ended := s.with("BATCH_SIZE=200").run(min(trouble.failed, 3), "sync")
			equal(t, "counts", ended.counts, counts{Listed: 200, Written: 200 - trouble.failed, Failed: trouble.failed})
			// A slow machine cuts the batch by age, and each part is tried for itself.
			batches := s.number(`SELECT count(*) FROM public_sync.change_log WHERE run_id = 2 AND table_name = 'hotels'`)
			if tries := s.number(`SELECT last_value FROM tries`); tries < trouble.tries || tries > trouble.tries*batches {
				t.Errorf("%d tries for %d batches, want %d for each", tries, batches, trouble.tries)
			}
			equal(t, "hotels written to a later table", s.number(`SELECT count(*) FROM hotel_amenities WHERE name = 'new'`), 200)
			equal(t, "summaries written", s.number(`SELECT count(*) FROM hotel_summaries WHERE name = 'new'`), 200-trouble.failed)
			s.exec(`DROP TRIGGER refuse ON hotel_rooms`)
			s.run(0, "replay")
			s.inStep()
		})
	}
}

func TestASmallBatchThatIsAllRefusedIsNotBisected(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	s.start("migrate").exits(0)
	s.refuseWrites("1000", "23514")
	equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 20, Failed: 20})
	batches := s.number(`SELECT count(*) FROM public_sync.change_log WHERE table_name = 'hotels'`)
	if tries := s.number(`SELECT last_value FROM tries`); tries > 20+batches {
		t.Errorf("%d tries for %d batches, want one for each batch and each hotel", tries, batches)
	}
}

func TestALockedTableHoldsUpNoOther(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 40})
	s.sim.Edit(rework("new"), ids(1, 40)...)
	unlock := s.begin(`LOCK hotel_policies IN SHARE MODE`)
	p := s.start("sync")
	s.awaitRow(`SELECT FROM hotel_amenities WHERE name = 'new'`)
	equal(t, "summaries written", s.number(`SELECT count(*) FROM hotel_summaries WHERE name = 'new'`), 0)
	unlock()
	equal(t, "counts", p.report(0).counts, counts{Listed: 40, Written: 40})
	s.inStep()
}

func TestTheFailureBudgetNamesTheCommonestCause(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 100})
	s.sim.Edit(rework("new"), ids(1, 100)...)
	s.sim.Mark(simulator.Broken, simulator.ID(1))
	s.exec(`ALTER TABLE hotel_rooms ADD CONSTRAINT house_rule CHECK (name <> 'new')`)
	paused := s.with("FAILURE_BUDGET=10").run(1, "sync")
	equal(t, "status", paused.Status, "paused")
	contains(t, paused.Message, "HOTELSYNC_FAILURE_BUDGET", "house_rule")
}

func TestARoleThatOnlyOwnsItsDatabaseIsEnough(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 50})
	address, err := url.Parse(s.url)
	if err != nil {
		t.Fatal(err)
	}
	name := strings.TrimPrefix(address.Path, "/")
	s.exec(`CREATE ROLE owner_of_` + name + ` LOGIN PASSWORD 'plain'; ALTER DATABASE ` + name + ` OWNER TO owner_of_` + name + `;
		ALTER DATABASE ` + name + ` SET default_transaction_isolation = 'serializable'`)
	address.User = url.UserPassword("owner_of_"+name, "plain")
	equal(t, "written", s.with("DATABASE_URL="+address.String(), "WRITE_MODE=swap").run(0, "sync").Written, 50)
	s.inStep()
}

func TestATriggerThatRefusesOneHotelCostsNoOther(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 50})
	s.sim.Edit(rework("new"), ids(1, 50)...)
	s.exec(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'not this one' USING ERRCODE = '45000'; END $$;
		CREATE TRIGGER refuse BEFORE INSERT ON hotel_rooms FOR EACH ROW WHEN (new.hotel_id = 'H0000007') EXECUTE FUNCTION refuse()`)
	equal(t, "counts", s.run(3, "sync").counts, counts{Listed: 50, Written: 49, Failed: 1})
	equal(t, "attempts", s.failures()[0].Attempts, 4)
}

func TestTheServersStatementTimeoutBlamesNoHotelForALock(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20})
	s.exec(`DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET statement_timeout = 1000', current_database()); END $$`)
	unlock := s.begin(`LOCK hotel_rooms`)
	p := s.start("sync")
	p.awaitLog("lock timeout")
	unlock()
	equal(t, "counts", p.report(0).counts, counts{Listed: 20, Unchanged: 20})
}

func TestKeysOfAnotherCollationAreComparedRightly(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 5})
	s.start("migrate").exits(0)
	s.exec(`ALTER TABLE hotel_rooms ALTER room_id TYPE text COLLATE "en-x-icu"`)
	s.sim.Edit(func(h *simulator.Hotel) { h.Rooms = []simulator.Room{{ID: "B"}, {ID: "a"}} }, simulator.ID(1))
	s.run(0, "sync")
	equal(t, "counts", s.run(0, "sync").counts, counts{Listed: 5, Unchanged: 5})
}
