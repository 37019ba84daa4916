package coltype

import (
	"strings"
	"testing"
)

func TestEncodeReadsSuppliersValues(t *testing.T) {
	const null = "<null>"
	deep := strings.Repeat("[", maxNesting) + strings.Repeat("]", maxNesting)
	for _, c := range [][3]string{
		{"text", "a\x00\xff", "a\uFFFD"}, {"text", "", null}, {"int", " ", null},
		{"varchar(2)", "ééé", "too long"}, {"varchar(2)", "éé  ", "éé"}, {"char(2)", "a b", "too long"},
		{"int", "4.0", "4"}, {"int", "1e3", "1000"}, {"int", "4.5", "unreadable"}, {"int", "0x10", "unreadable"}, {"int", "-", "unreadable"},
		{"smallint", "32768", "out of range"}, {"smallint", "-32768", "-32768"},
		{"bigint", "9007199254740993.0", "9007199254740993"}, {"bigint", "9223372036854775808", "out of range"},
		{"bigint", "-9223372036854775808", "-9223372036854775808"},
		{"real", "1e39", "out of range"}, {"float8", "NaN", "unreadable"}, {"numeric", "NaN", "unreadable"},
		{"numeric(3,1)", "99.95", "out of range"}, {"numeric(3,1)", "-0.04", "0.0"}, {"numeric(2,-2)", "1250", "1300"},
		{"numeric", "1e131072", "out of range"}, {"numeric", "1e-16384", "out of range"},
		{"date", "2023-02-29", "unreadable"}, {"date", "0000-01-01", "unreadable"}, {"date", "01/02/2024", "ambiguous date"}, {"date", "today", "unreadable"},
		{"date", "2024-03-01T23:30:00-05:00", "2024-03-01"}, {"time", "3:00 pm", "15:00:00"}, {"time", "24:01", "unreadable"},
		{"timestamp", "2024-03-01T19:00+09:00", "2024-03-01 10:00:00"}, {"time", "19:00+09:00", "19:00:00"},
		{"bool", "Y", "true"}, {"bool", "n", "false"}, {"bool", "Yes", "true"}, {"bool", " NO ", "false"}, {"bool", "nope", "unreadable"},
		{"timestamp", "1709287200", "2024-03-01 10:00:00"}, {"timestamp", "1709287200.5", "2024-03-01 10:00:00.5"},
		{"timestamptz", "1709287200123", "2024-03-01 10:00:00.123+00"}, {"date", "1709287200", "2024-03-01"},
		{"date", "0", "unreadable"}, {"date", "2024", "unreadable"}, {"timestamp", "2024030110", "ambiguous date"},
		{"timestamp", "20240301100005", "2024-03-01 10:00:05"}, {"timestamp", "202403011000", "2024-03-01 10:00:00"},
		{"date", "2024/3/1", "2024-03-01"}, {"date", "2024年3月1日", "2024-03-01"}, {"date", "1 March 2024", "2024-03-01"},
		{"date", "01-MAR-2024", "2024-03-01"}, {"date", "Sept. 2nd, 2024", "2024-09-02"}, {"date", "1 Marsh 2024", "unreadable"},
		{"date", "25.03.2024", "2024-03-25"}, {"date", "3/25/2024", "2024-03-25"}, {"date", "03/03/2024", "2024-03-03"},
		{"date", "13/13/2024", "unreadable"}, {"date", "31/04/2024", "unreadable"}, {"date", "25/03/24", "unreadable"},
		{"timestamptz", "Fri, 01 Mar 2024 10:00:00 GMT", "2024-03-01 10:00:00+00"}, {"timestamp", "1 Mar 2024 10:00 CST", "unreadable"},
		{"time", "3 p.m.", "15:00:00"}, {"time", "12AM", "00:00:00"}, {"time", "15", "unreadable"},
		{"time", "2024-03-01T15:00", "15:00:00"}, {"time", "2024-03-01", "unreadable"},
		{"timestamptz", "2024-03-01T10:00+02:00", "2024-03-01 08:00:00+00"}, {"timestamptz", "2024-03-01 10:00", "2024-03-01 10:00:00+00"},
		{"uuid", "abcd", "unreadable"},
		{"jsonb", `{"bb":1e2,"c":1,"c\u0000":"\ud800\u0041"}`, "{\"c\": \"\uFFFDA\", \"bb\": 100}"},
		{"jsonb", "null", null}, {"jsonb", "{", "unreadable"}, {"jsonb", "1e1000", "out of range"},
		{"jsonb", deep, deep}, {"json", "[" + deep + "]", "out of range"},
		{"int[]", `[1, "2", null, ""]`, "{1,2,NULL,NULL}"}, {"int[]", "7", "{7}"}, {"int[]", "[]", "{}"}, {"text[]", `""`, null},
		{"int[]", `[1, "x"]`, "unreadable"}, {"text[]", `[["a"]]`, "unreadable"}, {"varchar(1)[]", `["ab"]`, "too long"},
	} {
		typ, err := Parse(c[0])
		if err != nil {
			t.Fatal(err)
		}
		scratch := []byte("earlier")
		field, problem := typ.Encode([]byte(c[1]), &scratch)
		got := string(problem)
		if field != nil {
			got += typ.Format(field)
		} else if problem == "" {
			got = null
		}
		if got != c[2] || !strings.HasPrefix(string(scratch), "earlier") {
			t.Errorf("%s %q: got %q, want %q; scratch is %q", c[0], c[1], got, c[2], scratch)
		}
	}
}

func TestBasicTypesAllocateNothing(t *testing.T) {
	scratch, value := make([]byte, 0, 64), []byte("1")
	for _, declared := range []string{"text", "varchar(3)", "char(3)", "int", "bigint", "real", "float8", "bool", "numeric(9,6)"} {
		typ, _ := Parse(declared)
		if n := testing.AllocsPerRun(10, func() { scratch = scratch[:0]; typ.Encode(value, &scratch) }); n > 0 {
			t.Errorf("%s: %v allocations", declared, n)
		}
	}
}
