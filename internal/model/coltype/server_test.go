package coltype

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	words   = `[aé😀 ,{}"\\\n\x00]{1,7}|NULL|calm|a b| wide `
	numbers = ` ?[+-]?([0-9]{1,3}|[0459]{1,21}|[0459]{0,5}\.[0459]{1,9})([eE][+-]?[0-9]{1,2})?`
	dates   = `(0001|1969|1999|2000|2024|9999)(-(02|12)-(01|28|29|31)|0229|1231)`
	clocks  = `(00|09|12|23|24)(:[05][09](:(00|59|60)(\.[0459]{1,8})?)?|0000)(Z| UTC|[+-](00|05|15)(:?30)?)?`
	stamps  = dates + `([T ]` + clocks + `)?`
	uuids   = `[0-9a-fA-F]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`

	jsonString = `"([abé/ \[]|\\[nbt"\\/]|\\u(001f|007f|00e9|2028|d83d\\ude00)){0,3}"|"[ab]{0,2}(\\u0000|\\ud800|\\udc00)?"`
	jsonScalar = `(` + jsonString + `|true|null|-?(0|[1-9][05]{0,22})(\.[05]{1,3})?([eE][+-]?[0-9])?)`
)

var zoned = regexp.MustCompile(`[T ].*[+-]`)

func nested(item string) string {
	member := `(` + jsonString + `) ?: ?` + item
	return `(` + jsonScalar + `|\[ ?(` + item + `( ?, ?` + item + `){0,2})?\]|\{(` + member + `(,` + member + `){0,3})? ?\})`
}

func listOf(item string) string {
	item = `(` + item + `|` + item + `|null)`
	return item + `|\[(` + item + `(, ?` + item + `){0,3})?\]`
}

// supplied holds, for each type, a pattern of what a supplier might send.
var supplied = map[string]string{
	"text": words, "varchar(4)": words, "char(4)": words, "bpchar": words, "mood": words,
	"smallint": numbers, "integer": numbers, "bigint": numbers, "real": numbers, "float8": numbers,
	"numeric": numbers, "numeric(9,6)": numbers, "numeric(3)": numbers, "numeric(4,4)": numbers, "fee": numbers,
	"boolean": `true|false|T|f|0|1|2|Y|n|yes|No|on|OFF`, "uuid": uuids,
	"date": stamps, "timestamp": stamps, "timestamp(0)": stamps, "timestamptz": stamps, "timestamptz(3)": stamps,
	"time": clocks + `|(1|09|12):30 ?[AP]M`, "time(1)": clocks,
	"json": nested(jsonScalar), "jsonb": nested(nested(jsonScalar)), "jsonb[]": nested(nested(jsonScalar)), "json[]": nested(jsonScalar),
	"text[]": listOf(jsonScalar), "varchar(2)[]": listOf(jsonScalar), "codes": listOf(jsonScalar),
	"bigint[]": listOf(`-?[1-9][0-9]{0,18}`), "price[]": listOf(`"[0-9]{1,4}\.[0-9]{3}"`), "boolean[]": listOf(`true|0`),
	"timestamptz(0)[]": listOf(`"` + stamps + `"`), "uuid[]": listOf(`"(` + uuids + `)"`),
	"mood[]": listOf(`"(calm|a b|NULL| wide )"`), `"{live}"."O""d\d{sync}"[]`: listOf(`"calm"`),
}

func TestEncodedValuesAreTheServersOwn(t *testing.T) {
	const samples, enough = 150, 10
	db := open(t)
	for declared, pattern := range supplied {
		typ, texts := db.mustLookup(declared), rapid.StringMatching(pattern)
		var fields [][]byte
		for seed := range samples {
			text := texts.Example(seed)
			field, problem := typ.Encode([]byte(text), new([]byte))
			if field != nil {
				fields = append(fields, field)
			}
			if typ.Kind == Array || field == nil && problem == "" || problem == TooLong {
				continue // an array's own syntax is not JSON, and a cast cuts text
			}
			if typ.Kind == Timestamp && zoned.MatchString(text) {
				continue // the server ignores the offset
			}
			if want, err := db.cast(text, typ); err == nil && !bytes.Equal(field, want) {
				t.Errorf("%s %q: got %q %s, and the server has %q", declared, text, field, problem, want)
			}
		}
		if len(fields) < enough {
			t.Errorf("%s: only %d values were readable", declared, len(fields))
		}
		for i, stored := range db.copyAndRead(typ, fields) {
			if !bytes.Equal(stored, fields[i]) {
				t.Errorf("%s: loaded %q, and read %q", declared, fields[i], stored)
			}
		}
		db.checkFormat(typ, fields...)
	}
}

func (db database) copyAndRead(typ Type, fields [][]byte) [][]byte {
	db.exec(`DROP TABLE IF EXISTS loaded; CREATE TEMP TABLE loaded (n serial, value ` + typ.SQL + `)`)
	data := []byte("PGCOPY\n\xff\r\n\x00" + strings.Repeat("\x00", 8))
	for _, field := range fields {
		data = append(appendSigned(append(data, 0, 1), int64(len(field)), 4), field...)
	}
	if _, err := db.conn.PgConn().CopyFrom(db.Context(), bytes.NewReader(data), `COPY loaded (value) FROM STDIN (FORMAT binary)`); err != nil {
		db.Fatal(typ.SQL, err)
	}
	stored, err := db.fields(`SELECT value FROM loaded ORDER BY n`)
	if err != nil || len(stored) != len(fields) {
		db.Fatal(typ.SQL, len(stored), err)
	}
	return stored
}

func (db database) checkFormat(typ Type, fields ...[]byte) {
	db.exec(`SET DateStyle = 'German, DMY'; SET TimeZone = 'Asia/Kathmandu'`)
	defer db.exec(`SET DateStyle = 'ISO, MDY'; SET TimeZone = 'UTC'`)
	for _, field := range fields {
		if back, err := db.cast(typ.Format(field), typ); err != nil || !bytes.Equal(back, field) {
			db.Errorf("%s: %q is formatted %q, which casts to %q, %v", typ.SQL, field, typ.Format(field), back, err)
		}
	}
}

func TestFormatTakesWhatOnlyTheServerMakes(t *testing.T) {
	db := open(t)
	for declared, texts := range map[string][]string{
		"real":        {"NaN", "Infinity", "-Infinity", "-0"},
		"float8":      {"NaN", "Infinity", "-Infinity", "0." + strings.Repeat("0", 323) + "5"},
		"numeric":     {"NaN", "Infinity", "-Infinity", "0.000"},
		"date":        {"infinity", "-infinity", "0001-02-29 BC", "4714-11-24 BC", "5874897-12-31"},
		"timestamp":   {"infinity", "-infinity", "4714-11-24 00:00:00 BC", "294276-12-31 23:59:59.999999"},
		"timestamptz": {"infinity", "0044-03-15 12:00:00.5+00 BC"},
		"jsonb":       {"null"},
		"text":        {""},
		"char(2)":     {""},
		"int[]":       {"{{1,2},{NULL,4}}", "[0:1][-3:-3]={{1},{2}}"},
		"text[]":      {`{"",NULL,"null"}`},
	} {
		typ := db.mustLookup(declared)
		for _, text := range texts {
			field, err := db.cast(text, typ)
			if err != nil {
				t.Fatal(err)
			}
			if got := typ.Format(field); got != text {
				t.Errorf("%s: got %q, want %q", declared, got, text)
			}
			db.checkFormat(typ, field)
		}
	}
}
