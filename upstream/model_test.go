package upstream

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/model"
	"hotelsync/internal/model/coltype"
)

const shopProfile = plainListing + `
model:
  standard: false
  tables:
    shop.property:
      hotel_id: code
      on_remove: {listed: false}
      columns:
        title: varchar(20) not null
        lat: numeric(9,2)
        listed: boolean
    shop.room:
      parent: {table: shop.property, column: property_id, references: id}
      key: [code, kind]
      columns: {code: text, kind: text, where: text}
calls:
  - name: hotel
    path: /h/{id}
    tables:
      shop.property: [{title: name, listed: {value: true}}, {title: other, lat: lat}]
      shop.room: {each: rooms, code: id, kind: kind, column.where: wing, where: open}
`

// wantTable is wantRows for a table of any model.
func wantTable(t *testing.T, p *Profile, result Result, name string, want ...string) {
	t.Helper()
	if result.Record == nil {
		t.Fatalf("hotel %s has no rows: gone %v, failure %+v", result.ID, result.Gone, result.Failure)
	}
	table := p.Model().Table(name)
	var lines []string
	for fields := range result.Record.Rows[table.Index].Each() {
		cells := make([]string, len(table.Columns))
		for i, column := range table.Columns {
			if cells[i] = "-"; fields[i+1] != nil {
				cells[i] = column.Type.Format(fields[i+1])
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	wantList(t, name, lines, want...)
}

func TestCallsFeedAUsersOwnTables(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, shopProfile))
	h := mapOne(p, "7", `{"name":"Inn","other":"No","lat":1.256,"rooms":[
		{"id":"b","kind":"x","wing":"east","open":true},{"id":"a","kind":"x","open":true},{"id":"c","kind":"x"},{"id":"d","open":true}]}`)
	wantTable(t, p, h, "shop.property", "Inn|1.26|true")
	wantTable(t, p, h, "shop.room", "a|x|-", "b|x|east")
	wantEqual(t, "dropped", len(h.Record.Dropped), 1)
	wantFailure(t, mapOne(p, "7", `{}`), `the hotel has no usable title for shop.property; to store an empty text, map the column as [PATH, {value: ""}]`, 1)
}

func TestMistakesInAModelAreRefusedWithTheirLine(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ old, mistake, at, want string }{
		{"hotel_id: code", "hotelid: code", "hotel_id:", `did you mean "hotel_id"?`},
		{"numeric(9,2)", "point", "lat: num", "point"},
		{"[code, kind]", "[code, sort]", "key:", "sort is not among its columns"},
		{"table: shop.property", "table: shop.house", "parent:", "must be a table of the model"},
		{"column.where: wing, ", "", "shop.room: {each", "as column.where"},
		{"kind: kind, ", "", "shop.room: {each", "needs the column kind"},
		{", listed: {value: true}", "", "calls:", "must fill the column listed of the table shop.property"},
		{"lat: numeric(9,2)", "lat: real\n        city: text not null", "  - name: hotel", "not optional must fill the column city"},
	} {
		line := 1 + strings.Count(shopProfile[:strings.Index(shopProfile, test.at)], "\n")
		_, err := loadText(t, strings.Replace(shopProfile, test.old, test.mistake, 1))
		wantError(t, err, fmt.Sprintf("line %d: ", line), test.want)
	}
}

func withColumn(t *testing.T, declared, mapped string) *Profile {
	t.Helper()
	return must(loadText(t, plainListing+fmt.Sprintf(`
null_if: [N/A]
model: {tables: {hotels: {columns: {extra: %q}}}}
calls: [{name: hotel, path: "/h/{id}", tables: {hotels: {name: name, chain: info.chain, extra: %s}}}]`, declared, mapped)))
}

func TestObjectsAndListsFeedJSONAndArrays(t *testing.T) {
	t.Parallel()
	const reply = `{"name":"Inn","info":{"chain":"C","a":[1.50,"2",null,{"b":true}]},"none":[],
		"tags":[{"name":"x y"},{"name":null},{"name":"N/A"},{"name":"z"}],"codes":[1,2,3]}`
	for _, test := range []struct{ declared, mapped, want string }{
		{"jsonb", "info", `{"a": [1.50, "2", null, {"b": true}], "chain": "C"}`},
		{"jsonb", "name", `"Inn"`},
		{"jsonb", "{join: [name, info.chain]}", `"Inn, C"`},
		{"jsonb", "{path: codes, multiply: 2}", `[2, 4, 6]`},
		{"jsonb", "[absent, codes]", `[1, 2, 3]`},
		{"jsonb", "{path: codes, when: absent}", "-"},
		{"text[]", "'tags[*].name'", `{"x y",z}`},
		{"text[]", "'info.*~'", `{chain,a}`},
		{"text[]", "{path: codes, lookup: {1: pool, 2: null}}", `{pool,3}`},
		{"text[]", "'none[*].name'", "{}"},
		{"text[]", "'absent[*].name'", "-"},
		{"integer[]", "codes", "{1,2,3}"},
	} {
		p := withColumn(t, test.declared, test.mapped)
		h := mapOne(p, "7", reply)
		wantTable(t, p, h, "hotels", "Inn|-|C|-|-|-|"+test.want)
	}
}

func TestASecretIsMaskedWithinJSONHoweverItIsEscaped(t *testing.T) {
	t.Parallel()
	p := withColumn(t, "jsonb", "info")
	escaped := strings.NewReplacer("/", `\/`, "+", `\u002B`).Replace(testKey)
	c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"name":"Inn","info":{"%s":[{"url":"/a?k=%[1]s"}]}}`, escaped)
	}))
	wantTable(t, p, fetchOne(t, c, "7"), "hotels", `Inn|-|-|-|-|-|{"[redacted]": [{"url": "/a?k=[redacted]"}]}`)
}

func TestTheDatabasesTypeDecidesHowAValueIsRead(t *testing.T) {
	t.Parallel()
	unbound := withColumn(t, "shop.document", "info")
	types := map[model.ColumnName]coltype.Type{{Table: "hotels", Column: "extra"}: must(coltype.Parse("jsonb"))}
	bound := must(unbound.BoundTo(must(model.New(unbound.Model().Spec, model.Binding{Types: types}))))
	const reply = `{"name":"Inn","info":{"a":1}}`
	wantTable(t, unbound, mapOne(unbound, "7", reply), "hotels", "Inn|-|-|-|-|-|-")
	wantTable(t, bound, mapOne(bound, "7", reply), "hotels", `Inn|-|-|-|-|-|{"a": 1}`)
	wantEqual(t, "fingerprint", bound.Fingerprint(), unbound.Fingerprint())
}

func TestAFailedOptionalCallLeavesWhatTheOthersFeed(t *testing.T) {
	t.Parallel()
	p := must(loadText(t, plainListing+`
calls:
  - {name: hotel, path: "/h/{id}", tables: {hotels: {name: name}}}
  - {name: contact, path: "/c/{id}", optional: true, root: contact, tables: {hotels: {phone: phone}}}`))
	h := mapOne(p, "7", `{"name":"Inn"}`, "busy")
	wantTable(t, p, h, "hotels", "Inn|-|-|-|-|-")
	wantEqual(t, "unknown", h.Record.Unknown.Has(p.Model().Main), true)
}
