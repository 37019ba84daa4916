package store_test

import (
	"fmt"
	"regexp"
	"slices"
	"sync"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/nine"
	"hotelsync/store"
)

// keptAfterFailing returns the tables in which a hotel keeps its old rows when one table fails it.
func (s *site) keptAfterFailing(table nine.Table) model.Set {
	switch {
	case s.options.Mode == store.PerTable && nine.Details.Has(table.InModel()):
		return table.Set() | nine.Aggregates
	case s.options.Mode == store.PerTable:
		return table.Set()
	}
	return nine.All
}

func TestARefusedHotelKeepsItsOldRowsAndCostsNoOther(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		twin := record(9, "twin") // it never changes, so in swap mode only the switch meets its row
		old := records(1, 8, "old")
		s.load(append(old, twin)...)
		s.exec(`
			CREATE INDEX ON hotels (phone);
			CREATE UNIQUE INDEX one_twin ON hotel_rooms (name) WHERE name = 'twin';
			ALTER TABLE hotel_policies ADD CONSTRAINT no_pets CHECK (body <> 'pets welcome');
			ALTER TABLE hotel_summaries ADD CONSTRAINT house_rule CHECK (name <> 'bad')`)
		for name, c := range map[string]struct {
			bad   row
			cause string
			table nine.Table
		}{
			"a key too long":                   {row{nine.Rooms, []string{unindexable}}, "too large for an index", nine.Rooms},
			"too long for a user's index":      {row{nine.Hotels, []string{"Inn", "", "", "", unindexable}}, "too large for an index", nine.Hotels},
			"a clash in a user's unique index": {row{nine.Rooms, []string{"single", "twin"}}, "one_twin|clash", nine.Rooms},
			"a user's check":                   {row{nine.Policies, []string{"pets", "pets welcome"}}, "no_pets", nine.Policies},
			"a user's check on summaries":      {row{nine.Hotels, []string{"bad"}}, "house_rule", nine.Summaries},
		} {
			fresh := records(1, 8, name)
			fresh[2] = record(3, name, c.bad)
			batch := batchOf(append(fresh, twin)...)
			s.start(batch)
			batches := append(s.finish(), batch)
			equal(t, name, failures(batches...), []string{"H0003 " + c.table.String()})
			for _, batch := range batches {
				for _, item := range batch.Items {
					if len(item.Failures) > 0 && !regexp.MustCompile(c.cause).MatchString(item.Failures[0].Cause) {
						t.Errorf("%s: the cause is %q", name, item.Failures[0].Cause)
					}
				}
			}
			kept := s.keptAfterFailing(c.table)
			s.holds(kept, old[2])
			s.holds(nine.All&^kept, fresh[2])
			s.holds(nine.All, slices.Concat(fresh[:2], fresh[3:], []*hotel.Record{twin})...)
			s.load(old[2])
		}
	})
}

// refuseRooms has the next so many statements that insert into hotel_rooms fail with an SQLSTATE.
func (s *site) refuseRooms(times int, code string) (tries func() int) {
	s.t.Helper()
	s.exec(fmt.Sprintf(`
		DROP SEQUENCE IF EXISTS tries; CREATE SEQUENCE tries;
		CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF nextval('tries') <= %d THEN RAISE 'not now' USING ERRCODE = '%s'; END IF; RETURN NULL; END $$;
		CREATE OR REPLACE TRIGGER refuse BEFORE INSERT ON hotel_rooms EXECUTE FUNCTION refuse()`, times, code))
	return func() int { return s.number(`SELECT last_value FROM tries`) }
}

func TestFailedWritesAreRetriedByTheirKind(t *testing.T) {
	t.Parallel()
	const always, sample = 1000, 24
	s := newSite(t, store.PerTable)
	for name, c := range map[string]struct {
		hotels, times int
		code          string
		allSuspect    bool
		failed, tries int
		passes        int // after the first, each of which a lock ended
	}{
		"a passing failure":             {hotels: 40, times: 3, code: "40001", tries: 4},
		"a lasting failure":             {hotels: 40, times: always, code: "58030", failed: 40, tries: 4},
		"a trigger's passing refusal":   {hotels: 40, times: 3, code: "P0001", tries: 4},
		"a trigger's lasting refusal":   {hotels: 40, times: always, code: "P0001", failed: 40, tries: 4 + sample},
		"deadlocks, past the retries":   {hotels: 40, times: 6, code: "40P01", tries: 7, passes: 6},
		"lock timeouts":                 {hotels: 40, times: 6, code: "55P03", tries: 7, passes: 6},
		"every row is refused":          {hotels: 40, times: always, code: "23514", failed: 40, tries: 1 + sample},
		"a small batch is not bisected": {hotels: 20, times: always, code: "23514", failed: 20, tries: 1 + 20},
		"every suspect hotel is tried":  {hotels: 40, times: always, code: "23514", allSuspect: true, failed: 40, tries: 2*40 - 1},
	} {
		fresh, tries := records(1, c.hotels, name), s.refuseRooms(c.times, c.code)
		batch := batchOf(fresh...)
		s.options.AllSuspect = c.allSuspect
		for range c.passes {
			if err := s.store().Write(t.Context(), s.compare(batch)); pg.Code(err) != c.code {
				t.Errorf("%s: got %v", name, err)
			}
			equal(t, name+": failures while locked", failures(batch), nil)
		}
		equal(t, name+": failed", len(failures(s.write(batch))), c.failed)
		equal(t, name+": tries", tries(), c.tries)
		equal(t, name+": summaries written", s.number(`SELECT count(*) FROM hotel_summaries WHERE name = $1`, name), c.hotels-c.failed)
		s.holds(nine.Details&^nine.Rooms.Set(), fresh...)

		s.exec(`DROP TRIGGER refuse ON hotel_rooms`)
		equal(t, name+": failures once it is mended", failures(s.write(batch)), nil)
		s.holds(nine.All, fresh...)
	}
}

func TestATriggerThatRefusesOneHotelCostsNoOther(t *testing.T) {
	t.Parallel()
	s, all := newSite(t, store.PerTable), records(1, 10, "new")
	s.exec(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'not this one' USING ERRCODE = '45000'; END $$;
		CREATE TRIGGER refuse BEFORE INSERT ON hotel_rooms FOR EACH ROW WHEN (new.hotel_id = 'H0001') EXECUTE FUNCTION refuse()`)
	batch := s.write(batchOf(all...))
	equal(t, "failures", failures(batch), []string{"H0001 hotel_rooms"})
	equal(t, "attempts", batch.Items[0].Failures[0].Attempts, 4)
	s.holds(nine.All, all[1:]...)
}

func TestALostConnectionBlamesNoHotel(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		fresh := records(1, 3, "new")
		s.start()
		table := "hotel_rooms"
		if s.options.Mode == store.Swap {
			table = "{sync}.hotelsync_new_hotel_rooms"
		}
		s.exec(`
			CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(10); END $$;
			CREATE TRIGGER hang_up BEFORE INSERT ON ` + table + ` EXECUTE FUNCTION hang_up()`)
		batch := s.compare(batchOf(fresh...))
		if err := s.store().Write(t.Context(), batch); !pg.Unavailable(err) {
			t.Errorf("got %v", err)
		}
		equal(t, "failures", failures(batch), nil)
		s.exec(`DROP FUNCTION hang_up CASCADE`)
		s.write(batch)
		s.finish()
		s.holds(nine.All, fresh...)
		equal(t, "changes", s.changes(), []string{"H0001 changed all", "H0002 changed all", "H0003 changed all"})
	})
}

// The server's own statement timeout is the shorter, and would be taken for the table's fault.
func TestALockedTableHoldsUpNoOtherAndBlamesNoHotel(t *testing.T) {
	t.Parallel()
	var waiting sync.WaitGroup // side by side, as each waits out the lock timeout
	defer waiting.Wait()
	for name, lock := range map[string]string{"against writing": "SHARE", "against reading": "ACCESS EXCLUSIVE"} {
		waiting.Go(func() {
			t.Run(name, func(t *testing.T) {
				s, fresh := newSite(t, store.PerTable), records(1, 3, "new")
				s.load(records(1, 3, "old")...)
				s.exec(`DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET statement_timeout = 3000', current_database()); END $$`)
				s.db.Pool.Reset()
				unlock := s.hold(`LOCK hotel_policies IN ` + lock + ` MODE`)
				batch := s.compare(batchOf(fresh...))
				wantError(t, s.store().Write(t.Context(), batch), "lock timeout")
				wantError(t, batch.Locked(), "lock timeout")
				equal(t, "failures", failures(batch), nil)
				s.holds(nine.Details&^nine.Policies.Set(), fresh...)
				s.holds(nine.Aggregates, records(1, 3, "old")...)
				unlock()
				s.write(batch)
				s.holds(nine.All, fresh...)
			})
		})
	}
}
