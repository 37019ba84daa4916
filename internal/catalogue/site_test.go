package catalogue_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) {
	catalogue.UseSmallClusters()
	os.Exit(pgtest.Main(m))
}

// site is a database with the suppliers a, b and c, and their catalogue.
type site struct {
	*testing.T
	*catalogue.Catalogue
	url string
	db  pg.DB
	// cursor is how far the feed has been read.
	cursor string
}

var withSuppliers = pgtest.Template{Prepare: func(ctx context.Context, url string) error {
	pool, err := pg.Connect(ctx, url, "catalogue test", 2)
	if err != nil {
		return err
	}
	defer pool.Close()
	return errors.Join(store.Migrate(ctx, pool, "a"), store.Migrate(ctx, pool, "b"), store.Migrate(ctx, pool, "c"))
}}

func newSite(t *testing.T) *site {
	s := &site{T: t, url: withSuppliers.URL(t)}
	pool, err := pg.Connect(t.Context(), s.url, "catalogue test", 3)
	s.check(err)
	t.Cleanup(pool.Close)
	s.db = pg.NewDB(pool, "catalogue")
	s.list("a", "b", "c")
	return s
}

// emptied is quicker than a new site.
func (s *site) emptied(t *testing.T) *site {
	empty := &site{T: t, url: s.url, db: s.db}
	empty.exec(`DROP SCHEMA IF EXISTS {live}, {sync} CASCADE`)
	for _, supplier := range []string{"a", "b", "c"} {
		empty.exec(fmt.Sprintf(`DELETE FROM %s.hotels; DELETE FROM %[1]s.hotel_locations`, supplier))
	}
	empty.list("a", "b", "c")
	return empty
}

func (s *site) config(schema string, suppliers ...string) catalogue.Config {
	config := catalogue.Config{DatabaseURL: s.url, Schema: schema}
	for _, name := range suppliers {
		config.Suppliers = append(config.Suppliers, catalogue.Supplier{Name: name, Schema: name})
	}
	return config
}

func (s *site) open(config catalogue.Config) *catalogue.Catalogue {
	s.Helper()
	c, err := catalogue.Open(s.Context(), config)
	s.check(err)
	s.Cleanup(c.Close)
	return c
}

func (s *site) list(suppliers ...string) { s.Catalogue = s.open(s.config("catalogue", suppliers...)) }

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) exec(sql string, args ...any) {
	s.Helper()
	s.check(s.db.Exec(s.Context(), sql, args...))
}

// text joins a query's values with spaces.
func (s *site) text(sql string) string {
	s.Helper()
	values, err := pg.Values[string](s.db.Query(s.Context(), sql))
	s.check(err)
	return strings.Join(values, " ")
}

func (s *site) want(what, got, want string) {
	s.Helper()
	if got != want {
		s.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func (s *site) wantRefusal(err, kind error, words string) {
	s.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		s.Errorf("got %v, want %q with %q", err, kind, words)
	}
}

// ref reads a1 as a:1.
func ref(short string) catalogue.Ref { return catalogue.Ref{Supplier: short[:1], HotelID: short[1:]} }

type listing struct {
	name, address, city, phone string
	latitude                   float64
}

// realHotel is like no other of another number.
func realHotel(n int) listing {
	word := func(salt int) string {
		var text string
		for i, rest := 0, (n+1)*7919+salt*104729; i < 4; i, rest = i+1, rest/13 {
			text += []string{"ba", "ko", "ri", "mu", "zel", "ta", "vin", "do", "sha", "lu", "fen", "gor", "pi"}[rest%13]
		}
		return text
	}
	return listing{"Hotel " + word(0), fmt.Sprint(n+1, " ", word(1), " Street"), word(2), fmt.Sprint("+41 44 ", 2000000+n*137), 10 + float64(n)/20}
}

// put stores a hotel as a sync would.
func (s *site) put(short string, l listing) {
	s.Helper()
	s.remove(short)
	s.check(pg.NewDB(s.db.Pool, short[:1]).Exec(s.Context(), `
		WITH h AS (INSERT INTO {live}.hotels (hotel_id, name, phone) VALUES ($1, $2, $3))
		INSERT INTO {live}.hotel_locations (hotel_id, address, city, country, latitude, longitude) VALUES ($1, $4, $5, 'CH', nullif($6::float8, 0), 8)`,
		short[1:], l.name, l.phone, l.address, l.city, l.latitude))
}

func (s *site) remove(short string) {
	s.Helper()
	s.check(pg.NewDB(s.db.Pool, short[:1]).Exec(s.Context(), `
		WITH h AS (DELETE FROM {live}.hotels WHERE hotel_id = $1), l AS (DELETE FROM {live}.hotel_locations WHERE hotel_id = $1)
		INSERT INTO {sync}.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids) VALUES (1, 'hotels', false, 0, 0, ARRAY[$1])`, short[1:]))
}

func (s *site) match() catalogue.Summary {
	s.Helper()
	summary, err := s.Match(s.Context())
	s.check(err)
	s.checkWhole(summary)
	return summary
}

// checkWhole checks what must hold after every step.
func (s *site) checkWhole(summary catalogue.Summary) {
	s.Helper()
	s.want("totals", fmt.Sprint(summary.Hotels, summary.Properties, summary.Linked, summary.Candidates), s.text(`
		SELECT concat_ws(' ', count(*), count(DISTINCT property_id), count(*) FILTER (WHERE linked_by <> 'alone'), (SELECT count(*) FROM {live}.candidates))
		FROM {live}.property_hotels`))
	s.want("broken properties", s.text(`
		SELECT p::text FROM {live}.properties p
		WHERE active <> (property_id IN (SELECT property_id FROM {live}.property_hotels)) OR active AND merged_into IS NOT NULL
			OR merged_into NOT IN (SELECT property_id FROM {live}.properties WHERE merged_into IS NULL)
			OR property_id > (SELECT count(*) FROM {live}.properties)`), "")
}

// properties gives "1:a1,b1 2>1 3:" for an active property, a merged one and a removed one.
func (s *site) properties() string {
	s.Helper()
	return s.text(`
		SELECT property_id || coalesce('>' || merged_into, ':') || coalesce(string_agg(supplier || hotel_id, ',' ORDER BY supplier, hotel_id), '')
		FROM {live}.properties LEFT JOIN {live}.property_hotels USING (property_id) GROUP BY property_id ORDER BY property_id`)
}

// news gives the feed's changes since the last call.
func (s *site) news() string {
	s.Helper()
	page, err := s.ReadFeed(s.Context(), s.cursor, 1000)
	s.check(err)
	s.cursor = page.Next
	var told []string
	for _, change := range page.Changes {
		text := fmt.Sprint(change.PropertyID, " ", change.Change)
		if change.MergedInto != nil {
			text += fmt.Sprint(" ", *change.MergedInto)
		}
		if change.SplitInto != nil {
			text += fmt.Sprint(" ", change.SplitInto)
		}
		told = append(told, text)
	}
	return strings.Join(told, ", ")
}

// play runs steps such as "a1=7" (a:1 is real hotel 7), "-a1" (it is removed), "match",
// "same:a1:b1", "different:a1:b1", "back:a1:b1" and "list:b:a". It keeps the news of the last.
func (s *site) play(script string) (news string) {
	s.Helper()
	for step := range strings.FieldsSeq(script) {
		switch words := strings.Split(step, ":"); {
		case step == "match":
			s.match()
			news = s.news()
		case words[0] == "list":
			s.list(words[1:]...)
		case len(words) == 3:
			summary, err := s.decide(words[0], words[1], words[2])
			s.check(err)
			s.checkWhole(summary)
			news = s.news()
		case step[0] == '-':
			s.remove(step[1:])
		default:
			s.put(step[:2], realHotel(int(step[3]-'0')))
		}
	}
	return news
}

func (s *site) decide(word, a, b string) (catalogue.Summary, error) {
	if word == "back" {
		return s.TakeBack(s.Context(), ref(a), ref(b))
	}
	return s.Decide(s.Context(), []catalogue.Decision{{A: ref(a), B: ref(b), Same: word == "same"}})
}
