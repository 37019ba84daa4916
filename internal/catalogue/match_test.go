package catalogue_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	logtest "github.com/sirupsen/logrus/hooks/test"
	"golang.org/x/sync/errgroup"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/catalogue/match"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
)

// rowVersions changes with any write to the catalogue's properties, hotels, candidates or feed.
func (s *site) rowVersions() string {
	s.Helper()
	return s.text(`
		SELECT ctid::text || xmin FROM {live}.properties UNION ALL SELECT ctid::text || xmin FROM {live}.property_hotels UNION ALL
		SELECT ctid::text || xmin FROM {live}.candidates UNION ALL SELECT ctid::text || xmin FROM {sync}.property_feed`)
}

func TestEachValueComesFromTheBestSupplierThatHasIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.put("a1", listing{name: "Alder Lodge", city: "Upper Town"})
	s.put("b1", listing{name: "Birch Lodge", address: "1 Mill Lane", phone: "111"})
	s.put("c1", listing{name: "Cedar Lodge", address: "2 Pond Road", city: "Lower Town", phone: "222", latitude: 47})
	s.play("match same:a1:b1 same:b1:c1")
	const values = `SELECT (name, address, city, phone, latitude, longitude)::text FROM {live}.properties WHERE active`
	s.want("values", s.text(values), `("Alder Lodge","1 Mill Lane",,111,47,8)`)
	s.want("news", s.play("list:c:b:a match"), "1 changed")
	s.want("values in another order", s.text(values), `("Cedar Lodge","2 Pond Road","Lower Town",222,47,8)`)
}

func TestANightWithNoChangeWritesNoRow(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.play("a1=1 b1=1 b2=2 c1=3 match same:b2:c1")
	before := s.rowVersions()
	for _, night := range []string{"", "a1=1 b2=2", "same:c1:b2"} {
		s.play(night + " match")
		s.want("rows after "+night, s.rowVersions(), before)
	}
	s.exec(`UPDATE {sync}.signatures SET rules = 0, signatures = overlay(signatures PLACING 'outdated' FROM 9); UPDATE {sync}.pairs SET score = 0`)
	s.match()
	s.want("rows after new rules", s.rowVersions(), before)
	s.want("pairs scored again", s.text(`SELECT (score > 0)::text FROM {sync}.pairs`), "true")
}

func TestReadsAllAgainAfterItHasMissedChanges(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.play("a1=1 a2=2 b1=1 match -a2 a3=3")
	s.check(pg.NewDB(s.db.Pool, "a").Tx(t.Context(), func(tx pg.Tx) error { return history.PruneChanges(t.Context(), tx, []int64{1}) }))
	s.want("news", s.play("match"), "3 added, 2 removed")

	moved := s.config("catalogue", "a", "b")
	moved.Suppliers[1].Schema = "c"
	s.Catalogue = s.open(moved)
	s.play("c7=3 match")
	s.want("after a move to another schema", s.properties(), "1:a1 2: 3:a3,b7")
}

func TestASupplierThatCannotBeReadKeepsItsHotels(t *testing.T) {
	t.Parallel()
	s, elsewhere := newSite(t), newSite(t)
	s.play("a1=1 b1=2 c1=3 match a2=4")
	elsewhere.play("a9=1")
	s.exec(`ALTER TABLE b.hotels RENAME TO away`)
	s.exec(`INSERT INTO b_sync.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids) VALUES (1, 'hotels', false, 0, 0, '{1}')`)
	config := s.config("catalogue", "b", "c", "unsynced", "a", "d")
	config.Suppliers[1].Err = errors.New("bad settings")
	config.Suppliers[4].Schema, config.Suppliers[4].DatabaseURL = "a", elsewhere.url
	s.Catalogue = s.open(config)
	s.want("unread", fmt.Sprint(slices.Sorted(maps.Keys(s.match().Unread))), "[b c]")
	s.want("properties", s.properties(), "1:a1,d9 2:b1 3:c1 4:a2")
}

func TestGoesByTheRolesOfOwnTables(t *testing.T) {
	t.Parallel()
	s, h := newSite(t), realHotel(1)
	s.exec(`CREATE SCHEMA shop; CREATE TABLE shop.inn (code bigint PRIMARY KEY, label text, street text, town text, lat numeric, lng numeric)`)
	s.exec(`INSERT INTO shop.inn VALUES (5, $1, $2, $3, $4, 8)`, h.name, h.address, h.city, h.latitude)
	spec := model.Spec{
		WithoutStandard: true, Roles: map[model.Role]string{model.Name: "shop.inn.label", model.Address: "shop.inn.street", model.City: "shop.inn.town"},
		Tables: []model.TableSpec{{Name: "shop.inn", HotelID: "code", Columns: []model.ColumnSpec{
			{Name: "label", Type: "text"}, {Name: "street", Type: "text"}, {Name: "town", Type: "text"}, {Name: "lat", Type: "numeric"}, {Name: "lng", Type: "numeric"},
		}}},
	}
	s.check(pg.NewDB(s.db.Pool, "b").Tx(t.Context(), func(tx pg.Tx) error { return ledger.SetModel(t.Context(), tx, spec) }))
	s.play("a1=1 match")
	s.exec(`INSERT INTO a.hotel_images VALUES ('1', 2, 'second.jpg', NULL, false), ('1', 1, 'first.jpg', NULL, false)`)
	p, err := s.PropertyOf(t.Context(), ref("b5"))
	s.check(err)
	var got []string
	for _, m := range p.Hotels {
		got = append(got, fmt.Sprintf("%s %s %s %vm %q %v", m.Ref, m.LinkedBy, m.LinkedTo, *m.Meters, m.Photo, len(m.Reasons) > 0))
	}
	s.want("hotels", strings.Join(got, ", "), `a:1 match b:5 0m "first.jpg" true, b:5 match a:1 0m "" true`)
}

func TestWarnsOfASupplierWithoutNames(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	log, logged := logtest.NewNullLogger()
	config := s.config("catalogue", "a", "b", "c")
	config.Log = log
	s.Catalogue = s.open(config)
	s.put("b1", listing{city: "Upper Town"})
	s.play("a1=1 match")
	var warned []string
	for _, entry := range logged.AllEntries() {
		warned = append(warned, fmt.Sprint(entry.Data["supplier"]))
	}
	s.want("warned of", fmt.Sprint(warned), "[b]")
}

func TestAMatchThatIsCutShortOrRunsTwiceDoesNoHarm(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.play("a1=1 b1=2 c1=3 c2=4 match b1=1")
	before := s.rowVersions()
	s.check(s.db.Tx(t.Context(), func(blocker pg.Tx) error {
		// The feed is written last, so the match waits with its merge half done.
		s.check(blocker.Exec(t.Context(), `LOCK {sync}.property_feed IN SHARE MODE`))
		var matching errgroup.Group
		matching.Go(func() error {
			_, err := s.Match(t.Context())
			return err
		})
		const waiting = ` FROM pg_locks WHERE NOT granted AND database = (SELECT oid FROM pg_database WHERE datname = current_database()) AND locktype = 'relation'`
		for s.text(`SELECT pid::text`+waiting) == "" {
			time.Sleep(10 * time.Millisecond)
		}
		s.want("rows meanwhile", s.rowVersions(), before)
		impatient, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		_, err := s.TakeBack(impatient, ref("c1"), ref("c2"))
		s.wantRefusal(err, catalogue.ErrBusy, "try again")
		s.exec(`SELECT pg_terminate_backend(pid)` + waiting)
		if matching.Wait() == nil {
			t.Error("the match outlived its connection")
		}
		return nil
	}))
	s.want("rows after the crash", s.rowVersions(), before)

	var all errgroup.Group
	for _, c := range []*catalogue.Catalogue{s.Catalogue, s.Catalogue, s.Catalogue, s.open(s.config("catalogue", "a", "b", "c"))} {
		all.Go(func() error {
			_, err := c.Match(t.Context())
			return err
		})
		all.Go(func() error {
			_, err := c.Decide(t.Context(), []catalogue.Decision{{A: ref("c1"), B: ref("c2"), Same: true}})
			return err
		})
	}
	s.check(all.Wait())
	news := strings.Split(s.play("match"), ", ")
	s.want("news", fmt.Sprint(slices.Sorted(slices.Values(news))), "[1 changed 2 merged 1 3 changed 4 merged 3]")
}

func TestRefusesASchemaThatIsNotItsOwn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	_, err := catalogue.Open(t.Context(), s.config("a", "a"))
	s.wantRefusal(err, catalogue.ErrSchema, "belongs to supplier a")
	s.exec(`CREATE TABLE public.properties (id int); CREATE SCHEMA shop; CREATE TABLE shop.change_log (id int)`)
	for schema, words := range map[string]string{"b": "belongs to a supplier", "b_sync": "belongs to a supplier", "public": "public.properties exists"} {
		s.wantRefusal(s.open(s.config(schema, "a")).Migrate(t.Context()), catalogue.ErrSchema, words)
	}
	shop := s.open(s.config("shop", "a"))
	s.check(shop.Migrate(t.Context()))
	s.exec(`UPDATE shop_sync.catalogue SET version = version + 1`)
	s.wantRefusal(shop.Migrate(t.Context()), catalogue.ErrSchema, "upgrade hotelsync")
}

func TestFeedCursors(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	config := s.config("catalogue", "a")
	config.Retention = time.Hour
	s.Catalogue = s.open(config)
	s.play("a1=1 a2=2 a3=3 match")
	s.exec(`UPDATE {sync}.property_feed SET changed_at = now() - interval '2h' WHERE number = 1`)
	s.match()
	for after, want := range map[string]string{"": "1 2", "1": "1 2", "2": "1 3", "3": "0 3"} {
		page, err := s.ReadFeed(t.Context(), after, 1)
		s.check(err)
		s.want("changes and next after "+after, fmt.Sprint(len(page.Changes), " ", page.Next), want)
	}
	for after, want := range map[string]error{"0": catalogue.ErrCursorExpired, "4": catalogue.ErrCursorUnknown, "-1": catalogue.ErrCursorUnknown, "x": catalogue.ErrCursorUnknown} {
		_, err := s.ReadFeed(t.Context(), after, 1)
		s.wantRefusal(err, want, "cursor")
	}
}

// sloppy spells a hotel as a careless supplier might. The few real hotels share towns and words, so that weights move.
func sloppy(random *rand.Rand, n int) listing {
	l := realHotel(n)
	l.city, l.latitude = realHotel(n%2).city, 47+float64(n)/5000
	switch random.IntN(8) {
	case 0:
		l.name += " Garden"
	case 1:
		l.address, l.phone = "", ""
	case 2:
		l.latitude, l.address = 0, ""
	case 3:
		l.name = realHotel(n+1).name + " " + l.name
	case 4:
		l.name, l.phone = "Garden Inn", realHotel(0).phone
	case 5:
		l.name, l.phone = l.name[:len(l.name)-2], ""
	}
	return l
}

func TestNightByNightEqualsAfreshButForKeptLinks(t *testing.T) {
	t.Parallel()
	shared := newSite(t)
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s, random := shared.emptied(t), rand.New(rand.NewPCG(seed, 0))
			anyHotel := func() (short string, n int) {
				n = random.IntN(30)
				return fmt.Sprint("abc"[random.IntN(3):][:1], n), n
			}
			var decisions []catalogue.Decision
			for night := range 5 {
				for range 10 + 50*max(0, 1-night) {
					switch short, n := anyHotel(); random.IntN(8) {
					case 0:
						s.remove(short)
					case 1:
						s.put(short, sloppy(random, random.IntN(30)))
					default:
						s.put(short, sloppy(random, n))
					}
				}
				s.match()
				a, n := anyHotel()
				d := catalogue.Decision{A: ref(a), B: ref(fmt.Sprint("a", n+night%2)), Same: night%2 == 1}
				if d.A != d.B {
					_, err := s.Import(t.Context(), []catalogue.Decision{d})
					s.check(err)
					decisions = append(decisions, d)
				}
				s.compareWithAfresh(decisions)
			}
		})
	}
}

// compareWithAfresh gives a new catalogue the same decisions and links, which must be all that the old one remembers.
func (s *site) compareWithAfresh(decisions []catalogue.Decision) {
	s.Helper()
	afresh := &site{T: s.T, url: s.url, db: pg.NewDB(s.db.Pool, "afresh")}
	afresh.exec(`DROP SCHEMA IF EXISTS {live}, {sync} CASCADE`)
	afresh.Catalogue = afresh.open(s.config("afresh", "a", "b", "c"))
	defer afresh.Close()
	s.check(afresh.Migrate(s.Context()))
	s.exec(`
		INSERT INTO afresh_sync.copies (number, supplier, hotel_id, stored) SELECT number, supplier, hotel_id, false FROM {sync}.copies;
		INSERT INTO afresh_sync.links TABLE {sync}.links`)
	_, err := afresh.Import(s.Context(), decisions)
	s.check(err)
	afresh.match()
	for what, query := range map[string]string{
		"properties": `
			SELECT string_agg(supplier || hotel_id, ',' ORDER BY supplier, hotel_id) || (p.name, address, city, phone, latitude)::text
			FROM {live}.properties p JOIN {live}.property_hotels USING (property_id) GROUP BY p.property_id ORDER BY 1`,
		"candidates": `SELECT c::text FROM {live}.candidates c ORDER BY 1`,
		"pairs":      `SELECT p::text FROM {sync}.pairs p WHERE score >= ` + fmt.Sprint(match.AskScore) + ` ORDER BY 1`,
	} {
		s.want(what, s.text(query), afresh.text(query))
	}
}
