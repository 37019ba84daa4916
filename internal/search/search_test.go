package search_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/search"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

type site struct {
	testing.TB
	db pg.DB
}

func newSite(t testing.TB) site {
	s := site{TB: t}
	pool, err := pg.Connect(t.Context(), pgtest.URL(t), "search test", 3)
	s.check(err)
	t.Cleanup(pool.Close)
	s.check(store.Migrate(t.Context(), pool, "public"))
	s.db = pg.NewDB(pool, "public")
	return s
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) exec(sql string, args ...any) {
	s.Helper()
	s.check(s.db.Exec(s.Context(), sql, args...))
}

func (s site) add(id, name, city string) {
	s.Helper()
	s.exec(`WITH h AS (INSERT INTO hotels (hotel_id, name) VALUES ($1, $2)) INSERT INTO hotel_locations (hotel_id, city) VALUES ($1, $3)`, id, name, city)
}

func (s site) catchUp() {
	s.Helper()
	for more := true; more; {
		var err error
		more, err = search.Advance(s.Context(), s.db)
		s.check(err)
	}
}

func (s site) want(text string, want ...string) {
	s.Helper()
	s.catchUp()
	matches, err := search.Find(s.Context(), s.db, text, 10)
	s.check(err)
	var got []string
	for _, m := range matches {
		got = append(got, m.HotelID)
	}
	if !slices.Equal(got, want) {
		s.Errorf("%q finds %q, want %q", text, got, want)
	}
}

func logEntry(table, ids string) string {
	return `INSERT INTO {sync}.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids) VALUES (1, '` + table + `', false, 0, 0, '{` + ids + `}');`
}

func TestFindsWhatPeopleType(t *testing.T) {
	s := newSite(t)
	for _, h := range [][3]string{
		{"H1", "Hôtel Baur-au-Lac", "Zürich"}, {"H2", "Innsbrucker Hof", "Graz"}, {"H3", "The Old Inn by the Bridge", "Graz"}, {"H4", "Inn", "Graz"},
		{"H5", "東京ステーションホテル", "千代田区"}, {"H6", "โรงแรมแมนดาริน", "กรุงเทพ"}, {"H7", "St Mary’s Große Øen", "Łódź"},
		{"H8", "ΞΕΝΟΔΟΧΕΊΟ Ολυμπος", "İzmir"}, {"H9", "서울신라호텔", "Москва"}, {"bridge", "Ｗｉｄｅ", ""}, {"long", strings.Repeat("長い", 9000) + strings.Repeat("x", 9000), ""},
	} {
		s.add(h[0], h[1], h[2])
	}
	for text, want := range map[string]string{
		"zurich HOTEL baur": "H1", "Zu\u0308r ba": "H1", "baur graz": "", "aur": "", "inn graz": "H4 H3 H2", " h2 ": "H2", "bridge": "bridge H3",
		"ステーション": "H5", "ﾎﾃﾙ 東京": "H5", "田": "H5", "京都": "", "แมนดาริน": "H6", "신라 москва": "H9", "wide": "bridge",
		"marys grosse oen lodz": "H7", "mary's": "H7", "ξενοδοχειο ΟΛΥΜΠΟΣ izmir": "H8", `baur' & !(\ :* |`: "H1", "%": "",
	} {
		s.want(text, strings.Fields(want)...)
	}
}

func TestFollowsWritesThatCommitOutOfOrder(t *testing.T) {
	s := newSite(t)
	s.add("H1", "Old", "Bern")
	s.add("H2", "Old", "Bern")
	s.want("old", "H1", "H2")
	s.check(s.db.Tx(t.Context(), func(slow pg.Tx) error {
		s.check(slow.Exec(t.Context(), `UPDATE hotels SET name = 'New' WHERE hotel_id = 'H1';`+logEntry("hotels", "H1")))
		s.exec(`UPDATE hotel_locations SET city = 'Basel' WHERE hotel_id = 'H2';` + logEntry("hotel_locations", "H2"))
		s.want("basel", "H2")
		return nil
	}))
	s.want("new", "H1")
	s.exec(`DELETE FROM hotels WHERE hotel_id = 'H1';` + strings.Repeat(logEntry("hotel_rooms", "H2"), 450) + logEntry("hotels", "H1"))
	s.want("bern")
}

func TestReadsAllAgainOnlyIfItHasMissedChanges(t *testing.T) {
	s := newSite(t)
	prune := func() {
		s.check(s.db.Tx(t.Context(), func(tx pg.Tx) error { return history.PruneChanges(t.Context(), tx, []int64{1}) }))
	}
	s.exec(logEntry("hotels", "H0"))
	s.catchUp()
	s.add("H1", "Unlogged", "")
	prune()
	s.want("unlogged")
	s.exec(logEntry("hotels", "H1"))
	prune()
	s.want("unlogged", "H1")
}

func TestGoesByTheRolesOfOwnTables(t *testing.T) {
	s := newSite(t)
	s.exec(`CREATE SCHEMA shop; CREATE TABLE shop.property (code bigint, supplier text, label text, town text, alias text, PRIMARY KEY (supplier, code));
		INSERT INTO shop.property SELECT n, 'acme', 'Lodge n' || n || 'x', 'Oslo', 'Hut n' || n || 'x' FROM generate_series(1, 5100) n;
		INSERT INTO shop.property VALUES (1, 'other', 'Theirs', 'Oslo', '')`)
	useName := func(column string) {
		spec := model.Spec{
			WithoutStandard: true, Roles: map[model.Role]string{model.Name: "shop.property." + column, model.City: "shop.property.town"},
			Tables: []model.TableSpec{{
				Name: "shop.property", HotelID: "code", Scope: []model.Constant{{Column: "supplier", Value: "acme"}},
				Columns: []model.ColumnSpec{{Name: "label", Type: "text"}, {Name: "town", Type: "text"}, {Name: "alias", Type: "text"}},
			}},
		}
		s.check(s.db.Tx(t.Context(), func(tx pg.Tx) error { return ledger.SetModel(t.Context(), tx, spec) }))
	}
	useName("label")
	s.want("oslo lodge n5099x", "5099")
	s.want("n999x", "999")
	s.want("theirs")
	useName("alias")
	s.want("lodge")
	s.want("hut n7x", "7")
}

// BenchmarkAMillionHotels has few words that are very common, and a rare one in each name.
func BenchmarkAMillionHotels(b *testing.B) {
	s := newSite(b)
	s.exec(`INSERT INTO hotels (hotel_id, name)
			SELECT 'M' || n, (ARRAY['Hôtel', 'Grand Hotel', 'Apartments', 'Villa'])[1 + n % 4] || ' ' || (ARRAY['Park', 'Plaza', 'Royal', 'Central', 'Sol', 'Mar', 'Alt'])[1 + n % 7]
				|| ' ' || translate(left(md5((n % 300007)::text), 7), '0123456789', 'ghiklmnopr') FROM generate_series(1, 1000000) n;
		INSERT INTO hotel_locations (hotel_id, city) SELECT 'M' || n, translate(left(md5('c' || n % 20011), 6), '0123456789', 'stuvwzaeio') FROM generate_series(1, 1000000) n`)
	b.Run("read all", func(b *testing.B) {
		for b.Loop() {
			s.exec(`DELETE FROM {sync}.search_state`)
			s.catchUp()
		}
	})
	for _, text := range []string{"M777777", "hotel", "h", "grand hotel park", "villa apartments", "a p s c h", "hotel royal ab", "nowhere hotel"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				s.catchUp()
				_, err := search.Find(b.Context(), s.db, text, 51)
				s.check(err)
			}
		})
	}
}
