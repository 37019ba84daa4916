package upstream

import (
	"encoding/json"
	"fmt"
	"testing"
)

// valueProfile has one column, v, of the given type and mapping.
func valueProfile(declared, column string) string {
	return plainListing + fmt.Sprintf(`
model: {standard: false, tables: {inn: {columns: {title: text not null, v: %q}}}}
calls:
  - {name: hotel, path: "/h/{id}", tables: {inn: {title: title, v: %s}}}`, declared, column)
}

// wantValues takes what is stored by what is sent. NULL is "-".
func wantValues(t *testing.T, declared, column string, cases map[string]string) {
	t.Helper()
	p := must(loadText(t, valueProfile(declared, column)))
	for sent, want := range cases {
		wantTable(t, p, mapOne(p, "7", `{"title":"Inn","v":`+string(must(json.Marshal(sent)))+`}`), "inn", "Inn|"+want)
	}
}

func TestSafeHTMLKeepsOnlyHarmlessMarkup(t *testing.T) {
	t.Parallel()
	wantValues(t, "text", "{path: v, html: safe}", map[string]string{
		`B&B "Léa's", age < 12 &amp; <3`:                           `B&B "Léa's", age < 12 &amp; <3`,
		`<P onclick="x()" style="top:0">L'eau<script>x()</script>`: `<p>L'eau</p>`,
		`a<img src=x onerror=x()>b`:                                "ab",
		`<a href="javascript:x()">a</a>`:                           "a",
		`<a href="https://a.example/">a</a>`:                       `<a href="https://a.example/" rel="nofollow">a</a>`,
		"a<\x00script>x()<\x00/script>":                            "a",
		"</div><b>B&B":                                             "<b>B&amp;B</b>",
		"a<":                                                       "a&lt;",
		"<script>x()</script>":                                     "-",
	})
	wantValues(t, "text", `{path: v, replace: {pattern: "_", with: ""}, html: safe}`, map[string]string{"a<_script>x()": "a"})
}

func TestHTMLAsText(t *testing.T) {
	t.Parallel()
	wantValues(t, "text", "{path: v, html: text}", map[string]string{
		"B&B  < 12, ?a=1&copy=2":  "B&B  < 12, ?a=1&copy=2",
		"Caf&eacute; &amp;amp; x": "Café &amp; x",
		"<h1>A</h1>\n<p>b <b>c</b>d<br>\ne &amp; f</p><ul>\n <li>g</li>\n <li>h</ul>": "A\n\nb cd\ne & f\n\ng\nh",
		"<table><tr><td>a</td><td>b</td></tr></table><style>p{}</style>":              "a b",
		"<p>&nbsp;</p>": "-",
	})
}

func TestHTMLReachesEveryTextOfAJSONColumn(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, valueProfile("jsonb", "{path: v, html: text}")))
	h := mapOne(p, "7", `{"title":"Inn","v":["&amp;lt;",1,["<i>b</i>"],{"c":["<script>x()</script>d",null]}]}`)
	wantTable(t, p, h, "inn", `Inn|["&lt;", 1, ["b"], {"c": ["d", null]}]`)
}

func TestTimeFormat(t *testing.T) {
	t.Parallel()
	wantValues(t, "timestamp", `{path: v, time_format: "DD/MM/YYYY HH:mm"}`, map[string]string{
		"01/02/2024 19:30": "2024-02-01 19:30:00", "1/2/2024 9:30": "2024-02-01 09:30:00", "02/25/2024 19:30": "-",
	})
	wantValues(t, "timestamp", `{path: v, time_format: "MM.DD.YY h:mm:ssA Z"}`, map[string]string{"01.02.24 7:30:01.5pm +0900": "2024-01-02 10:30:01.5"})
	wantValues(t, "date", `{path: v, time_format: DDMMYYYY}`, map[string]string{"01022024": "2024-02-01", "1022024": "-"})
	wantValues(t, "time", `{path: v, time_format: HH.mm}`, map[string]string{"14.30": "14:30:00"})
	wantValues(t, "timestamp", `{path: v, time_format: unix}`, map[string]string{"-86400": "1969-12-31 00:00:00", "1709287200000": "-", "1h1": "-"})
	wantValues(t, "timestamp", `{path: v, time_format: unix_ms}`, map[string]string{"1500": "1970-01-01 00:00:01.5"})
}

func TestATextInAnotherTimeFormatIsDroppedUnlessAnAlternativeReadsIt(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, valueProfile("date", "[{path: v, time_format: DD/MM/YYYY}, {path: v, time_format: unix}]")))
	wantEqual(t, "dropped", fmt.Sprint(mapOne(p, "7", `{"title":"Inn","v":86400}`).Record.Dropped), "[]")
	p = must(loadText(t, valueProfile("date", "{path: v, time_format: DD/MM/YYYY}")))
	wantEqual(t, "dropped", fmt.Sprint(mapOne(p, "7", `{"title":"Inn","v":"soon"}`).Record.Dropped), "[{inn v soon not in its time_format}]")
}

func TestTimeZone(t *testing.T) {
	t.Parallel()
	wantValues(t, "timestamptz", "{path: v, time_zone: Europe/Madrid}", map[string]string{
		"2024-01-01 12:00": "2024-01-01 11:00:00+00", "2024-07-01 12:00": "2024-07-01 10:00:00+00",
		"2024-07-01T12:00Z": "2024-07-01 12:00:00+00", "1709287200": "2024-03-01 10:00:00+00",
	})
	wantValues(t, "timestamp", `{path: v, time_format: "DD/MM/YYYY HH:mm", time_zone: "+09:00"}`, map[string]string{"01/02/2024 19:00": "2024-02-01 10:00:00"})
	wantValues(t, "date", "{path: v, time_zone: Asia/Tokyo}", map[string]string{"2024-03-01": "2024-03-01", "1709218800": "2024-03-01"})
	wantValues(t, "date", "{path: v, time_zone: America/Sao_Paulo}", map[string]string{"2018-11-04": "2018-11-04"})
}

func TestFaultyKeysOfAValueAreRefused(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		"time_format: DD/mm/YYYY": "MM is the month", `time_format: "YYYY-MM-DD HH:MM"`: "month twice", `time_format: "%d"`: "cannot read",
		`time_format: "hh:mm"`: "AM or PM", "time_zone: Madrid": "no time zone", "time_zone: Local": "no time zone", "html: yes": "safe",
	} {
		_, err := loadText(t, valueProfile("date", "{path: v, "+keys+"}"))
		wantError(t, err, want)
	}
}

func TestSplitCutsATextIntoItems(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, plainListing+`
calls:
  - name: hotel
    path: /h/{id}
    tables:
      hotels: {name: name}
      hotel_amenities: {each: tags, split: "|", where: "@ != 'none'", code: "@", name: $.name}
      hotel_images: {each: "rooms[*].photos", split: ", ", sort: ["@"], url: "@", caption: ^.name}`))
	h := mapOne(p, "7", `{"name":"Inn","tags":" wifi | |none|pool|","rooms":[{"name":"A","photos":"c, a,1"},{"photos":null},{"name":"B","photos":7}]}`)
	wantTable(t, p, h, "hotel_amenities", "pool|Inn", "wifi|Inn")
	wantTable(t, p, h, "hotel_images", "1|7|B|false", "2|a,1|A|false", "3|c|A|false")
	wantTable(t, p, mapOne(p, "7", `{"name":"Inn","tags":""}`), "hotel_amenities")
	wantFailure(t, mapOne(p, "7", `{"name":"Inn","tags":{"wifi":true}}`), "hotel call: tags is not a text, which split needs", 1)
}
