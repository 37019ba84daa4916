package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/store"
)

// samples are values that each type stores in another form or order than it is given them.
var samples = map[string][]string{
	"text":                      {"a", "B", "é", "a b", "ab", "_", "10", "9", `\N`, "'"},
	"varchar(3)":                {"a", "B", "abc  ", "abcd"},
	"character(4)":              {"a", "a ", "Bc", "é"},
	"smallint":                  {"-1", "1", "256", "1e2"},
	"bigint":                    {"-9007199254740993", "0", "4.0"},
	"numeric(5,2)":              {"1.005", "-0.001", "10", "9.999", "1e2"},
	"numeric":                   {"1.50", "-2", "1e-3", "12345678901234567890"},
	"real":                      {"0.1", "-3", "1e30"},
	"double precision":          {"0.1", "-3", "1e-300"},
	"boolean":                   {"true", "0"},
	"date":                      {"1999-12-31", "2026-01-02", "never"},
	"time(0) without time zone": {"14:00", "23:59:58.7"},
	"timestamp(1)":              {"1999-12-31T10:00:00.25", "2026-01-02T03:04:05Z"},
	"timestamptz":               {"1999-12-31T10:00:00.1234567+05:45", "2026-01-02T03:04:05"},
	"uuid":                      {"A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11", "00000000000000000000000000000001"},
	"json":                      {`{"b": 1,  "a":2}`, `"x"`},
	"jsonb":                     {`{"bb":1e2,"a":[1.0,{"z":null}],"a":"é\n"}`, `[]`, `"x"`},
	"text[]":                    {`["a,b", "\"", null, "NULL"]`, `[]`, `"one"`},
	"numeric(3,1)[]":            {`[1.25, "2"]`, `[]`},
	"mood":                      {"sad", "glad", "mad"},
	"mood[]":                    {`["glad", "sad"]`, `["mad"]`},
	"price":                     {"1.005", "7"},
}

func TestASecondNightWithTheSameRepliesWritesNothing(t *testing.T) {
	t.Parallel()
	ddl := `CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN price AS numeric(6,2); CREATE SCHEMA own;
		DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET DateStyle = German', current_database()); END $$;`
	spec := model.Spec{WithoutStandard: true, Tables: []model.TableSpec{{Name: "main", Columns: columns("name text")}}}
	types := map[string]string{}
	for declared := range samples {
		key, collation := declared, ""
		switch declared {
		case "json":
			key = "integer"
		case "text", "varchar(3)":
			collation = ` COLLATE "en-x-icu"`
		}
		// One table is loaded by COPY, and the other merged through text.
		for _, merge := range []bool{false, true} {
			name := fmt.Sprint("own.t", len(types))
			types[name] = declared
			ddl += fmt.Sprintf(`CREATE TABLE %s (hotel_id text COLLATE "en-x-icu", k %s%s, v %s, PRIMARY KEY (hotel_id, k));`, name, key, collation, declared)
			spec.Tables = append(spec.Tables, model.TableSpec{Name: name, Merge: merge, Key: []string{"k"}, Columns: columns("k " + key + "; v " + declared)})
		}
	}
	s := newModelSite(t, store.Atomic, ddl, spec)
	s.db.Pool.Reset()
	for seed := range uint64(4) {
		var records []*hotel.Record
		for _, id := range []string{"a", "B", "c"} {
			var rows []string
			for name, declared := range types {
				values := samples[declared]
				random := rand.New(rand.NewPCG(seed, uint64(id[0])+uint64(len(declared))))
				for range random.IntN(6) {
					key := values[random.IntN(len(values))]
					if declared == "json" {
						key = fmt.Sprint(random.IntN(5) - 2)
					}
					rows = append(rows, name+"|"+key+"|"+values[random.IntN(len(values))])
				}
			}
			records = append(records, s.record(id, rows...))
		}
		if changed := s.sync(records...); len(changed) != len(records) {
			t.Fatalf("seed %d: the first night changed only %v", seed, changed)
		}
		equal(t, fmt.Sprint("seed ", seed, ": the second night"), s.sync(records...), nil)
	}
}
