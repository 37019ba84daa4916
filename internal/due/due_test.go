package due_test

import (
	"os"
	"testing"
	"time"

	"hotelsync/internal/due"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
	. "hotelsync/internal/testkit/runtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// list is a schema's list of checks and owed hotels. Hotels' ids are single letters.
type list struct {
	t  *testing.T
	db pg.DB
}

func newList(t *testing.T) list {
	t.Parallel()
	l := list{t: t}
	pool, err := pg.Connect(t.Context(), Migrated.URL(t), "due test", 1)
	l.must(err)
	t.Cleanup(pool.Close)
	l.db = pg.NewDB(pool, "public")
	return l
}

func (l list) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func day(n int) time.Time { return time.Date(2020, 1, n, 0, 0, 0, 0, time.UTC) }

// each selects the hotels of a text.
func each(hotels string) string {
	return `SELECT unnest(string_to_array('` + hotels + `', NULL)) COLLATE "C" AS hotel_id`
}

// note closes a run whose content is of a day, and whose hotels all had the one outcome.
func (l list) note(asOfDay int, outcome, hotels string) {
	l.t.Helper()
	l.must(l.db.Tx(l.t.Context(), func(tx pg.Tx) error {
		return due.Note(l.t.Context(), tx, due.Closing{
			Settled: `SELECT hotel_id, '` + outcome + `' AS outcome, NULL::text AS reason FROM (` + each(hotels) + `) AS hotels`,
			AsOf:    day(asOfDay), ClearsDue: true,
			Checked: []string{"checked", "gone"}, Gone: []string{"gone"}, Failed: []string{"failed"},
			Unreached: []string{"unreached"}, UnreachedReason: due.LeftOver, Outdated: []string{"undone"}, OutdatedReason: due.Undone,
		})
	}))
}

// joined returns the ids that a query selects, in the given order.
func (l list) joined(query, order string) (hotels string) {
	l.t.Helper()
	l.must(l.db.QueryRow(l.t.Context(), `SELECT coalesce(string_agg(id, '' ORDER BY `+order+`), '') FROM (`+query+`) AS hotels (id)`).Scan(&hotels))
	return hotels
}

func planned(hotels string) string {
	return `(SELECT hotel_id AS id, hotel_id <> 'u' AS listed FROM (` + each(hotels) + `) AS hotels) AS planned`
}

func TestOnlyContentAsNewAsTheDebtClearsIt(t *testing.T) {
	l := newList(t)
	l.note(5, "undone", "abc")
	l.note(4, "checked", "a")
	l.note(6, "checked", "b")
	l.note(6, "failed", "c") // its failure is owed in its place
	Equal(t, "owed", l.joined(due.UrgentIDs, "id"), "a")
}

func TestACheckNeverMovesBackAndOutweighsAnOlderRunThatMissedTheHotel(t *testing.T) {
	l := newList(t)
	l.note(5, "checked", "a")
	l.note(3, "checked", "a")
	l.note(4, "unreached", "a")
	check, err := due.CheckOf(t.Context(), l.db.Conn, "a")
	l.must(err)
	Equal(t, "checked", check.CheckedAt.UTC(), day(5))
	owed, err := due.Any(t.Context(), l.db.Conn)
	l.must(err)
	Equal(t, "owed", owed, false)
}

func TestTheLongestOwedHotelGoesFirst(t *testing.T) {
	l := newList(t)
	l.note(1, "unreached", "d")
	l.note(2, "unreached", "bd")
	l.note(2, "undone", "c")
	Equal(t, "order", l.joined(due.InTurn(planned("abcd")), "turn"), "dcba")
}

func TestARotatingNightTakesWhatIsDueAndItsShareOfTheOldest(t *testing.T) {
	l := newList(t)
	l.note(1, "checked", "cd")
	l.note(2, "checked", "ablru")
	l.note(3, "unreached", "l")
	rotation := due.Rotation{Nights: 4, Planned: planned("abcdlnru"), Stored: each("abcdlru"), Reported: each("r"), Ahead: `SELECT '' WHERE false`}
	// Left over, reported, new and unlisted. The share is two hotels, of which the first is one.
	Equal(t, "chosen", l.joined(rotation.Choose(), "turn"), "lrnuc")
}

func TestNewerHotelsAreThoseCheckedSinceThatHaveRowsOrAreGone(t *testing.T) {
	l := newList(t)
	l.note(1, "checked", "a")
	l.note(2, "checked", "b")
	l.note(3, "checked", "cd")
	l.note(4, "gone", "e")
	l.must(l.db.Tx(t.Context(), func(tx pg.Tx) error {
		_, err := due.FindNewer(t.Context(), tx, due.File{MadeAt: day(2)}, each("abc"), nil)
		return err
	}))
	Equal(t, "newer", l.joined(due.NewerIDs, "id"), "ce")
	newer, err := due.NewerAmong(t.Context(), l.db.Conn, []string{"c", "e"}, day(3))
	l.must(err)
	Equal(t, "newer than a later file", newer, []string{"e"})
}
