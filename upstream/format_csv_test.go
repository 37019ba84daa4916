package upstream

import (
	"archive/zip"
	"bytes"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hotelsync/internal/testkit/nine"
)

const csvProfile = bulkHead + `bulk:
  path: /export
  format: csv
  id: hotel_id
  tables:
    hotels: {name: name, stars: stars}
    hotel_rooms: {each: rows, room_id: room, name: label, size_sqm: {path: size, multiply: 2, when: size > 1}}
`

// zipOf takes each member's name, and then its content.
func zipOf(members ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		must(must(w.Create(members[i])).Write([]byte(members[i+1])))
	}
	_ = w.Close()
	return packed.String()
}

func TestCSVGivesTheSameRowsHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	const head, first, other, last = "hotel_id,name,stars,room,label,size\n", "7,Hôtel,4.5,a,\"1,5\",10.25\n", "10,Ritz,5,a,,\n", "7,,,b,\"32\"\" TV\",\n"
	const clean = head + first + other + last
	c := connect(t, must(loadText(t, csvProfile)), http.NotFoundHandler())
	for name, content := range map[string]string{
		"clean.csv":      clean,
		"semicolons.csv": "\uFEFFsep=;\r\nHotels;;\r\n\r\nHotel ID; Name;Stars;Room;Label;Size;\r\n7;Hôtel;4,5;a;1,5;10,25;\r\n;;;\r\n10;Ritz;5;a;;\r\n7;;;b;32\" TV;",
		"mac.csv":        strings.ReplaceAll(clean, "\n", "\r"),
		"joined.csv":     head + first + "\uFEFF" + head + other + last,
		"unicode.txt":    must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"parts.zip":      zipOf("d/", "", "d/1.csv", head+first, "__MACOSX/._1.csv", "\x00", "d/2.csv", other, "d/3.csv", "room,hotel_id,label\nb,7,32\" TV"),
	} {
		all, _, err := readAll(t, c, local(t, name, []byte(content)))
		if err != nil || len(all.Results) != 2 || all.Unidentified != nil {
			t.Fatalf("%s: got %+v, %v", name, all, err)
		}
		wantRows(t, all.Results[0], nine.Hotels, "Hôtel|-|-|4.5|-|-")
		wantRows(t, all.Results[0], nine.Rooms, "a|1,5|-|-|20.5", `b|32" TV|-|-|-`)
		wantEqual(t, "expected of "+name, all.Expected, 2)
	}
}

func TestABadCSVRowIsNamedAndKeepsItsHotelAsItWas(t *testing.T) {
	t.Parallel()
	got, err := idsIn(t, must(loadText(t, csvProfile)), "a.csv", "hotel_id,name,room\n1,Inn,a\n2,Ritz,a\n1,Inn, the,b\n,,c\n3,Sav\nTotal,,3\n")
	wantEqual(t, "error", err, nil)
	for _, want := range []string{"2; line 5 is left out", "its id is empty", "line 4 is left out, with any other rows of its id: it has more columns", "2 of the header's 3 columns", "row of totals"} {
		if !strings.HasPrefix(got, "2; line") || !strings.Contains(got, want) {
			t.Errorf("got %q; want only hotel 2, and %q", got, want)
		}
	}
}

func TestAHotelBeyondTheLimitCostsOnlyItself(t *testing.T) {
	t.Parallel()
	for format, content := range map[string]string{
		"csv":  "id,name\n" + strings.Repeat("1,Inn\n", 100) + "2,Ritz\n",
		"xml":  `<all><h id="1">` + strings.Repeat("<a>b</a>", 200) + `</h><h id="2"/></all>`,
		"json": `[{"id":1,"name":"` + strings.Repeat("x", 600) + `"},` + inn(2) + "]",
	} {
		c := connect(t, bulkProfile(t, "path: /x, format: "+format), http.NotFoundHandler(), limitBytes(500))
		all, _, err := readAll(t, c, local(t, "a", []byte(content)))
		if err != nil || len(all.Results) != 1 || len(all.Unidentified) != 1 || !strings.Contains(all.Unidentified[0], "is larger than") {
			t.Errorf("%s: got %+v, %v", format, all, err)
		}
	}
}

func TestAZipsMembersAreTheFile(t *testing.T) {
	t.Parallel()
	profile, whole := bulkProfile(t, dumpKeys), zipOf("b", inn(1), "a", "[{},"+inn(2)+"]")
	got, err := idsIn(t, profile, "a.zip", whole)
	wantEqual(t, "error", err, nil)
	wantEqual(t, "hotels", got, `1; 2; hotel 1 of "a" has no id where bulk's id points`)
	for content, want := range map[string]string{
		whole[:len(whole)-9]:                 "cut short",
		zipOf("a", inn(1), "b.xml", "<a/>"):  `member "b.xml": the file is not JSON`,
		zipOf("[Content_Types].xml", "<a/>"): "save it as CSV",
		zipOf():                              "is empty",
	} {
		_, err := idsIn(t, profile, "a.zip", content)
		wantError(t, err, want)
	}
}

func TestACSVFilesOtherNumbersSayWhatItsPointsMean(t *testing.T) {
	t.Parallel()
	profile := must(loadText(t, bulkHead+`bulk: {path: /x, format: csv, id: id, tables: {hotels: {name: id},
  hotel_rooms: [{room_id: {value: a}, size_sqm: size}, {room_id: {value: b}, size_sqm: {path: size, multiply: 0.001}}]}}`))
	for row, want := range map[string][2]string{"4,5;1.234": {"1234", "1.234"}, "4,5;1,5": {"1.5", "0.0015"}, "4.5;1.250": {"1.25", "0.00125"}, "4;1,250": {"1.25", "0.00125"}} {
		result := onlyHotel(t, firstPass(t, connect(t, profile, answering("text/csv", "id;stars;size\n1;"+row))))
		wantRows(t, result, nine.Rooms, "a|-|-|-|"+want[0], "b|-|-|-|"+want[1])
	}
}
