package store_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/nine"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

// site is a migrated database, and the options of the store that writes to it.
type site struct {
	t       *testing.T
	url     string
	db      pg.DB
	options store.Options
}

func newSite(t *testing.T, mode store.Mode) *site {
	t.Helper()
	return siteAt(t, migrated.URL(t), mode)
}

var migrated = pgtest.Template{Prepare: func(ctx context.Context, url string) error {
	pool, err := pg.Connect(ctx, url, "store test", 2)
	if err != nil {
		return err
	}
	defer pool.Close()
	return store.Migrate(ctx, pool, "public")
}}

func siteAt(t *testing.T, url string, mode store.Mode) *site {
	t.Helper()
	pool, err := pg.Connect(t.Context(), url, "store test", 4)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return &site{t, url, pg.NewDB(pool, "public"), store.Options{Mode: mode, Retries: 3, RetryWait: time.Millisecond}}
}

// inEveryMode runs a test once for each write mode, each time on an empty site.
func inEveryMode(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	for _, mode := range []store.Mode{store.PerTable, store.Atomic, store.Swap} {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			test(t, newSite(t, mode))
		})
	}
}

// newRole makes a role with no rights, and returns the site as that role sees it.
func (s *site) newRole() (name string, as *site) {
	s.t.Helper()
	address, err := url.Parse(s.url)
	s.check(err)
	name = "role_of_" + strings.TrimPrefix(address.Path, "/") // roles belong to the whole server
	s.exec(`CREATE ROLE ` + name + ` LOGIN PASSWORD 'test'`)
	address.User = url.UserPassword(name, "test")
	return name, siteAt(s.t, address.String(), s.options.Mode)
}

func (s *site) store() *store.Store { return store.New(s.db.Pool, s.db.Schema, s.options) }

func (s *site) compare(batch *store.Batch) *store.Batch {
	s.t.Helper()
	s.check(s.store().Compare(s.t.Context(), batch))
	return batch
}

func (s *site) write(batch *store.Batch) *store.Batch {
	s.t.Helper()
	s.check(s.store().Write(s.t.Context(), s.compare(batch)))
	return batch
}

// start begins a run and writes its batches. In swap mode they are only staged.
func (s *site) start(batches ...*store.Batch) {
	s.t.Helper()
	s.options.RunID++
	if s.options.Mode == store.Swap {
		s.check(s.store().CreateShadow(s.t.Context()))
	}
	for _, batch := range batches {
		s.write(batch)
	}
}

// finish ends a run, and returns the batches whose failures show only now.
func (s *site) finish() (late []*store.Batch) {
	s.t.Helper()
	if s.options.Mode != store.Swap {
		return nil
	}
	s.check(s.store().Switch(s.t.Context(), store.Switching{Patience: time.Minute, Done: ignoreDone, Refused: func(items []*store.Item) error {
		late = append(late, &store.Batch{Items: items})
		s.withdraw(failedIDs(late[len(late)-1])...)
		return nil
	}}))
	s.noShadow()
	return late
}

// run takes batches all the way to the live tables, and returns their failures as "id table".
func (s *site) run(batches ...*store.Batch) []string {
	s.t.Helper()
	s.start(batches...)
	return failures(append(batches, s.finish()...)...)
}

// load is a run in which no hotel may fail.
func (s *site) load(records ...*hotel.Record) {
	s.t.Helper()
	equal(s.t, "failures", s.run(store.NewBatch(records)), nil)
}

func (s *site) withdraw(ids ...string) {
	s.t.Helper()
	s.check(store.Withdraw(s.t.Context(), s.db.Conn, ids))
}

func (s *site) noShadow() {
	s.t.Helper()
	equal(s.t, "shadow tables and staged hotels", s.texts(`
		SELECT tablename::text FROM pg_tables WHERE schemaname = 'public_sync' AND tablename ^@ 'hotelsync_new_'
		UNION ALL SELECT hotel_id FROM {sync}.staged`), nil)
}

// holds checks the hotels' rows in the given tables, without the help of Compare.
func (s *site) holds(tables model.Set, records ...*hotel.Record) {
	s.t.Helper()
	const copyHeader, copyTrailer = 19, 2
	records = slices.SortedFunc(slices.Values(records), func(a, b *hotel.Record) int { return strings.Compare(a.ID, b.ID) })
	conn, err := s.db.Pool.Acquire(s.t.Context())
	s.check(err)
	defer conn.Release()
	for table := range nine.Each(tables) {
		var ids, columns []string
		var want model.Rows
		for _, record := range records {
			ids, want = append(ids, record.ID), append(want, record.Rows[table]...)
		}
		for _, column := range table.Columns() {
			columns = append(columns, column.Name)
		}
		var copied bytes.Buffer
		_, err := conn.Conn().PgConn().CopyTo(s.t.Context(), &copied, fmt.Sprintf(
			`COPY (SELECT %s FROM %s WHERE hotel_id IN ('%s') ORDER BY 1, 2) TO STDOUT BINARY`, strings.Join(columns, ", "), table, strings.Join(ids, "', '")))
		s.check(err)
		if got := model.Rows(copied.Bytes()[copyHeader : copied.Len()-copyTrailer]); !bytes.Equal(got, want) {
			s.t.Errorf("%s:\n got %q\nwant %q", table, show(table, got), show(table, want))
		}
	}
}

// rowVersions changes whenever one of the hotels' rows is written, even with the values that it had.
func (s *site) rowVersions(records ...*hotel.Record) (versions []string) {
	s.t.Helper()
	for table := range nine.Each(nine.All) {
		versions = append(versions, s.texts(`SELECT concat_ws(' ', tableoid, xmin, ctid) FROM `+table.String()+` WHERE hotel_id = ANY($1) ORDER BY 1`, ids(records))...)
	}
	return versions
}

// changes returns what the latest run recorded, as "id change tables".
func (s *site) changes() []string {
	s.t.Helper()
	return s.texts(`
		SELECT concat_ws(' ', hotel_id, change, CASE WHEN cardinality(tables) = 9 THEN 'all' ELSE array_to_string(tables, ' ') END)
		FROM {sync}.hotel_changes WHERE run_id = $1 ORDER BY 1`, s.options.RunID)
}

// hold runs sql in a transaction that stays open until release is called.
func (s *site) hold(sql string) (release func()) {
	s.t.Helper()
	tx, err := s.db.Pool.Begin(s.t.Context())
	s.check(err)
	release = func() { _ = tx.Rollback(context.Background()) }
	s.t.Cleanup(release)
	_, err = tx.Exec(s.t.Context(), sql)
	s.check(err)
	return release
}

// await polls until the query gives a row.
func (s *site) await(query string) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); s.number(`SELECT count(*) FROM (`+query+`) AS found`) == 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", query)
		}
	}
}

func (s *site) exec(script string) {
	s.t.Helper()
	execute(s.t, s.db, script)
}

func (s *site) texts(query string, args ...any) []string {
	s.t.Helper()
	return append([]string(nil), texts(s.t, s.db, query, args...)...)
}

func (s *site) number(query string, args ...any) (n int) {
	s.t.Helper()
	s.check(s.db.QueryRow(s.t.Context(), query, args...).Scan(&n))
	return n
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func id(number int) string { return fmt.Sprintf("H%04d", number) }

// row is a supplier's values for one row. Those left off are absent.
type row struct {
	table  nine.Table
	values []string
}

func build(number int, unknown model.Set, rows ...row) *hotel.Record {
	var builder nine.Builder
	builder.Reset(id(number))
	for _, row := range rows {
		values := make([][]byte, len(row.table.Inputs()))
		for i, value := range row.values {
			values[i] = []byte(value)
		}
		builder.Add(row.table, values)
	}
	record, err := builder.Record(unknown)
	if err != nil {
		panic(err)
	}
	return record
}

// rowsOf gives a row for each table that shows the version, so that two versions differ in all nine.
func rowsOf(version string) []row {
	return []row{
		{nine.Hotels, []string{version}},
		{nine.Locations, []string{"1 High Street", version}},
		{nine.Descriptions, []string{"en", "short", version}},
		{nine.Policies, []string{"pets", version}},
		{nine.Rooms, []string{"double", version}},
		{nine.Images, []string{"front.jpg", version}},
		{nine.Amenities, []string{"wifi", version}},
		{nine.Ratings, []string{strconv.Itoa(int(crc32.ChecksumIEEE([]byte(version)) >> 8)), "4", "5"}},
	}
}

// record builds a hotel of the given version. Where it can have one row only, one of first wins.
func record(number int, version string, first ...row) *hotel.Record {
	return build(number, 0, slices.Concat(first, rowsOf(version))...)
}

func records(first, last int, version string) (all []*hotel.Record) {
	for number := first; number <= last; number++ {
		all = append(all, record(number, version))
	}
	return all
}

func batchOf(records ...*hotel.Record) *store.Batch { return store.NewBatch(records) }

// unindexable is too long for an index entry, even when compressed.
var unindexable = func() (text string) {
	for i := range 150 {
		text += fmt.Sprintf("%x", sha256.Sum256([]byte{byte(i)}))
	}
	return text
}()

func ids(records []*hotel.Record) (all []string) {
	for _, record := range records {
		all = append(all, record.ID)
	}
	return all
}

func failures(batches ...*store.Batch) (all []string) {
	for _, batch := range batches {
		for _, item := range batch.Items {
			for _, failure := range item.Failures {
				all = append(all, item.Record.ID+" "+failure.Table.String())
			}
		}
	}
	return all
}

func failedIDs(batch *store.Batch) (all []string) {
	for _, item := range batch.Items {
		if len(item.Failures) > 0 {
			all = append(all, item.Record.ID)
		}
	}
	return all
}

// show gives each row as its values after hotel_id.
func show(table nine.Table, rows model.Rows) (all []string) {
	for fields := range rows.Each() {
		var values []string
		for i, column := range table.Columns()[1:] {
			value := column.Format(fields[i+1])
			if value == nil {
				value = new("NULL")
			}
			values = append(values, *value)
		}
		all = append(all, strings.Join(values, " "))
	}
	return all
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func ignoreDone(pg.Tx, []string) error { return nil }

func removalOf(ids ...string) *store.Batch { return store.NewRemoval(model.Standard(), ids) }

// withoutRows is a hotel that has none.
func withoutRows(number int) *hotel.Record {
	return &hotel.Record{ID: id(number), Rows: make([]model.Rows, nine.TableCount)}
}

// oldRows returns those that Compare found in the tables that differ.
func oldRows(item *store.Item) []model.Rows {
	old := make([]model.Rows, nine.TableCount)
	for t, change := range item.Changes {
		old[t] = change.Old
	}
	return old
}
