package upstream

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

func TestExtendingAloneIsTheBuiltInProfile(t *testing.T) {
	t.Parallel()
	for _, name := range BuiltIn() {
		wantEqual(t, name, must(loadText(t, "extends: "+name)).Fingerprint(), must(LoadProfile(name)).Fingerprint())
	}
}

func TestExtendingMeansTheSameAsAnEditedCopy(t *testing.T) {
	t.Parallel()
	const further = `{name: more, path: "/more/{id}", id: id, tables: {hotel_images: {each: more, url: url}}}`
	const model = "model: {tables: {hotels: {columns: {opened: date}, write: merge}}}\n"
	for _, test := range []struct{ base, own, old, edited string }{
		{"reference", "listing: {page_size: 50}", "page_size: 1000", "page_size: 50"},
		{"reference", "listing: {query: {changed_since: null}}", "    changed_since: \"{since}\"\n", ""},
		{"reference", "calls: [{name: content, path: '/c/{id}'}]", "/v1/hotels/{id}/content", "/c/{id}"},
		{"reference", "calls: {name: content, path: '/c/{id}'}", "/v1/hotels/{id}/content", "/c/{id}"},
		{"reference", "calls: [" + further + "]", "# Optional", "  - " + further + "\n# Optional"},
		{"hotelbeds", model, "columns: {giata_id: bigint}", "columns: {giata_id: bigint, opened: date}\n      write: merge"},
		// The calls share this table with bulk through an alias, and must keep theirs.
		{"reference", "bulk: {tables: {hotel_amenities: {name: label}}}", "*hotel_amenities", "{each: amenities, code: code, name: label}"},
	} {
		copied := strings.Replace(string(must(Source(test.base))), test.old, test.edited, 1)
		extended := must(loadText(t, "extends: "+test.base+"\n"+test.own))
		wantEqual(t, test.own, extended.Fingerprint(), must(loadText(t, copied)).Fingerprint())
		if extended.Fingerprint() == must(LoadProfile(test.base)).Fingerprint() {
			t.Errorf("%s changed nothing", test.own)
		}
	}
}

func TestExtendedProfileMapsInheritedAndOwnColumns(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, "extends: reference\ncalls: [{name: hotel, tables: {hotels: {chain: brand, phone: null}}}]"))
	h := mapOne(profile, "h1", `{"id":"h1","name":"Inn","chain":"Theirs","brand":"Ours","phone":"1"}`, `{"id":"h1"}`)
	wantRows(t, h, nine.Hotels, "Inn|-|Ours|-|-|-")
}

func TestFaultsOfAnExtendingProfileAreAtItsOwnLines(t *testing.T) {
	t.Parallel()
	const head = "# mine\nextends: reference\n"
	for source, want := range map[string]string{
		"\nextends: hotelbed":               `line 2: extends: no built-in supplier is called "hotelbed"; did you mean "hotelbeds"?`,
		"extends: [reference]":              "line 1: extends: expected text",
		"extends:":                          "line 1: extends: is required",
		"extend: reference":                 `did you mean "extends"?`,
		head + "rate: 1\nrate: 2":           `line 4: mapping key "rate" already defined`,
		head + "listing: &a {query: *a}":    "aliases",
		head + "listing:\n  page_size: all": "line 4: page_size: expected a whole number",
		head + "listing:\n  ids: null":      "line 3: ids: is required",
		head + "calls:\n- name: hotle":      "line 4: path: is required",
		head + "model: {standard: false, tables: {inns: {columns: {title: text}}}}": "line 2: hotels (inherited): unknown table",
		head + "calls:\n- name: hotel\n  tables:\n    hotels:\n      nme: title":    "line 7: nme: unknown column",
	} {
		_, err := loadText(t, source)
		wantError(t, err, want)
	}
}

func TestExtendingExampleInTheDocsLoads(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile("(?s)```yaml\\s+(extends:.*?)```").FindSubmatch(must(os.ReadFile("../docs/profiles.md")))[1]
	wantEqual(t, "name", must(loadText(t, string(example))).Name(), "reference")
}

func TestAProfileKnowsWhichColumnsCameBuiltIn(t *testing.T) {
	t.Parallel()
	builtIn := must(LoadProfile("hotelbeds"))
	want := fmt.Sprint(builtIn.Model().Spec.Tables)
	extended := must(loadText(t, "extends: hotelbeds\nrate: 1\n"))
	for _, p := range []*Profile{builtIn, extended, must(extended.BoundTo(extended.Model()))} {
		wantEqual(t, "built-in tables", fmt.Sprint(p.BuiltInModel.Tables), want)
	}
	wantEqual(t, "of a copy", len(must(loadText(t, string(must(Source("hotelbeds"))))).BuiltInModel.Tables), 0)
}
