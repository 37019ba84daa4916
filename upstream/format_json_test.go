package upstream

import (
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
