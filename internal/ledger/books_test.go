package ledger_test

import (
	"cmp"
	"os"
	"slices"
	"testing"
	"time"

	"hotelsync/internal/cause"
	"hotelsync/internal/dbschema"
	"hotelsync/internal/ledger"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/policy"
	"hotelsync/internal/report"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/internal/testkit/runtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// books takes runs through the ledger's transitions as a worker would, with no supplier and no queue.
type books struct {
	t     *testing.T
	db    pg.DB
	model *model.Model
}

func newBooks(t *testing.T) *books {
	t.Parallel()
	b := &books{t: t}
	pool, err := pg.Connect(t.Context(), runtest.Migrated.URL(t), "ledger test", 2)
	b.must(err)
	t.Cleanup(pool.Close)
	b.db = pg.NewDB(pool, "public")
	b.model, err = dbschema.Bind(t.Context(), b.db.Conn, model.Spec{})
	b.must(err)
	return b
}

func (b *books) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *books) tx(step func(pg.Tx) error) {
	b.t.Helper()
	b.must(b.db.Tx(b.t.Context(), step))
}

func (b *books) exec(sql string, args ...any) {
	b.t.Helper()
	b.must(b.db.Exec(b.t.Context(), sql, args...))
}

func (b *books) texts(sql string, args ...any) []string {
	b.t.Helper()
	texts, err := pg.Values[string](b.db.Query(b.t.Context(), sql, args...))
	b.must(err)
	return append([]string(nil), texts...)
}

var (
	night       = ledger.Run{Kind: policy.Full, FromListing: true}
	ofChanges   = ledger.Run{Kind: policy.Targeted, FromListing: true, Since: new(time.Unix(1, 0))}
	ofGivenIDs  = ledger.Run{Kind: policy.Targeted}
	verifyGiven = ledger.Run{Kind: policy.Verify}
)

func rotating(nights int) ledger.Run {
	r := night
	r.RefreshNights = nights
	return r
}

func (b *books) begin(r ledger.Run) ledger.Run {
	b.t.Helper()
	r.Route, r.Profile, r.WriteMode = cmp.Or(r.Route, policy.ByID), cmp.Or(r.Profile, "usual"), cmp.Or(r.WriteMode, store.Atomic)
	b.tx(func(tx pg.Tx) error {
		id, err := ledger.CreateRun(b.t.Context(), tx, r)
		if err == nil {
			r, err = ledger.RunByID(b.t.Context(), tx.Conn, id)
		}
		return err
	})
	return r
}

func (b *books) claim(r ledger.Run, number int) ledger.Task {
	b.t.Helper()
	task := ledger.Task{RunID: r.ID, Number: number, JobID: 1}
	b.tx(func(tx pg.Tx) error {
		err := ledger.QueueTasks(b.t.Context(), tx, r.ID, func(numbers []int) ([]int64, error) {
			return slices.Repeat([]int64{task.JobID}, len(numbers)), nil
		})
		if err == nil {
			_, _, err = ledger.ClaimTask(b.t.Context(), tx, task, "lease")
		}
		return err
	})
	return task
}

func (b *books) cut(r ledger.Run, task int) {
	b.t.Helper()
	b.claim(r, task)
	b.tx(func(tx pg.Tx) error {
		return ledger.CutPlan(b.t.Context(), tx, r, task, b.model, func(int) int { return max(1, r.Limits.Partitions) })
	})
}

// plan begins a run by id, and cuts its plan.
func (b *books) plan(r ledger.Run, listed []string, reported ...string) ledger.Run {
	b.t.Helper()
	r = b.begin(r)
	b.tx(func(tx pg.Tx) error {
		return cmp.Or(ledger.AddIDs(b.t.Context(), tx, r.ID, append([]string{}, listed...)),
			ledger.AddReported(b.t.Context(), tx, r.ID, append([]string{}, reported...)))
	})
	b.cut(r, ledger.PlanTask)
	return r
}

// waiting returns the unsettled hotels of a partition, in the order in which they are to be fetched.
func (b *books) waiting(r ledger.Run, partition int) (all []ledger.Hotel) {
	b.t.Helper()
	for chunk := -1; ; {
		hotels, err := ledger.NextHotels(b.t.Context(), b.db.Conn, r.ID, partition, chunk, ledger.Unsettled)
		b.must(err)
		if len(hotels) == 0 {
			return all
		}
		all, chunk = append(all, hotels...), hotels[0].Chunk
	}
}

// settle gives the hotels one outcome, and stores those that are written.
func (b *books) settle(r ledger.Run, partition int, hotels []ledger.Hotel, outcome ledger.Outcome, columns ...ledger.ColumnEffect) {
	b.t.Helper()
	verdicts := make([]ledger.Verdict, len(hotels))
	for i, h := range hotels {
		verdicts[i] = ledger.Verdict{Hotel: h, Outcome: outcome, Columns: columns}
	}
	if outcome == ledger.Written {
		b.exec(`INSERT INTO hotels (hotel_id, name) SELECT unnest($1::text[]), 'Inn' ON CONFLICT DO NOTHING`, ledger.IDs(hotels))
		b.exec(`INSERT INTO {sync}.change_log (run_id, table_name, removed, rows_deleted, rows_written, hotel_ids) VALUES ($1, 'hotels', false, 0, 0, $2)`,
			r.ID, ledger.IDs(hotels))
	}
	b.tx(func(tx pg.Tx) error { return ledger.Settle(b.t.Context(), tx, r, partition, verdicts) })
}

func (b *books) close(r ledger.Run, status ledger.Status) {
	b.t.Helper()
	b.tx(func(tx pg.Tx) error {
		_, err := ledger.CloseRun(b.t.Context(), tx, r, status, cause.Notice{})
		return err
	})
}

func (b *books) pause(r ledger.Run) {
	b.t.Helper()
	b.tx(func(tx pg.Tx) error {
		_, err := ledger.PauseRun(b.t.Context(), tx, r.ID, cause.Notice{})
		return err
	})
}

// all is more hotels than any test has.
const all = 1000

// write has a run of one partition write its first so many hotels, defer the rest and end. It returns those written.
func (b *books) write(r ledger.Run, limit int) []string {
	b.t.Helper()
	hotels := b.waiting(r, 1)
	hotels = hotels[:min(limit, len(hotels))]
	b.settle(r, 1, hotels, ledger.Written)
	b.close(r, ledger.Succeeded)
	return append([]string(nil), ledger.IDs(hotels)...)
}

func (b *books) owed() []string {
	b.t.Helper()
	return b.texts(`SELECT hotel_id FROM {sync}.hotel_checks WHERE due_at IS NOT NULL ORDER BY 1`)
}

func (b *books) report(r ledger.Run) report.Run {
	b.t.Helper()
	summary, err := report.Reader{Conn: b.db.Conn}.Run(b.t.Context(), r.ID)
	b.must(err)
	return summary
}
