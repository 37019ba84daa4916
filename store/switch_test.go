package store_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/nine"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

// swapNight is a site with ten hotels, of which tonight changes six and removes the last.
type swapNight struct {
	*site
	old, fresh []*hotel.Record
}

func newSwapNight(t *testing.T) swapNight {
	t.Helper()
	n := swapNight{newSite(t, store.Atomic), records(1, 10, "old"), append(records(1, 6, "new"), records(7, 9, "old")...)}
	n.load(n.old...)
	n.options.Mode = store.Swap
	return n
}

func (n swapNight) stage() {
	n.t.Helper()
	n.start(batchOf(n.fresh...), removalOf(id(10)))
}

func (n swapNight) isDone() {
	n.t.Helper()
	n.holds(nine.All, n.fresh...)
	n.holds(nine.Details, withoutRows(10))
	equal(n.t, "inactive hotels", n.texts(`SELECT hotel_id FROM hotel_summaries WHERE NOT active`), []string{id(10)})
	equal(n.t, "changes, each recorded once", n.number(`SELECT sum(cardinality(hotel_ids)) FROM {sync}.change_log WHERE run_id = 2`), 6*9+8)
}

// trySwitch is for a switch in which no hotel clashes.
func (s *site) trySwitch(ctx context.Context, patience time.Duration) error {
	return s.store().Switch(ctx, store.Switching{Patience: patience, Done: ignoreDone, Refused: func([]*store.Item) error { return errors.New("a hotel was refused") }})
}

func (s *site) isLoading() bool {
	s.t.Helper()
	loading, err := store.IsLoading(s.t.Context(), s.db.Conn)
	s.check(err)
	return loading
}

func TestUsersIndexesGrantsAndColumnsSurviveASwap(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	reader, _ := n.newRole()
	_, err := n.db.Pool.Exec(t.Context(), `
		GRANT SELECT ON hotels TO `+reader+`; GRANT SELECT (url) ON hotel_images TO `+reader+`;
		CREATE INDEX "By Name" ON hotels (lower(name)) WHERE name <> '{live}'; CREATE INDEX ON hotel_locations (country, city);
		ALTER TABLE hotel_rooms ADD note text DEFAULT 'none'; UPDATE hotel_rooms SET note = 'ours'; COMMENT ON TABLE hotels IS 'ours';
		CREATE VIEW best AS SELECT * FROM hotel_summaries JOIN hotel_ratings USING (hotel_id)`)
	n.check(err)
	const additions = `
		SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
		UNION ALL SELECT concat_ws(' ', table_name, column_name, privilege_type) FROM information_schema.column_privileges WHERE grantee = $1
		UNION ALL SELECT obj_description('hotels'::regclass) ORDER BY 1`
	before, table := n.texts(additions, reader), n.number(`SELECT 'hotels'::regclass::integer`)
	n.stage()
	n.finish()
	n.isDone()
	n.load(record(1, "newer"))
	if n.number(`SELECT 'hotels'::regclass::integer`) == table {
		t.Error("the table was not swapped")
	}
	equal(t, "additions", n.texts(additions, reader), before)
	equal(t, "notes", n.texts(`SELECT DISTINCT note FROM hotel_rooms`), []string{"ours"})
	equal(t, "rows of the view", n.number(`SELECT count(*) FROM best`), 10)
}

func TestWhatWouldNotSurviveASwapIsRefusedByNameAtTheStart(t *testing.T) {
	t.Parallel()
	s := newSite(t, store.Swap)
	s.exec(`
		CREATE VIEW five_stars AS SELECT * FROM hotels WHERE stars = 5;
		CREATE MATERIALIZED VIEW covers AS SELECT url FROM hotel_images;
		CREATE TABLE bookings (hotel_id text COLLATE "C" CONSTRAINT booked_hotel REFERENCES hotels);
		CREATE TRIGGER quiet BEFORE UPDATE ON hotel_rooms FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
		ALTER TABLE hotel_policies ENABLE ROW LEVEL SECURITY`)
	wantError(t, s.store().CreateShadow(t.Context()),
		"five_stars", "covers", "booked_hotel", "trigger quiet", "row-level security on hotel_policies", "HOTELSYNC_WRITE_MODE=atomic")
	s.noShadow()
}

func TestTheSwitchWaitsForALongReaderAndLetsOthersPass(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	n.stage()
	endRead := n.hold(`SELECT FROM hotel_rooms LIMIT 1`)
	switched := make(chan error, 1)
	go func() { switched <- n.trySwitch(t.Context(), time.Minute) }()
	n.await(`SELECT FROM pg_locks WHERE NOT granted AND mode = 'AccessExclusiveLock' AND relation = 'hotel_rooms'::regclass
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`)
	n.holds(nine.All, n.old...)
	endRead()
	n.check(<-switched)
	n.holds(nine.Details, n.fresh...)
}

func TestReadersThatOutlastThePatienceStopTheSwitch(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	n.stage()
	for reader, sql := range map[string]string{
		"a lock": `SELECT FROM hotel_rooms LIMIT 1`,
		"a snapshot that would find the new tables empty": `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1`,
	} {
		endRead := n.hold(sql)
		if err := n.trySwitch(t.Context(), 0); !errors.Is(err, store.ErrReaders) {
			t.Fatalf("with %s: got %v", reader, err)
		}
		n.holds(nine.All, n.old...)
		endRead()
	}
	n.finish()
	n.isDone()
}

func TestAnInterruptedSwitchIsWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	n.stage()
	interrupt := func(lock string, step func(context.Context) error) {
		t.Helper()
		defer n.hold(lock)()
		ctx, cancel := context.WithCancel(t.Context())
		ended := make(chan error, 1)
		go func() { ended <- step(ctx) }()
		const waiters = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`
		n.await(waiters)
		cancel()
		if <-ended == nil {
			t.Fatalf("%s stopped nothing", lock)
		}
		n.await(waiters + ` HAVING count(*) = 0`)
	}
	for _, lock := range []string{`LOCK public_sync.change_log IN SHARE MODE`, `LOCK hotel_summaries IN SHARE MODE`, `LOCK hotel_amenities IN ACCESS SHARE MODE`} {
		interrupt(lock, func(ctx context.Context) error { return n.trySwitch(ctx, time.Minute) })
		equal(t, "loading", n.isLoading(), true)
		equal(t, "changes", n.changes(), nil)
		n.holds(nine.All, n.old...)
	}

	n.check(n.trySwitch(t.Context(), time.Minute))
	equal(t, "loading", n.isLoading(), false)
	n.isDone()
}

func TestWhatIsAddedDuringTheRunStopsTheSwitch(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	n.load(records(11, 400, "old")...) // enough to fill some pages
	n.stage()
	n.exec(`ALTER TABLE hotels ADD note text`)
	if err := n.trySwitch(t.Context(), time.Minute); !errors.Is(err, store.ErrAltered) {
		t.Errorf("after a new column: got %v", err)
	}
	n.exec(`ALTER TABLE hotels DROP note`)
	n.stage()
	n.exec(`CREATE VIEW latecomer AS SELECT * FROM hotels`)
	wantError(t, n.trySwitch(t.Context(), time.Minute), "latecomer")
	n.holds(nine.All, n.old...)

	n.exec(`DROP VIEW latecomer`)
	n.finish()
	n.holds(nine.All, n.fresh...)
	n.exec(`CREATE TABLE compact AS TABLE hotel_images`)
	const lastPage = `SELECT max((ctid::text::point)[0])::integer FROM `
	equal(t, "pages after a second try", n.number(lastPage+`hotel_images`), n.number(lastPage+`compact`))
}

func TestRulesThatTheLiveTablesHaveLostNoLongerApply(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	n.exec(`ALTER TABLE hotels ADD CONSTRAINT house_rule CHECK (name <> 'new'); CREATE UNIQUE INDEX one_new ON hotel_rooms (name) WHERE name = 'new'`)
	batch := batchOf(n.fresh...)
	n.start(batch)
	equal(t, "hotels refused", len(failedIDs(batch)), 6)
	n.exec(`ALTER TABLE hotels DROP CONSTRAINT house_rule; DROP INDEX one_new`)
	n.check(n.db.Tx(t.Context(), func(tx pg.Tx) error { return store.RelaxShadow(t.Context(), tx, model.Standard()) }))
	equal(t, "failures", failures(n.write(batch)), nil)
	n.finish()
	n.holds(nine.All, n.fresh...)
	equal(t, "the index", n.number(`SELECT count(*) FROM pg_indexes WHERE indexname = 'one_new'`), 0)
}

func TestTheSwitchUndoesNothingThatCameAfterTheStaging(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	n.stage()
	later := []*hotel.Record{record(1, "newer"), n.old[1], n.old[9]} // changed again, changed back, and no longer gone
	n.options.Mode = store.PerTable
	n.write(batchOf(later...))
	n.withdraw(id(3))
	n.options.Mode = store.Swap
	n.finish()
	n.holds(nine.All, slices.Concat(later, n.old[2:3], n.fresh[3:])...)
}

func TestDroppingTheShadowLeavesTheTablesAsTheyWere(t *testing.T) {
	t.Parallel()
	n := newSwapNight(t)
	before := n.rowVersions(n.old...)
	n.stage()
	n.check(store.DropShadow(t.Context(), n.db.Conn))
	n.noShadow()
	equal(t, "rows", n.rowVersions(n.old...), before)
	equal(t, "changes", n.changes(), nil)
}

func TestARoleThatOnlyOwnsItsDatabaseCanSwap(t *testing.T) {
	t.Parallel()
	admin := siteAt(t, pgtest.URL(t), store.Swap)
	role, s := admin.newRole()
	database := admin.texts(`SELECT current_database()::text`)[0]
	admin.exec(`ALTER DATABASE ` + database + ` OWNER TO ` + role + `; ALTER DATABASE ` + database + ` SET default_transaction_isolation = 'serializable'`)
	migrate(t, s.db)
	s.load(records(1, 3, "new")...)
	s.holds(nine.All, records(1, 3, "new")...)
}
