package e2e

import (
	"net/url"
	"testing"

	"hotelsync/internal/pgtest"
	"hotelsync/internal/simulator"
)

func TestASummaryAddedBetweenCompareAndWriteIsUpdated(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	s.start("migrate").exits(0)
	s.exec(`ALTER TABLE hotel_summaries ADD note text;
		CREATE FUNCTION add_summary() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO hotel_summaries (hotel_id, name, room_count, image_count, amenity_count, active, note)
			VALUES (new.hotel_id, 'to come', 0, 0, 0, false, 'ours');
			RETURN new;
		END $$;
		CREATE TRIGGER add_summary AFTER INSERT ON hotels FOR EACH ROW WHEN (new.hotel_id = 'H0000007') EXECUTE FUNCTION add_summary()`)
	s.run(0, "sync")
	equal(t, "hotels with a note", column[string](s, `SELECT hotel_id FROM hotel_summaries WHERE note = 'ours'`), ids(7, 7))
	equal(t, "summaries logged", s.number(`SELECT sum(rows_written) FROM public_sync.change_log WHERE table_name = 'hotel_summaries'`), 20)
	s.inStep()
}

func TestAggregatesWithRowLevelSecurityAreLoaded(t *testing.T) {
	server := pgtest.Private(t) // roles belong to the whole server
	s := newSiteAt(t, server.URL(), simulator.Options{Hotels: 20})
	s.start("migrate").exits(0)
	s.exec(`CREATE ROLE syncer LOGIN PASSWORD 'test' IN ROLE pg_read_all_data, pg_write_all_data;
		ALTER TABLE hotel_ratings ENABLE ROW LEVEL SECURITY;
		CREATE POLICY everything ON hotel_ratings TO syncer USING (true)`)
	address, err := url.Parse(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	address.User = url.UserPassword("syncer", "test")
	s.with("DATABASE_URL="+address.String()).run(0, "sync")
	s.inStep()
}
