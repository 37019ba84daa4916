package run_test

import (
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
	. "hotelsync/internal/testkit/runtest"
)

// mapGiata has the profile add hotels.giata_id as an upgraded built-in one would, and give every hotel 7.
func mapGiata(s *Site) {
	s.UseProfile(func(reference []byte) []byte {
		mapped := strings.Replace(string(reference), "hotels: &hotels\n", "hotels: &hotels\n        giata_id: {value: 7}\n", 1)
		return []byte(mapped + "\nmodel: {tables: {hotels: {columns: {giata_id: bigint}}}}\n")
	})
	s.Config.Profile.BuiltInModel = s.Config.Profile.Model().Spec
}

func TestAUsersColumnIsSparedWhenTheModelGainsItsName(t *testing.T) {
	InEveryMode(t, simulator.Options{Hotels: 3}, func(t *testing.T, s *Site) {
		s.Run(ledger.Succeeded, Sync())
		s.Exec(`ALTER TABLE hotels ADD giata_id bigint; UPDATE hotels SET giata_id = 42 WHERE hotel_id = 'H0000001'`)
		mapGiata(s)
		const values = `SELECT coalesce(giata_id, 0)::integer FROM hotels ORDER BY hotel_id`
		for _, name := range []string{"One", "Two"} {
			s.Sim.Edit(func(h *simulator.Hotel) { h.Name = name }, simulator.ID(1))
			night := s.Run(ledger.Succeeded, Sync())
			Equal(t, "written", night.Written, 1)
			Equal(t, "the user's values", Column[int](s, values), []int{42, 0, 0})
			Contains(t, strings.Join(night.Warnings, "\n"), "hotels.giata_id", "rename")
		}
		s.Exec(`ALTER TABLE hotels RENAME giata_id TO my_giata_id`)
		for range 2 {
			Equal(t, "warnings", len(s.With(func(*run.Config) {}).Run(ledger.Succeeded, Sync()).Warnings), 0)
			Equal(t, "the supplier's values", Column[int](s, values), []int{7, 7, 7})
		}
		Equal(t, "the renamed column", s.Number(`SELECT sum(my_giata_id) FROM hotels`), 42)
	})
}
