package store_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"

	"hotelsync/hotel"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/nine"
	"hotelsync/store"
)

func TestOnlyWhatDiffersIsWritten(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		const totals = `SELECT DISTINCT concat_ws(' ', sum(rows_deleted), sum(rows_written)) FROM {sync}.change_log WHERE run_id = $1 GROUP BY table_name ORDER BY 1`
		old := records(1, 4, "old")
		s.load(old...)
		s.holds(nine.All, old...)
		equal(t, "rows deleted and written in each table", s.texts(totals, 1), []string{"0 4"})

		all, others := s.rowVersions(old...), s.rowVersions(old[2:]...)
		s.load(old...)
		equal(t, "rows after a quiet night", s.rowVersions(old...), all)
		equal(t, "changes of a quiet night", s.changes(), nil)

		next := []*hotel.Record{record(1, "new"), record(2, "old", row{nine.Policies, []string{"smoking", "no"}}), old[2], old[3], record(5, "new")}
		s.load(next...)
		s.holds(nine.All, next...)
		equal(t, "changes", s.changes(), []string{"H0001 changed all", "H0002 changed hotel_policies", "H0005 changed all"})
		equal(t, "rows deleted and written in the aggregates, the other details and the policies", s.texts(totals, 3), []string{"0 2", "1 2", "2 4"})
		if s.options.Mode != store.Swap {
			equal(t, "other hotels' rows", s.rowVersions(old[2:]...), others)
		}
	})
}

func TestDamageHealsAndUsersColumnsStay(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		s.load(records(1, 7, "old")...)
		s.exec(`
			ALTER TABLE hotel_summaries ADD featured boolean NOT NULL DEFAULT false; UPDATE hotel_summaries SET featured = true;
			ALTER TABLE hotel_ratings ADD note text; UPDATE hotel_ratings SET note = 'ours';
			UPDATE hotels SET name = 'damaged' WHERE hotel_id = 'H0001';
			DELETE FROM hotel_images WHERE hotel_id = 'H0002';
			INSERT INTO hotel_amenities VALUES ('H0003', 'stray', NULL);
			UPDATE hotel_ratings SET review_count = -1 WHERE hotel_id = 'H0004'`)
		next := append(records(1, 4, "old"), record(5, "new"), record(7, "old"))
		equal(t, "failures", s.run(batchOf(next...), removalOf(id(6))), nil)
		s.holds(nine.All, next...)
		equal(t, "changes", s.changes()[:5], []string{
			"H0001 changed hotels", "H0002 changed hotel_images", "H0003 changed hotel_amenities", "H0004 changed hotel_ratings", "H0005 changed all",
		})
		equal(t, "users' values", s.number(`SELECT count(*) FROM hotel_summaries JOIN hotel_ratings USING (hotel_id) WHERE featured AND note = 'ours'`), 7)
	})
}

func TestARemovedHotelKeepsAnInactiveSummaryAndItsRating(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		old := records(1, 3, "old")
		s.load(old...)
		removal := removalOf(id(2), "unknown")
		equal(t, "failures", s.run(removal), nil)
		s.holds(nine.All, old[0], old[2])
		s.holds(nine.Details, withoutRows(2))
		s.holds(nine.Ratings.Set(), old[1])
		equal(t, "summary", s.texts(`SELECT s::text FROM hotel_summaries s WHERE NOT active`), []string{"(H0002,old,old,,1,1,1,front.jpg,f)"})
		equal(t, "changes", s.changes(), []string{
			"H0002 removed hotel_amenities hotel_descriptions hotel_images hotel_locations hotel_policies hotel_rooms hotel_summaries hotels",
		})
		was := slices.Clone(old[1].Rows)
		was[nine.Ratings] = nil
		equal(t, "the rows that were", oldRows(removal.Items[0]), was)
		equal(t, "an unknown hotel changed", removal.Items[1].Changed, false)

		s.run(removalOf(id(2)))
		equal(t, "changes of a second removal", s.changes(), nil)
		s.load(old...)
		s.holds(nine.All, old...)
	})
}

func TestARemovalIsWholeEvenTableByTable(t *testing.T) {
	t.Parallel()
	s, old := newSite(t, store.PerTable), records(1, 2, "old")
	s.load(old...)
	s.exec(`CREATE TABLE bookings (hotel_id text COLLATE "C", room_id text COLLATE "C", FOREIGN KEY (hotel_id, room_id) REFERENCES hotel_rooms);
		INSERT INTO bookings VALUES ('H0001', 'double')`)
	equal(t, "failures", s.run(removalOf(ids(old)...)), []string{"H0001 hotel_rooms"})
	s.holds(nine.All, old[0])
	s.holds(nine.Details, withoutRows(2))
}

func TestTablesOfAFailedOptionalCallKeepTheirRows(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		old, partial := record(1, "old"), build(1, nine.Images.Set(), rowsOf("new")...)
		s.load(old)
		s.load(partial)
		kept := nine.All
		if s.options.Mode == store.PerTable {
			kept = nine.Images.Set() | nine.Summaries.Set()
		}
		s.holds(kept, old)
		s.holds(nine.All&^kept, partial)
	})
}

func TestReadersSeeWhatTheModePromises(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		s.load(records(1, 4, "old")...)
		promise := map[store.Mode]string{
			store.PerTable: `true`,
			store.Atomic:   `bool_and(summary = version)`,
			store.Swap:     `count(DISTINCT version) = 1 AND bool_and(summary = version)`,
		}[s.options.Mode]
		// The fence opens every transaction that writes, so a reader there sees each state that is committed.
		midway := false
		s.options.Fence = func(context.Context, pgx.Tx) error {
			const versions = ` FROM (
				SELECT hotel_id, name FROM hotels UNION ALL SELECT hotel_id, city FROM hotel_locations
				UNION ALL SELECT hotel_id, body FROM hotel_descriptions UNION ALL SELECT hotel_id, body FROM hotel_policies
				UNION ALL SELECT hotel_id, name FROM hotel_rooms UNION ALL SELECT hotel_id, caption FROM hotel_images
				UNION ALL SELECT hotel_id, name FROM hotel_amenities) AS details (hotel_id, version)
				JOIN hotel_summaries AS s (hotel_id, summary) USING (hotel_id)`
			equal(t, "all rows there, no summary ahead, the mode's promise",
				s.texts(`SELECT concat_ws(' ', count(*) = 7 * 4, bool_and(summary = 'old' OR version = 'new'), `+promise+`)`+versions), []string{"t t t"})
			midway = midway || s.number(`SELECT count(*)`+versions+` HAVING bool_or(version = 'new') AND bool_or(summary = 'old') UNION ALL SELECT 0`) > 0
			return nil
		}
		s.run(batchOf(records(1, 2, "new")...), batchOf(records(3, 4, "new")...))
		equal(t, "the reader saw two versions", midway, s.options.Mode != store.Swap)
		s.holds(nine.All, records(1, 4, "new")...)
	})
}

func TestAFenceThatRefusesEndsTheWriteAndBlamesNoHotel(t *testing.T) {
	inEveryMode(t, func(t *testing.T, s *site) {
		s.start()
		lost := errors.New("the lease is lost")
		s.options.Fence = func(context.Context, pgx.Tx) error { return lost }
		batch := s.compare(batchOf(records(1, 2, "new")...))
		if err := s.store().Write(t.Context(), batch); !errors.Is(err, lost) {
			t.Errorf("got %v", err)
		}
		equal(t, "failures", failures(batch), nil)
		s.options.Fence = nil
		s.finish()
		equal(t, "hotels", s.number(`SELECT count(*) FROM hotels`), 0)
	})
}

// A transaction may commit after its connection was lost. What is read before that would be stale.
func TestASecondPassWaitsForTheFirstsTransaction(t *testing.T) {
	t.Parallel()
	s, fresh := newSite(t, store.Atomic), records(1, 2, "new")
	batch := s.compare(batchOf(fresh...))
	var second store.Batch
	compared := make(chan error, 1)
	batch.Committing = func(context.Context, pg.Tx, []*store.Item) error {
		second = *batch
		second.Items = batchOf(fresh...).Items
		go func() { compared <- s.store().Compare(t.Context(), &second) }()
		s.await(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`)
		return nil
	}
	s.check(s.store().Write(t.Context(), batch))
	s.check(<-compared)
	equal(t, "differs", second.Items[0].Differs, 0)
}

// Rows that came in the order of their replies would leave index pages half empty.
func TestABatchIsWrittenInKeyOrder(t *testing.T) {
	t.Parallel()
	s, all := newSite(t, store.PerTable), records(1, 10, "old")
	want := ids(all)
	slices.Reverse(all)
	s.load(all...)
	for table := range nine.Each(nine.All) {
		equal(t, table.String(), s.texts(`SELECT hotel_id FROM `+table.String()+` ORDER BY ctid`), want)
	}
}

func TestASummaryAddedBetweenCompareAndWriteIsUpdated(t *testing.T) {
	t.Parallel()
	s, all := newSite(t, store.PerTable), records(1, 3, "new")
	s.exec(`ALTER TABLE hotel_summaries ADD note text`)
	batch := s.compare(batchOf(all...))
	s.exec(`INSERT INTO hotel_summaries (hotel_id, name, room_count, image_count, amenity_count, active, note) VALUES ('H0002', 'to come', 0, 0, 0, false, 'ours')`)
	s.check(s.store().Write(t.Context(), batch))
	s.holds(nine.All, all...)
	equal(t, "hotels with a note", s.texts(`SELECT hotel_id FROM hotel_summaries WHERE note = 'ours'`), []string{id(2)})
	equal(t, "summaries logged", s.number(`SELECT sum(rows_written) FROM {sync}.change_log WHERE table_name = 'hotel_summaries'`), 3)
}

func TestAggregatesWithRowLevelSecurityAreLoaded(t *testing.T) {
	t.Parallel()
	s, all := newSite(t, store.PerTable), records(1, 3, "new")
	role, as := s.newRole()
	s.exec(`GRANT pg_read_all_data, pg_write_all_data TO ` + role + `;
		ALTER TABLE hotel_ratings ENABLE ROW LEVEL SECURITY; CREATE POLICY everything ON hotel_ratings TO ` + role + ` USING (true)`)
	as.load(all...)
	s.holds(nine.All, all...)
}
