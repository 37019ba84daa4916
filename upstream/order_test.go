package upstream

import (
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

func imagesProfile(source string) string {
	return plainListing + `
languages: {en: en, de: de}
calls: [{name: hotel, path: "/h/{id}", query: {lang: "{language}"}, tables: {hotels: {name: {value: Inn}}, hotel_images: ` + source + `}}]`
}

func TestSortAndOnlyFirst(t *testing.T) {
	t.Parallel()
	const reply = `{"main":"m","list":[{"u":"a","n":10,"g":1},{"u":"b","g":1,"top":true},{"u":"c","n":"9","g":2,"top":true},
		{"u":"d","n":"NaN","g":1},{"n":-5,"top":true},{"u":"e","n":9.0,"g":1,"top":1}],
		"big":[{"u":"y","n":9007199254740993},{"u":"x","n":9007199254740992}]}`
	const top = "is_cover: {path: top, only_first: true}"
	for source, want := range map[string]string{
		`{each: list, url: u, sort: n}`:                                             "c e a d b",
		`{each: list, url: u, sort: [g, n]}`:                                        "e a d b c",
		`{each: list, url: u, sort: {path: g, multiply: -1}}`:                       "c a b d e",
		`{each: list, url: u, sort: [[n, g]], where: "u != 'd'"}`:                   "b c e a",
		`{each: big, url: u, sort: n}`:                                              "x y",
		`[{url: main}, {each: big, url: u, sort: u}]`:                               "m x y",
		`{each: list, url: u, ` + top + `}`:                                         "a b* c d e",
		`{each: list, url: u, sort: n, ` + top + `}`:                                "c* e a d b",
		`{each: list, url: u, is_cover: {path: top, only_first: false}}`:            "a b* c* d e*",
		`[{url: main, is_cover: {value: true}}, {each: list, url: u, ` + top + `}]`: "m* a b c d e",
		`[{each: list, url: u, ` + top + `}, {url: main, is_cover: {value: true}}]`: "a b* c d e m",
	} {
		profile := must(loadText(t, imagesProfile(source)))
		for range 2 { // nothing is left over from the hotel before
			var got []string
			for _, row := range rows(t, mapOne(profile, "h1", reply), nine.Images) {
				got = append(got, strings.NewReplacer("|-|true", "*", "|-|false", "").Replace(row[2:]))
			}
			wantEqual(t, source, strings.Join(got, " "), want)
		}
	}
	for source, want := range map[string]string{
		`{url: u, sort: n}`:                  "sort: needs each",
		`{url: {path: u, only_first: true}}`: "only_first: goes only with a boolean column",
	} {
		_, err := loadText(t, imagesProfile(source))
		wantError(t, err, want)
	}
}

func TestSortAndOnlyFirstInOtherKindsOfTable(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, plainListing+`
model: {tables: {beds: {key: [code], columns: {code: text, sort: text, main: boolean}}}}
calls:
  - name: hotel
    path: /h/{id}
    tables:
      hotels: {each: list, sort: n, name: name, phone: code}
      beds: {each: list, sort: n, code: code, column.sort: n, main: {path: top, only_first: true}}`))
	h := mapOne(profile, "h1", `{"list":[{"n":4,"code":"c","top":true,"name":"Last"},{"n":1,"code":"a"},
		{"n":2,"code":"a","top":true,"name":"Inn"},{"n":3,"code":"b","top":true}]}`)
	wantRows(t, h, nine.Hotels, "Inn|-|-|-|a|-")
	var got []string
	for fields := range h.Record.Rows[profile.Model().Table("beds").Index].Each() {
		got = append(got, string(fields[1])+string(fields[2])+string(fields[3]))
	}
	wantList(t, "beds", got, "a1", "b3\x01", "c4\x00")
}

func TestSortedRowsKeepTheirTranslations(t *testing.T) {
	t.Parallel()
	const door, yard = `{"u":"1","c":"Door"}`, `{"u":"2","c":"Yard"}`
	const tuer, hof = `{"u":"1","c":"Tür"}`, `{"u":"2","c":"Hof"}`
	// Sorted by URL, the languages may come shuffled. Sorted by caption, each has an order of its own.
	for by, german := range map[string]string{"u": tuer + "," + hof, "c": hof + "," + tuer} {
		profile := must(must(loadText(t, imagesProfile(`{each: list, url: u, caption: c, sort: `+by+`}`))).InLanguages([]string{"en", "de"}))
		h := fetchOne(t, connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			visit{ResponseWriter: w}.send(200, `{"list":[`+map[string]string{"en": yard + "," + door, "de": german}[r.URL.Query().Get("lang")]+"]}")
		})), "h1")
		var got []string
		for fields := range h.Record.Rows[profile.Model().Table("hotel_images_translations").Index].Each() {
			got = append(got, string(fields[3]))
		}
		wantList(t, "sorted by "+by, got, "Tür", "Hof")
	}
}
