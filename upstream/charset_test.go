package upstream

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

// innsProfile has both routes, for tests that put one more key before it.
const innsProfile = `
name: inns
listing: {path: /ids, ids: "hotels[*].id"}
calls:
  - name: hotel
    path: /hotels/{id}
    id: id
    tables: &tables
      hotels: {name: name, phone: "phones[?kind == 'desk'].number", email: "mails[0].to"}
      hotel_rooms: {each: rooms, room_id: id, name: name}
      hotel_amenities: {each: features.*, code: "~"}
bulk: {path: /pages, root: "hotels[*]", id: id, tables: *tables}
`

func innsWith(t *testing.T, keys string) *Profile {
	t.Helper()
	profile, err := loadText(t, keys+innsProfile)
	if err != nil {
		t.Fatal(err)
	}
	return profile
}

func answering(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}

func noCredentials(o *Options) { o.Key, o.Secret = "", "" }

func firstPass(t *testing.T, c *Client) func(func(Portion) error) error {
	t.Helper()
	return func(emit func(Portion) error) error {
		_, err := c.Read(t.Context(), Pass{}, emit)
		return err
	}
}

func onlyHotel(t *testing.T, read func(emit func(Portion) error) error) Result {
	t.Helper()
	var results []Result
	err := read(func(p Portion) error {
		results = append(results, p.Results...)
		return nil
	})
	if err != nil || len(results) != 1 {
		t.Fatalf("got %d hotels, %v", len(results), err)
	}
	return results[0]
}

func TestRepliesAreDecodedByTheirCharset(t *testing.T) {
	t.Parallel()
	const latin = "H\xf4tel K\xf6ln \xa4"
	for _, c := range []struct {
		keys, declared, sent, want string
		dropped                    int
	}{
		{"", "; charset=ISO-8859-15", latin, "Hôtel Köln €", 0},
		{"", `;Charset="shift_jis"`, "\x95\x5c", "表", 0},
		{"", "; charset=utf8", "Hôtel", "Hôtel", 0},
		{"", "", latin, "H\uFFFDtel K\uFFFDln \uFFFD", 1},
		{"", "; charset=windows-1253", "a\xff", "a\uFFFD", 1},
		{"", "", `a\ud83d`, "a\uFFFD", 1},
		{"charset: iso-8859-15", "; charset=utf-8", latin, "Hôtel Köln €", 0},
		{"charset: utf-8", "; charset=binary", "Hôtel", "Hôtel", 0},
	} {
		profile, one := innsWith(t, c.keys), `{"id":"h1","name":"`+c.sent+`"}`
		pages := connect(t, profile, answering("application/json"+c.declared, `{"hotels":[`+one+`]}`), noCredentials)
		results := []Result{
			fetchOne(t, connect(t, profile, answering("application/json"+c.declared, one), noCredentials), "h1"),
			onlyHotel(t, firstPass(t, pages)),
		}
		if c.keys != "" {
			results = append(results, mapOne(profile, "h1", one))
			for name, saved := range map[string]string{"page.json": `{"hotels":[` + one + `]}`, "lines.jsonl": one} {
				results = append(results, onlyHotel(t, func(emit func(Portion) error) error {
					return MapBulk(t.Context(), profile, strings.NewReader(saved), name, 1<<20, emit)
				}))
			}
		}
		for _, result := range results {
			wantRows(t, result, nine.Hotels, c.want+"|-|-|-|-|-")
			wantEqual(t, "dropped of "+c.want, len(result.Record.Dropped), c.dropped)
		}
	}
}

func TestAnUnknownCharsetIsUTF8InAReplyAndRefusedInAProfile(t *testing.T) {
	t.Parallel()
	c := connect(t, innsWith(t, ""), answering("application/json; charset=utf8mb4", `{"id":"h1","name":"Inn","rooms":[{"id":"a","name":"Köln"}]}`), noCredentials)
	wantRows(t, fetchOne(t, c, "h1"), nine.Rooms, "a|Köln|-|-|-")
	_, err := loadText(t, "charset: klingon"+innsProfile)
	wantError(t, err, "charset", "such as utf-8")
}

func TestRepeatedKeysAreAmongTheDroppedValues(t *testing.T) {
	t.Parallel()
	result := mapOne(innsWith(t, ""), "h1", `{"id":"h1","name":"Inn","rooms":[{"id":"b","name":"first"},{"id":"a"},{"id":"b","name":"second"}]}`)
	wantRows(t, result, nine.Rooms, "a|-|-|-|-", "b|first|-|-|-")
	wantEqual(t, "dropped", fmt.Sprint(result.Record.Dropped), "[{hotel_rooms room_id b row skipped: repeated key}]")
}
