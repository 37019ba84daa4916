package jsonpath

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-faster/jx"
)

// keeping returns a schema that keeps the whole of what the paths find.
func keeping(t *testing.T, paths ...string) *Schema {
	t.Helper()
	schema := NewSchema()
	for _, text := range paths {
		path, err := schema.Root().Path(text)
		if err != nil {
			t.Fatal(err)
		}
		path.KeepWhole()
	}
	schema.Seal()
	return schema
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func randomString(r *rand.Rand) string {
	text := `"`
	for range r.IntN(6) {
		text += pick(r, "a", "b", " ", "!#[]\x7f", "plain words", "é", "ホテル", "😀", `\"`, `\\`, `\/`, `\b\f\n\r\t`,
			`\u0061`, `\u00E9`, `\u0000`, `\ufffd`, `\ud83d`, `\uDE00`, `\ud83d\ude00`)
	}
	return text + `"`
}

func randomJSON(r *rand.Rand, depth int) string {
	space := func() string { return pick(r, "", "", "", " ", "\r\n\t", "\n          ") }
	var items []string
	switch kind := r.IntN(4); {
	case kind == 0:
		return randomString(r)
	case kind == 1 || depth == 0:
		return pick(r, "true", "false", "null", "0", "-0", "7", "-120", "0.5", "10.25e3", "1E-2", "0e+10")
	case kind == 2:
		for range r.IntN(4) {
			items = append(items, space()+randomJSON(r, depth-1)+space())
		}
		return "[" + space() + strings.Join(items, ",") + "]"
	}
	for range r.IntN(4) {
		items = append(items, space()+pick(r, `"a"`, `"b"`, randomString(r))+space()+":"+space()+randomJSON(r, depth-1)+space())
	}
	return "{" + space() + strings.Join(items, ",") + "}"
}

// damaged cuts the text short, or adds, drops or changes one byte.
func damaged(r *rand.Rand, text []byte) []byte {
	const signs = `{}[]",:\u0-+.eE `
	at, c := r.IntN(len(text)), signs[r.IntN(len(signs))]
	if r.IntN(2) == 0 {
		c = byte(r.IntN(256))
	}
	switch r.IntN(4) {
	case 0:
		return text[:at]
	case 1:
		return slices.Insert(text, at+r.IntN(2), c)
	case 2:
		return slices.Delete(text, at, at+1)
	}
	text[at] = c
	return text
}

func decoded(t *testing.T, text []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return value
}

func TestScanAgreesWithEncodingJSON(t *testing.T) {
	t.Parallel()
	r, all := rand.New(rand.NewPCG(1, 2)), keeping(t, "$")
	schemas := []*Schema{all, keeping(t), keeping(t, "a.b", "b[*].a", "[*].a")}
	for i := range 20_000 {
		text := []byte(randomJSON(r, 3))
		if i%4 > 0 {
			text = damaged(r, text)
		}
		valid := json.Valid(text)
		for _, schema := range schemas {
			d, err := schema.Scan(text, 1000)
			if valid && err != nil || !valid && !errors.Is(err, ErrInvalid) {
				t.Fatalf("%q: got %v, but valid is %t", text, err, valid)
			}
			if valid && schema == all && utf8.Valid(text) {
				var kept jx.Encoder
				if d.Encode(&kept, Root); !reflect.DeepEqual(decoded(t, kept.Bytes()), decoded(t, text)) {
					t.Fatalf("%q was kept as %q", text, kept.Bytes())
				}
			}
			d.Release()
		}
	}
}

func TestEveryByteAtEveryPlaceInAString(t *testing.T) {
	t.Parallel()
	for c := range 256 {
		for at := 1; at < 41; at++ {
			text := []byte(`"` + strings.Repeat("n", 40) + `"`)
			text[at] = byte(c)
			if end, _ := skipString(text, 0); (end == len(text)) != json.Valid(text) {
				t.Errorf("%q ends at %d", text, end)
			}
		}
	}
}

func TestScanLimits(t *testing.T) {
	t.Parallel()
	nested := func(opening, innermost, closing string, depth int) string {
		return strings.Repeat(opening, depth-1) + innermost + strings.Repeat(closing, depth-1)
	}
	for _, schema := range []*Schema{keeping(t), keeping(t, "$"), keeping(t, "a.b", "[*].b")} {
		for depth, want := range map[int]error{10_000: nil, 10_001: ErrInvalid} {
			for _, innermost := range []string{"[]", "[1]", "{}", `{"a":1}`} {
				for _, text := range []string{nested("[", innermost, "]", depth), nested(`{"a":`, innermost, "}", depth)} {
					if _, err := schema.Scan([]byte(text), 20_000); !errors.Is(err, want) {
						t.Errorf("%s in %.5s, %d deep: got %v, want %v", innermost, text, depth, err, want)
					}
				}
			}
		}
	}
	// Values side by side count towards the number, and not towards the depth.
	wide := []byte("\uFEFF[" + strings.Repeat("{},[],[1],{\"a\":1},", 10_001) + "0]")
	for maxValues, want := range map[int]error{60_008: nil, 60_007: ErrTooMany} {
		if _, err := keeping(t, "$").Scan(wide, maxValues); !errors.Is(err, want) {
			t.Errorf("at most %d values: got %v, want %v", maxValues, err, want)
		}
	}
}
