package run_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/policy"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

// useAfterWrite makes a function that copies the hotels' names, notes its calls, and refuses the hotels in shop.refused.
func useAfterWrite(s *Site, name string) {
	s.Exec(`CREATE SCHEMA IF NOT EXISTS shop;
		CREATE TABLE IF NOT EXISTS shop.calls (function text, id text);
		CREATE TABLE IF NOT EXISTS shop.refused (id text);
		CREATE TABLE IF NOT EXISTS shop.names (id text PRIMARY KEY, name text);
		CREATE FUNCTION shop.` + name + `(ids text[]) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
			IF EXISTS (SELECT FROM shop.refused WHERE id = ANY(ids)) THEN RAISE 'no city for %', ids; END IF;
			INSERT INTO shop.calls SELECT '` + name + `', unnest(ids);
			DELETE FROM shop.names WHERE id = ANY(ids);
			INSERT INTO shop.names SELECT hotel_id, h.name FROM hotels h JOIN hotel_summaries USING (hotel_id) WHERE hotel_id = ANY(ids);
		END $$`)
	s.UseProfile(func(reference []byte) []byte {
		return fmt.Appendf(reference, "\nmodel: {after_write: shop.%s}\n", name)
	})
}

// called checks the function's calls since the last check, and that its copy equals the hotels.
func called(t *testing.T, s *Site, function string, want []string) {
	t.Helper()
	got := Column[string](s, `WITH taken AS (DELETE FROM shop.calls WHERE function = $1 RETURNING id) SELECT id FROM taken ORDER BY id`, function)
	Equal(t, "ids that "+function+" got", fmt.Sprint(got), fmt.Sprint(want))
	Equal(t, "names out of step", s.Number(`SELECT count(*) FROM shop.names n FULL JOIN hotels h ON id = hotel_id WHERE n.name IS DISTINCT FROM h.name`), 0)
}

func TestAfterWriteGetsWhatIsWrittenAndRefusesAHotelAlone(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 6})
	s.Config.Supplier.RetryWait = time.Hour
	useAfterWrite(s, "refresh")
	s.Run(ledger.Succeeded, Sync())
	called(t, s, "refresh", IDs(1, 6))

	refused := simulator.ID(3)
	before := s.Versions(refused)
	s.Exec(`INSERT INTO shop.refused VALUES ($1)`, refused)
	s.Sim.Edit(Rework("new"), IDs(1, 3)...)
	s.Run(ledger.Partial, Sync())
	called(t, s, "refresh", IDs(1, 2))
	Equal(t, "the refused hotel's rows", s.Versions(refused), before)
	Equal(t, "failed", s.FailedHotels(), []string{refused})
	Contains(t, s.Failures()[0].Error, "after_write shop.refresh", "no city for {"+refused+"}")

	s.Exec(`DELETE FROM shop.refused`)
	s.Run(ledger.Succeeded, Replay())
	called(t, s, "refresh", IDs(3, 3))
	s.Run(ledger.Succeeded, Remove(IDs(5, 5)...))
	called(t, s, "refresh", IDs(5, 5))

	s.Config.Mode = store.Swap
	s.Start(Sync()).Fails("write mode swap", "after_write")
}

func TestAcceptAndUndoCallTheFunctionThatTheSchemaHasNow(t *testing.T) {
	s := NewSite(t, simulator.Options{Hotels: 30})
	useAfterWrite(s, "former")
	first := s.Run(ledger.Succeeded, Sync())
	called(t, s, "former", IDs(1, 30))
	spoil(s, "placeholders", 1)
	Equal(t, "held", s.Run(ledger.Partial, Sync()).Held, 30)
	called(t, s, "former", nil)

	s.Exec(`DROP FUNCTION shop.former`)
	s.Start(Accept()).Fails("shop.former does not exist")
	useAfterWrite(s, "present")
	s.Run(ledger.Partial, Sync(IDs(1, 1)...))
	s.Run(ledger.Succeeded, Accept())
	called(t, s, "present", IDs(1, 30))
	s.Run(ledger.Succeeded, Undo(first.RunID, IDs(2, 3)...))
	called(t, s, "present", IDs(2, 3))
}

var afterWrite = run.Request{Kind: policy.AfterWrite}

func TestANewFunctionGetsAllStoredHotelsWithoutACall(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 6})
	s.Start(afterWrite).Fails("has no after_write")
	s.Run(ledger.Succeeded, Remove(IDs(6, 6)...))
	s.Exec(`INSERT INTO public_sync.compensation (hotel_id, stage, table_name, cause, error, attempts, run_id, first_failed_at, last_failed_at)
		SELECT unnest($1::text[]), 'fetch', '', 'down', 'down', 1, 1, now(), now()`, IDs(3, 4))
	useAfterWrite(s, "refresh")
	s.Exec(`INSERT INTO shop.refused SELECT unnest($1::text[])`, IDs(4, 5))
	open := func() (entries []string) {
		for _, e := range s.Failures() {
			entries = append(entries, e.HotelID[len(e.HotelID)-1:]+" "+string(e.Stage))
		}
		return slices.Sorted(slices.Values(entries))
	}
	before := s.Versions()
	r := s.Run(ledger.Partial, afterWrite)
	Equal(t, "counts", r.Counts(), Counts{Listed: 5, Written: 3, Failed: 2})
	Equal(t, "calls", r.Requests, 0)
	Equal(t, "rows", s.Versions(), before)
	Equal(t, "failures", open(), []string{"3 fetch", "4 after_write", "4 fetch", "5 after_write"})

	// The refused hotels are unchanged, and yet a sync must not take them for mended.
	s.Run(ledger.Partial, Replay())
	Equal(t, "failures after a replay", open(), []string{"4 after_write", "5 after_write"})
	s.Exec(`DELETE FROM shop.refused`)
	s.Run(ledger.Succeeded, run.Request{Kind: policy.AfterWrite, IDs: IDs(4, 4)})
	Equal(t, "failures after a call for one", open(), []string{"5 after_write"})
	s.Run(ledger.Succeeded, Replay())
	Equal(t, "failures at last", open(), nil)
	called(t, s, "refresh", IDs(1, 5))
}

func TestAnInterruptedRunOfTheFunctionResumes(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 60})
	s.Config.BatchSize, s.Config.QueueSize, s.Config.Timing.Window = 5, 5, 5
	useAfterWrite(s, "refresh")
	s.Exec(`CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(0.1); RETURN NULL; END $$;
		CREATE TRIGGER slow BEFORE INSERT ON shop.calls EXECUTE FUNCTION slow()`)
	first := s.Start(afterWrite)
	s.AwaitRow(`SELECT FROM shop.calls`)
	first.Interrupt()
	s.Exec(`DROP TRIGGER slow ON shop.calls`)
	Equal(t, "counts", s.Run(ledger.Succeeded, afterWrite).Counts(), Counts{Listed: 60, Written: 60})
	called(t, s, "refresh", IDs(1, 60))
}

func TestAFunctionThatRefusesAllGivesEachHotelItsOwnError(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 60})
	s.Config.BatchSize = 60
	useAfterWrite(s, "refresh")
	s.Exec(`INSERT INTO shop.refused SELECT unnest($1::text[])`, IDs(1, 60))
	Equal(t, "failed", s.Run(ledger.Partial, afterWrite).Failed, 60)
	for _, entry := range s.Failures() {
		Contains(t, entry.Error, "no city for {"+entry.HotelID+"}")
	}
}

func TestAFunctionsNameStaysANameAndItsCallsTakeTurns(t *testing.T) {
	s := LoadedSite(t, simulator.Options{Hotels: 40})
	s.Config.BatchSize = 5
	s.Exec(`CREATE TABLE calls (during tstzrange);
		CREATE FUNCTION U&"Add""($1); --\007Blive}"(ids text[]) RETURNS void LANGUAGE sql AS
		$$ INSERT INTO calls SELECT tstzrange(began, clock_timestamp()) FROM (SELECT clock_timestamp() AS began, pg_sleep(0.1) OFFSET 0) AS slept $$`)
	s.UseProfile(func(reference []byte) []byte {
		return append(reference, "\nmodel: {after_write: 'Add\"($1); --{live}'}\n"...)
	})
	s.Run(ledger.Succeeded, afterWrite)
	Equal(t, "whether the calls were alone", Column[bool](s, `
		SELECT DISTINCT (SELECT count(*) = 1 FROM calls other WHERE other.during && own.during) FROM calls own`), []bool{true})
}
