package upstream

import (
	"cmp"
	"net/http"
	"strings"
	"testing"
)

// idsIn returns the ids of a local file's hotels, and then what is said of its other entries.
func idsIn(t *testing.T, profile *Profile, name, content string) (string, error) {
	t.Helper()
	all, _, err := readAll(t, connect(t, profile, http.NotFoundHandler()), local(t, name, []byte(content)))
	var ids []string
	for _, result := range all.Results {
		ids = append(ids, result.ID)
	}
	return strings.Join(append(ids, all.Unidentified...), "; "), err
}

func TestARoomOnALineOfItsOwnIsNoHotel(t *testing.T) {
	t.Parallel()
	profile := bulkProfile(t, dumpKeys)
	const spread = "{\n  \"id\": 1,\n  \"rooms\": [\n    {\"id\": \"r1\"},\n\n    {\"id\": \"r2\"}\n  ]\n}\n"
	for content, want := range map[string]string{
		spread + inn(2):                            "1; 2",
		inn(2) + "\n" + spread:                     "2; 1",
		strings.ReplaceAll(spread, " ", ""):        "1",
		strings.ReplaceAll(spread, "\n", "\r\n"):   "1",
		"{\"id\":1\n,\"room\":\n{\"id\":\"r\"}\n}": "1",
		// Damage costs one hotel.
		strings.Replace(spread, "},", "}", 1) + inn(2):  "2; line 1 is not whole, valid JSON",
		inn(1) + "\n{\"id\":2,\n" + inn(3) + "\n":       "1; 3; line 2 is not whole, valid JSON",
		"{\"id\":1,\"a\":[\n" + inn(2) + "\n" + inn(3):  "2; 3; line 1 is not whole, valid JSON",
		inn(1) + "\n}\n  " + inn(2) + "\n    " + inn(3): "1; 2; 3; line 2 is not whole, valid JSON",
	} {
		got, err := idsIn(t, profile, "a.json", content)
		if err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", content, got, err, want)
		}
	}
	for _, cut := range []string{strings.TrimSuffix(spread, "  ]\n}\n"), "{\"id\":1,\"rooms\":[\n{\"id\":\"r1\"}\n"} {
		got, err := idsIn(t, profile, "a.json", cut)
		wantEqual(t, "hotels of a cut file", got, "")
		wantError(t, err, "cut short")
	}
}

func TestHotelsAreFoundInAnArrayOrUnderRoot(t *testing.T) {
	t.Parallel()
	two := inn(1) + ",\n" + inn(2)
	for _, test := range []struct{ keys, content, want, wantErr string }{
		{dumpKeys, "\uFEFF[\n" + two + "\n]\n", "1; 2", ""},
		{dumpKeys, "[" + inn(1) + "]\n[{}, " + inn(2) + "]", "1; 2; hotel 2 has no id where bulk's id points", ""},
		{dumpKeys, "[" + two, "1; 2", "cut short, or is not valid JSON after hotel 2"},
		{dumpKeys, `{"hotels":[` + two + "]}", "line 1 has no id where bulk's id points", "its root if the hotels are not at the top"},
		{dumpKeys + ", root: data.hotels", `{"n":2,"data":{"hotels":[` + two + "]}}", "1; 2", ""},
		{dumpKeys + ", root: '$.*'", `{"a":` + inn(1) + "}", "1", ""},
		{dumpKeys + ", root: 'hotels[*]'", `{"hotels":[` + two + `]} {"error":1}`, "1; 2", "no list where bulk's root points"},
		{pageKeys, `{"data":{"hotels":[` + two + "]}}", "1; 2", ""},
		{pageKeys, "[" + two + "]", "1; 2", ""},
		{pageKeys, inn(1) + "\n" + inn(2), "1; 2", ""},
		{pageKeys + ", outcomes: {when: error, is: failed}", `{"data":{"hotels":[]},"error":1}`, "", "an error in the body"},
	} {
		got, err := idsIn(t, bulkProfile(t, test.keys), "a.json", test.content)
		wantEqual(t, test.content, got, test.want)
		if test.wantErr != "" || err != nil {
			wantError(t, err, cmp.Or(test.wantErr, "no error"))
		}
	}
}

func TestOnlyAFileWithAnEndProvesAnAbsence(t *testing.T) {
	t.Parallel()
	page := `{"data":{"hotels":[` + inn(1) + `]},"total":`
	for _, test := range []struct{ keys, content, want string }{
		{dumpKeys, "[" + inn(1) + "]", ""},
		{dumpKeys, "[" + inn(1) + "]\n[" + inn(2) + "]\n", "a plain file that is cut at the end of a line looks whole"},
		{"path: /x, format: xml", `<all><hotel id="1"/></all>`, ""},
		{"path: /x, format: csv", "id\n1\n", "a plain file that is cut at the end of a line looks whole"},
		{pageKeys, page + "1}", "a saved page may be one of several"},
		{pageKeys, page + "9}", "the saved page holds 1 hotels, but its total is 9"},
	} {
		end := endingOf(t, connect(t, bulkProfile(t, test.keys), http.NotFoundHandler()), local(t, "a", []byte(test.content)))
		wantEqual(t, test.content, end.Doubt+end.Shortfall, test.want)
	}
}

func TestAFileInAnotherFormatIsCalledWhatItIs(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ format, content, want string }{
		{"json", `<?xml version="1.0"?><a/>`, "not JSON, but looks like XML; if it holds the hotels, set format: xml"},
		{"json", "id,name\n1,Inn\n", "set format: csv"},
		{"json", "{\x00}\x00", "UTF-16 without a byte order mark"},
		{"csv", "<!DOCTYPE html>\n<html>", "looks like a web page"},
		{"csv", inn(1), "not CSV, but looks like JSON"},
		{"csv", "code,name\n1,Inn\n", `no column is headed "id", bulk's id, in its first 20 lines; the file begins: code,name`},
		{"csv", "id,name\n1,H\xf4tel\n", "line 2: it is not UTF-8"},
		{"csv", "id,name,name\n1,a,b\n", `two columns are headed "name"`},
		{"csv", "id,name\n1,\"Inn\n2,Ritz\n", "line 2: extraneous or missing"},
		{"csv", "id,name,city\n1,Inn,Rome\n2,Ri", "line 3: the file is cut short"},
		{"xml", "[" + inn(1) + "]", "not XML, but looks like JSON"},
		{"xml", "<all>\n<hotel><id>1</id>", "cut short: its XML breaks off in line 2"},
		{"xml", "<all><hotel>H\xf4tel</hotel></all>", "not UTF-8 in line 1"},
		{"xml", "<all><hotel>B & B</hotel></all>", "not valid XML: line 1"},
		{"xml", strings.Repeat("<a>", 200), "nested more than 100 deep"},
	} {
		_, err := idsIn(t, bulkProfile(t, "path: /x, format: "+test.format), "a", test.content)
		wantError(t, err, test.want)
	}
}
