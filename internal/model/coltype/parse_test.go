package coltype

import (
	"reflect"
	"strings"
	"testing"
)

func TestParseAgreesWithTheCatalog(t *testing.T) {
	db := open(t)
	for declared := range strings.SplitSeq(`TEXT;varchar;Character  Varying (5);char;character(3);bpchar;int2;int;int8;`+
		`decimal;dec(5);numeric( 9, 6 );float;float(24);float(25);float4;double precision;bool;date;time;time(0);`+
		`timestamp;timestamp(3) with time zone;timestamptz(6);time(2) without time zone;uuid;json;jsonb;`+
		`text[];varchar(3) [4];int ARRAY;timestamptz(1)[]`, ";") {
		db.exec(`DROP TABLE IF EXISTS t; CREATE TEMP TABLE t (c ` + declared + `)`)
		var (
			oid    uint32
			typmod int32
			want   string
		)
		if err := db.conn.QueryRow(t.Context(), `SELECT atttypid, atttypmod, format_type(atttypid, atttypmod)
			FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum = 1`).Scan(&oid, &typmod, &want); err != nil {
			t.Fatal(err)
		}
		parsed, err := Parse(declared)
		if err != nil || parsed.SQL != want {
			t.Errorf("%s: got %q, %v, want %q", declared, parsed.SQL, err, want)
		}
		if resolved, err := Resolve(t.Context(), db.named(), oid, typmod); err != nil || !reflect.DeepEqual(resolved, parsed) {
			t.Errorf("%s: resolved %+v, %v, but parsed %+v", declared, resolved, err, parsed)
		}
	}
}

func TestLookupNamesTypesOnAnySearchPath(t *testing.T) {
	db := open(t)
	for declared, want := range map[string]string{
		"Mood":                    "public.mood",
		"public.fee[]":            "public.fee[]",
		"pg_catalog.int4":         "integer",
		`"{live}"."O""d\d{sync}"`: `U&"\007Blive}".U&"O""d\\d\007Bsync}"`,
	} {
		if got := db.mustLookup(declared); got.SQL != want || got.Unresolved || db.mustLookup(want).SQL != want {
			t.Errorf("%s: got %+v, want %s", declared, got, want)
		}
	}
}

func TestParseRefusesByName(t *testing.T) {
	for _, declared := range []string{"", "interval", "bytea", "point", "money", "inet", "serial", "time with time zone",
		"int[][]", "vector(3)", "a.b.c", "text; select 1", `a"b`, `"a"."`, "text collate x"} {
		if _, err := Parse(declared); err == nil || !strings.Contains(err.Error(), strings.ReplaceAll(declared, `"`, `\"`)) {
			t.Errorf("%q: got %v", declared, err)
		}
	}
	for _, declared := range []string{"varchar(0)", "char(1,2)", "text(5)", "int(11)", "numeric(1001)", "time(7)", "float(54)"} {
		if _, err := Parse(declared); err == nil || !strings.Contains(err.Error(), " takes ") {
			t.Errorf("%q: got %v", declared, err)
		}
	}
}

func TestLookupRefusesByName(t *testing.T) {
	db := open(t)
	for declared, want := range map[string]string{
		"wait": `domain wait: type "interval" is not supported`, "pair[]": `"pair" is not supported`,
		"pg_catalog.point": `"point" is not supported`, "codes[]": "array of arrays", "no.such": `"no"."such" does not exist`,
	} {
		if _, err := db.lookup(declared); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", declared, err, want)
		}
	}
}
