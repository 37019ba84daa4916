package tables_test

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/fit"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/internal/pgtest"
	"hotelsync/internal/tables"
	"hotelsync/store"
)

// Package store's tests hold the rules that the nine tables can show. These hold what takes another model.

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// site is a database and a model that is bound to it.
type site struct {
	t       *testing.T
	db      pg.DB
	model   *model.Model
	options tables.Options
}

func newSite(t *testing.T, mode tables.Mode, ddl string, spec model.Spec) *site {
	t.Helper()
	pool, err := pg.Connect(t.Context(), pgtest.URL(t), "tables test", 4)
	s := &site{t: t, db: pg.NewDB(pool, "public"), options: tables.Options{Mode: mode}}
	s.check(err)
	t.Cleanup(pool.Close)
	migrate := store.Migrate
	if spec.WithoutStandard {
		migrate = store.MigrateBookkeeping
	}
	s.check(migrate(t.Context(), pool, "public"))
	s.exec(ddl)
	s.grow(spec)
	return s
}

func (s *site) grow(spec model.Spec) {
	s.t.Helper()
	s.check(fit.Grow(s.t.Context(), s.db, spec))
	var err error
	s.model, err = fit.Bind(s.t.Context(), s.db.Conn, spec)
	s.check(err)
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) exec(sql string) {
	s.t.Helper()
	_, err := s.db.Pool.Exec(s.t.Context(), sql)
	s.check(err)
}

// shows checks a query's rows, each as PostgreSQL writes a record.
func (s *site) shows(query string, want ...string) {
	s.t.Helper()
	got, err := pg.Values[string](s.db.Query(s.t.Context(), `SELECT r::text FROM (`+query+`) AS r`))
	s.check(err)
	if len(got)+len(want) > 0 {
		equal(s.t, query, got, want)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// columns reads a list such as "name text not null; phone text".
func columns(list string) (all []model.ColumnSpec) {
	for column := range strings.SplitSeq(list, "; ") {
		name, declared, _ := strings.Cut(column, " ")
		all = append(all, model.ColumnSpec{Name: name, Type: declared})
	}
	return all
}

// builder takes rows written as "table|value|value". Values that are left out are absent.
func (s *site) builder(id string, rows ...string) *model.Builder {
	var b model.Builder
	b.Reset(s.model, id)
	for _, row := range rows {
		parts := strings.Split(row, "|")
		table := s.model.Table(parts[0])
		values := make([][]byte, len(table.Inputs))
		for i, value := range parts[1:] {
			values[i] = []byte(value)
		}
		b.Add(table, values)
	}
	return &b
}

func (s *site) finish(b *model.Builder, unknown ...string) *model.Record {
	s.t.Helper()
	var set model.Set
	for _, name := range unknown {
		set |= s.model.Table(name).Set()
	}
	record, err := b.Record(set)
	s.check(err)
	return record
}

func (s *site) record(id string, rows ...string) *model.Record {
	s.t.Helper()
	return s.finish(s.builder(id, rows...))
}

// sync takes records to the live tables. It returns, for each that differed, its id, tables and failures.
func (s *site) sync(records ...*model.Record) []string {
	s.t.Helper()
	return s.run(tables.NewBatch(records))
}

func (s *site) remove(ids ...string) []string {
	s.t.Helper()
	return s.run(tables.NewRemoval(s.model, ids))
}

func (s *site) run(batch *tables.Batch) (results []string) {
	s.t.Helper()
	s.options.RunID++
	ctx, swaps, store := s.t.Context(), s.options.Mode == tables.Swap, tables.New(s.db, s.model, s.options)
	if swaps {
		s.check(store.CreateShadow(ctx))
	}
	s.check(store.Compare(ctx, batch))
	s.check(store.Write(ctx, batch))
	if swaps {
		noFailures := func(late *tables.Batch) error {
			for _, item := range late.Items {
				equal(s.t, "late failures", item.Failures, nil)
			}
			return nil
		}
		s.check(store.Switch(ctx, time.Minute, noFailures))
		s.check(store.WriteLate(ctx, noFailures))
	}
	for _, item := range batch.Items {
		result := append([]string{item.Record.ID}, s.model.Names(item.Differs)...)
		for _, f := range item.Failures {
			result = append(result, "FAILED "+f.Cause)
		}
		if len(result) > 1 {
			results = append(results, strings.Join(result, " "))
		}
	}
	return results
}

func inModes(t *testing.T, test func(*testing.T, tables.Mode), modes ...tables.Mode) {
	t.Parallel()
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			test(t, mode)
		})
	}
}
