package e2e

import (
	"net/http"
	"testing"
	"time"

	"hotelsync/internal/simulator"
)

// A batch that scanned a table would make a night's work grow with the square of the catalogue.
func TestBatchesReadOnlyTheirOwnRowsWhateverTheStatistics(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1000, ChurnPercent: 50}).with("BATCH_SIZE=20")
	s.start("migrate").exits(0)
	for _, table := range nine {
		s.exec(`ALTER TABLE ` + table + ` SET (autovacuum_enabled = off)`)
	}
	for _, night := range []struct{ statistics, prepare string }{
		{"of empty tables", `VACUUM ANALYZE`}, {"stale", `SELECT`}, {"of full tables", `VACUUM ANALYZE`},
	} {
		s.exec(night.prepare)
		s.exec(`SELECT pg_stat_reset()`)
		s.run(0, "sync")
		// A backend reports its counts as it exits.
		s.awaitRow(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'hotelsync%' HAVING count(*) = 0`)
		for _, table := range nine {
			read := s.number(`SELECT seq_tup_read + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relid = t.relid)
				FROM pg_stat_user_tables t WHERE relid = $1::text::regclass`, table)
			if stored := s.number(`SELECT count(*) FROM ` + table); read > 8*stored {
				t.Errorf("with statistics %s, 50 batches read %d rows of the %d in %s", night.statistics, read, stored, table)
			}
		}
		s.nextNight()
	}
}

// Rows that came in the order of their replies would leave index pages half empty.
func TestABatchIsWrittenInKeyOrder(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 40}).with("WRITERS=1")
	s.sim.Intercept(func(_ http.ResponseWriter, _ *http.Request, call simulator.Call) (answered bool) {
		if call.HotelID == simulator.ID(2) {
			time.Sleep(100 * time.Millisecond)
		}
		return false
	})
	s.run(0, "sync")
	for _, table := range []string{"hotels", "hotel_ratings"} {
		// Within a page, as a short row may fill a gap in an earlier one.
		misplaced := s.number(`SELECT count(*) FROM (
			SELECT hotel_id < lag(hotel_id) OVER (PARTITION BY xmin::text, (ctid::text::point)[0] ORDER BY ctid) AS behind FROM ` + table + `
		) AS stored WHERE behind`)
		if misplaced > 0 {
			t.Errorf("%d rows of %s lie behind a later hotel's", misplaced, table)
		}
	}
}

// A full batch at the end would be written by one writer, with the quota idle.
func TestTheLastBatchOfARunIsSmall(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 1600})
	smallest := s.number(`SELECT min(cardinality(hotel_ids)) FROM public_sync.change_log WHERE table_name = 'hotels'`)
	if smallest > 50 {
		t.Errorf("the smallest batch has %d hotels, want at most 50", smallest)
	}
	s.inStep()
}
