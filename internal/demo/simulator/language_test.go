package simulator

import (
	"net/http"
	"strings"
	"testing"
)

func TestALanguageChangesOnlyTheTranslatedFields(t *testing.T) {
	s := New(Options{Hotels: 1})
	rooms := []Room{{ID: "a", Name: "Twin", Description: "Quiet"}, {ID: "b"}}
	s.Edit(func(h *Hotel) {
		*h = Hotel{
			ID: h.ID, Name: "Inn", Type: "hostel", Rooms: rooms,
			Descriptions: []Description{{"en", "overview", "Old"}}, Policies: []Policy{{"pets", "None"}},
			Amenities: []Amenity{{"wifi", "Wi-Fi"}}, Images: []Image{{URL: "u", Caption: "Hall"}},
		}
	}, ID(1))
	for path, texts := range map[string][]string{
		"/v1/hotels/H0000001":         {"Inn", "Old", "None", "Wi-Fi"},
		"/v1/hotels/H0000001/content": {"Twin", "Quiet", "Hall"},
	} {
		english := get(s, path).Body.String()
		german := english
		for _, text := range texts {
			german = strings.Replace(german, `"`+text+`"`, `"Deutsch: `+text+`"`, 1)
		}
		for _, step := range [][2]string{{"de", german}, {"en", english}, {"de", german}} {
			if got := get(s, path+"?language="+step[0]).Body.String(); got != step[1] {
				t.Errorf("in %s, got %s, want %s", step[0], got, step[1])
			}
		}
	}
}

func TestAHookCanFailOneLanguage(t *testing.T) {
	s := New(Options{Hotels: 1})
	s.Intercept(func(w http.ResponseWriter, r *http.Request, call Call) bool {
		if call.Language == "zh" {
			s.Fail(w, r, ServerError)
		}
		return call.Language == "zh"
	})
	wantStatuses(t, s, map[string]int{
		"/v1/hotels/H0000001?language=zh": 503, "/v1/hotels/H0000001?language=ja": 200, "/v1/hotels/H0000001?language=xx": 400,
	})
}
