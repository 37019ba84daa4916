package run_test

import (
	"fmt"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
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
