package upstream

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/nine"
)

// languageLog notes each request's language parameter, and "none" for a request without it.
type languageLog struct {
	mu    sync.Mutex
	asked []string
}

func (l *languageLog) note(r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.asked = append(l.asked, append(r.URL.Query()["language"], "none")[0])
}

func (l *languageLog) take() (asked []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	asked, l.asked = l.asked, nil
	slices.Sort(asked)
	return asked
}

func translatedNames(c *Client, result Result) (names []string) {
	table := c.profile.Model().Table("hotels_translations")
	for fields := range result.Record.Rows[table.Index].Each() {
		names = append(names, string(fields[1])+"|"+string(fields[2]))
	}
	return names
}

func TestRealProfilesAskForEachLanguageOnceInTheSuppliersCode(t *testing.T) {
	t.Parallel()
	for _, s := range []struct {
		profile, english, german, name string
		listingAsks                    []string
		listing, reply                 string
	}{
		{"liteapi", "none", "de", "Linden House", []string{"none", "none"}, `{"data":[{"id":"1","code":"BE"}],"total":1}`, "HOTEL"},
		{"expedia-rapid", "en-US", "de-DE", "Cedar Lodge", []string{"en-US"}, `{"1":{"property_id":"1"}}`, `{"1":HOTEL}`},
		{"hotelbeds", "ENG", "ALE", "The Heron", []string{"ENG"}, `{"total":1,"hotels":[{"code":1}]}`, `{"hotel":HOTEL}`},
	} {
		t.Run(s.profile, func(t *testing.T) {
			t.Parallel()
			var log languageLog
			speaking := func(languages ...string) *Client {
				profile := must(must(LoadProfile(s.profile)).InLanguages(languages))
				return connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					log.note(r)
					query, body := r.URL.Query(), s.listing
					if query.Has("hotelId") || query.Has("property_id") || strings.HasSuffix(r.URL.Path, "/details") {
						body = strings.Replace(s.reply, "HOTEL", fixture(s.profile, "1"), 1)
					}
					if query.Get("language") == s.german {
						body = strings.Replace(body, s.name, "Gasthof", 1)
					}
					visit{ResponseWriter: w}.send(200, body)
				}))
			}

			english := fetchOne(t, speaking(), "1")
			wantList(t, "by default", log.take(), s.english)

			c := speaking("en", "de")
			wantList(t, "ids", must(listAll(t.Context(), c, time.Time{})), "1")
			wantList(t, "the listing", log.take(), s.listingAsks...)
			both := fetchOne(t, c, "1")
			wantList(t, "in two", log.take(), slices.Sorted(slices.Values([]string{s.english, s.german}))...)
			wantRows(t, both, nine.Hotels, rows(t, english, nine.Hotels)...)
			wantList(t, "translations", translatedNames(c, both), "de|Gasthof")

			german := fetchOne(t, speaking("de"), "1")
			wantList(t, "in German alone", log.take(), s.german)
			wantEqual(t, "the description's language", strings.Split(rows(t, german, nine.Descriptions)[0], "|")[1], "de")
		})
	}
}

func TestTheReferenceProfileSpeaksTheSimulatorsLanguages(t *testing.T) {
	t.Parallel()
	var log languageLog
	sim := simulator.New(simulator.Options{Hotels: 1})
	sim.Intercept(func(_ http.ResponseWriter, r *http.Request, _ simulator.Call) bool {
		log.note(r)
		return false
	})
	c := connect(t, must(referenceProfile().InLanguages([]string{"en", "de", "zh"})), sim)
	h, _ := sim.Hotel(simulator.ID(1))
	wantList(t, "translations", translatedNames(c, fetchOne(t, c, h.ID)), "de|Deutsch: "+h.Name, "zh|中文: "+h.Name)
	wantList(t, "asked", log.take(), "de", "de", "none", "none", "zh", "zh")
	for _, l := range referenceProfile().Offered {
		wantEqual(t, "the simulator speaks "+l.Name, simulator.Speaks(l.Code), true)
	}
}

func TestAnEmptyCodeIsRefusedWhereItCannotBeLeftOut(t *testing.T) {
	t.Parallel()
	source := string(must(Source("reference")))
	for old, with := range map[string]string{"{id}/content": "{id}/{language}", `"{language}"`: `"{languages}"`} {
		_, err := loadText(t, strings.Replace(source, old, with, 1))
		wantError(t, err, "need a code for every language")
	}
}
