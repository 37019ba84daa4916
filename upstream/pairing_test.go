package upstream

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"hotelsync/internal/model"
)

func TestLiteAPIsRowsGetTheirOwnTranslationOrNone(t *testing.T) {
	t.Parallel()
	p := must(must(LoadProfile("liteapi")).InLanguages([]string{"en", "de"}))
	h := mapOne(p, "7", `{"data":{"id":"7","name":"Inn",
		"policies":[{"policy_type":"children","description":"Welcome"},{"policy_type":"pets","description":"No dogs"},{"policy_type":"smoking","description":"Outside"}],
		"hotelImages":[{"url":"a","caption":"Door"},{"url":"b","caption":"Yard"},{"url":"c","caption":"Pool"},{"url":"c","caption":"Bath"}],
		"rooms":[{"id":1,"roomName":"Twin"}]}}`, `{"data":{"id":"7","name":"Hof",
		"policies":[{"policy_type":"pets","description":"Keine Hunde"},{"policy_type":"smoking","description":"Draußen"}],
		"hotelImages":[{"url":"c"},{"url":"x","caption":"Neu"},{"url":"y"},{"url":"c","caption":"Bad"},{"url":"a","caption":"Tür"}],
		"rooms":[{"id":2,"roomName":"Einzel"},{"id":1,"roomName":"Zweibett"}]}}`)
	wantTable(t, p, h, "hotel_policies_translations", "2|de|Keine Hunde", "3|de|Draußen")
	wantTable(t, p, h, "hotel_images_translations", "1|de|Tür", "4|de|Bad")
	wantTable(t, p, h, "hotel_rooms_translations", "1|de|Zweibett|-")
	var dropped []string
	for _, drop := range h.Record.Dropped {
		dropped = append(dropped, fmt.Sprint(drop.Table, " ", drop.Value, " ", strings.Contains(drop.Reason, "identity")))
	}
	wantList(t, "dropped", dropped, "hotel_rooms_translations Einzel true", "hotel_images_translations Neu true")
}

func TestRateHawksTranslatedTitlesDoNotPartRowsFromTheirTranslations(t *testing.T) {
	t.Parallel()
	p := must(must(LoadProfile("ratehawk")).InLanguages([]string{"en", "de"}))
	const reply = `{"data":[{"hid":7,"name":"Inn","metapolicy_extra_info":%q,"description_struct":[%[2]s],"policy_struct":[%[2]s]}]}`
	h := mapOne(p, "7", fmt.Sprintf(reply, "Cash", `{"title":"Meals","paragraphs":["None"]}`), fmt.Sprintf(reply, "", `{"title":"Essen","paragraphs":["Keins"]}`))
	wantTable(t, p, h, "hotel_descriptions_translations", "1|de|Keins")
	wantTable(t, p, h, "hotel_policies_translations", "2|de|Keins")
}

func TestAPassListsEveryLanguageAndCarriesItsOwnRows(t *testing.T) {
	t.Parallel()
	p := speaking(t, `name: test
languages: {en: en, de: de, fr: fr}
bulk:
  path: /all
  query: {lang: "{language}"}
  root: hotels[*]
  id: id
  tables: {hotels: {name: name}, hotel_images: {each: photos, url: u, caption: c}}`, "en", "de", "fr")
	c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"hotels":[{"id":"7","name":%q,"photos":[{"c":"lost"},{"u":"a"},{"u":"b","c":%[1]q}]}]}`, r.URL.Query().Get("lang"))
	}))
	for language, want := range map[string]string{"": "de:false fr:false ", "de": "de:true fr:false ", "fr": "de:false fr:true "} {
		all, _, err := readAll(t, c, Pass{Language: language})
		h, spokenFor := must(all.Results, err)[0], ""
		for _, l := range h.Record.Languages {
			spokenFor += fmt.Sprintf("%s:%t ", l.Code, l.Tables != 0)
		}
		wantEqual(t, "languages", spokenFor, want)
		if language != "" {
			wantTable(t, p, h, "hotels", language+"|-|-|-|-|-")
			wantTable(t, p, h, "hotel_images", "1|a|-|false", "2|b|"+language+"|false")
			wantTable(t, p, h, "hotel_images_translations", "2|"+language+"|"+language)
			wantEqual(t, "dropped again", len(h.Record.Dropped), 0)
		}
	}
}

func TestStoredTablesOfTranslationsStayEmptyWithOneLanguage(t *testing.T) {
	t.Parallel()
	unbound := must(loadText(t, imagesProfile(`{each: list.*, url: u, caption: c}`)))
	p := must(unbound.BoundTo(must(model.New(model.Spec{StoredTranslations: []string{"hotels", "hotel_images"}}, model.Binding{}))))
	h := mapOne(p, "7", `{"list":{"first":{"u":"a","c":"Door"}}}`)
	wantTable(t, p, h, "hotel_images", "1|a|Door|false")
	wantTable(t, p, h, "hotel_images_translations")
	wantEqual(t, "languages", len(h.Record.Languages), 0)
}
