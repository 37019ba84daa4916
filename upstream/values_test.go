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
