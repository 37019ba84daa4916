package run_test

import (
	"regexp"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestHotelsThatAreNotMappedAgainCountAsIfTheyWere(t *testing.T) {
	s, folder := bulkSite(t, simulator.Options{Hotels: 300}, simulator.BulkOnly, 0), t.TempDir()
	stars, phone := regexp.MustCompile(`"stars":[\d.]+`), regexp.MustCompile(`"phone":"[^"]*"`)
	night := func(status ledger.Status, withoutPhone int) Result {
		return s.Run(status, fromFile(s, folder, func(lines []string) []string {
			lines[299] = stars.ReplaceAllString(lines[299], `"stars":"many"`)
			for i := range lines[:withoutPhone] {
				lines[i] = phone.ReplaceAllString(lines[i], `"phone":null`)
			}
			return lines
		}))
	}
	Equal(t, "values dropped at first", night(ledger.Succeeded, 0).Dropped, int64(1))

	const notMappedSince = `SELECT count(*) FROM public_sync.sources WHERE xmin::text::bigint < $1 AND hotel_id > $2`
	before := s.Number(`SELECT pg_current_xact_id()::text::bigint`)
	few := night(ledger.Succeeded, 12) // which is a finding only among the hotels that changed
	Equal(t, "written, dropped and recalled", []int{few.Written, int(few.Dropped), s.Number(notMappedSince, before, simulator.ID(12))}, []int{12, 1, 288})

	Equal(t, "held", night(ledger.Partial, 100).Held > 0, true)
	night(ledger.Succeeded, 12)
	Equal(t, "findings once the old entries are back", len(s.Held()), 0)
}
