package store_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hotelsync/hotel"
	"hotelsync/internal/dbschema"
	"hotelsync/internal/model"
	"hotelsync/internal/pg"
	"hotelsync/store"
)

// modelSite is a database and a model that is bound to it.
type modelSite struct {
	t       *testing.T
	db      pg.DB
	model   *model.Model
	options store.Options
}

func newModelSite(t *testing.T, mode store.Mode, ddl string, spec model.Spec) *modelSite {
	t.Helper()
	pool, err := pg.Connect(t.Context(), migrated.URL(t), "store test", 4)
	s := &modelSite{t: t, db: pg.NewDB(pool, "public"), options: store.Options{Mode: mode}}
	s.check(err)
	t.Cleanup(pool.Close)
	s.exec(ddl)
	s.grow(spec)
	return s
}

func (s *modelSite) grow(spec model.Spec) {
	s.t.Helper()
	s.check(dbschema.Grow(s.t.Context(), s.db, spec))
	var err error
	s.model, err = dbschema.Bind(s.t.Context(), s.db.Conn, spec)
	s.check(err)
	s.options.Model = s.model
}

func (s *modelSite) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *modelSite) exec(sql string) {
	s.t.Helper()
	_, err := s.db.Pool.Exec(s.t.Context(), sql)
	s.check(err)
}

// shows checks a query's rows, each as PostgreSQL writes a record.
func (s *modelSite) shows(query string, want ...string) {
	s.t.Helper()
	got, err := pg.Values[string](s.db.Query(s.t.Context(), `SELECT r::text FROM (`+query+`) AS r`))
	s.check(err)
	if len(got)+len(want) > 0 {
		equal(s.t, query, got, want)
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
func (s *modelSite) builder(id string, rows ...string) *hotel.Builder {
	var b hotel.Builder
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

func (s *modelSite) finish(b *hotel.Builder, unknown ...string) *hotel.Record {
	s.t.Helper()
	var set model.Set
	for _, name := range unknown {
		set |= s.model.Table(name).Set()
	}
	record, err := b.Record(set)
	s.check(err)
	return record
}

func (s *modelSite) record(id string, rows ...string) *hotel.Record {
	s.t.Helper()
	return s.finish(s.builder(id, rows...))
}

// sync takes records to the live tables. It returns, for each that differed, its id, tables and failures.
func (s *modelSite) sync(records ...*hotel.Record) []string {
	s.t.Helper()
	return s.run(store.NewBatch(records))
}

func (s *modelSite) remove(ids ...string) []string {
	s.t.Helper()
	return s.run(store.NewRemoval(s.model, ids))
}

func (s *modelSite) run(batches ...*store.Batch) (results []string) {
	s.t.Helper()
	s.options.RunID++
	ctx, swaps, tables := s.t.Context(), s.options.Mode == store.Swap, store.New(s.db.Pool, s.db.Schema, s.options)
	if swaps {
		s.check(tables.CreateShadow(ctx))
	}
	for _, batch := range batches {
		s.check(tables.Compare(ctx, batch))
		s.check(tables.Write(ctx, batch))
	}
	if swaps {
		s.check(tables.Switch(ctx, store.Switching{
			Patience: time.Minute, Done: func(pg.Tx, []string) error { return nil },
			Refused: func(items []*store.Item) error { return fmt.Errorf("the switch refused %+v", items[0].Failures) },
		}))
	}
	for _, item := range batches[0].Items {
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

func inModes(t *testing.T, test func(*testing.T, store.Mode), modes ...store.Mode) {
	t.Parallel()
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			test(t, mode)
		})
	}
}
