package history_test

import (
	"errors"
	"os"
	"reflect"
	"testing"

	"hotelsync/internal/history"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestPreviewGoesByWhatWasRecorded(t *testing.T) {
	ctx, m := t.Context(), model.Standard()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	pool, err := pg.Connect(ctx, pgtest.URL(t), "history test", 2)
	check(err)
	t.Cleanup(pool.Close)
	check(store.Migrate(ctx, pool, "public"))
	db := pg.NewDB(pool, "public")

	rows := model.Rows(nil).Append([]byte("any"))
	added := func(id string) history.Write {
		return history.Write{HotelID: id, Added: true, Change: model.Change{New: rows}}
	}
	changed := func(id string) history.Write {
		return history.Write{HotelID: id, Change: model.Change{Old: rows, New: rows}}
	}
	record := func(keepsRows bool, writes ...history.Write) (runID int64) {
		check(db.QueryRow(ctx, `
			INSERT INTO {sync}.runs (kind, scope, sample, repair, from_listing, profile, host, write_mode, limits, rate, allow_removals, status)
			VALUES ('sync', '', 0, false, false, '', '', 'table', '{}', 0, false, 'succeeded') RETURNING id`).Scan(&runID))
		check(db.Tx(ctx, func(tx pg.Tx) error {
			return history.NewLog(runID, m, keepsRows).Record(ctx, tx, m.Main, writes, history.RowCounts{})
		}))
		return runID
	}
	preview := func(runID int64, ids ...string) (history.Preview, error) {
		from, err := history.FirstChange(ctx, db.Conn, runID)
		check(err)
		undo, err := history.NewUndo(ctx, db.Conn, from, ids)
		check(err)
		return undo.Preview(ctx, db.Conn)
	}
	want := func(name string, runID int64, ids []string, want history.Preview) {
		t.Helper()
		if got, err := preview(runID, ids...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v and %v, want %+v", name, got, err, want)
		}
	}

	relisted := changed("relisted")
	relisted.Added = true
	first := record(true, changed("old"), added("new"), relisted)
	second := record(true, changed("new"))
	want("both runs", first, nil, history.Preview{Hotels: 3, Restores: 2, Removes: 1, Runs: []int64{first, second}})
	want("the later run", second, nil, history.Preview{Hotels: 1, Restores: 1, Runs: []int64{second}})

	unkept := record(false, added("newer"), relisted)
	want("a hotel that needs no rows", unkept, []string{"newer"}, history.Preview{Hotels: 1, Removes: 1, Runs: []int64{unkept}})
	_, err = preview(unkept)
	if _, refused := errors.AsType[*history.UntrustedError](err); !refused {
		t.Errorf("an added hotel whose old rows were not kept gave %v, want a refusal", err)
	}
}
