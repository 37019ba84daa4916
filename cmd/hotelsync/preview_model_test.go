package main

import (
	"encoding/json"
	"testing"
)

const ownTablesProfile = `name: inns
languages: {en: ENG, de: ALE}
model:
  standard: false
  tables:
    shop.inn:
      hotel_id: code
      scope: {supplier: inns}
      translate: [title]
      columns: {code: bigint, title: text not null, opened: date, extras: jsonb, town: text}
listing: {path: /inns, ids: "[*]"}
calls:
  - {name: inn, path: "/{language}/{id}", id: id, tables: {shop.inn: {title: title, opened: opened, extras: extras}}}
`

func TestPreviewShowsOwnTablesAndTranslations(t *testing.T) {
	onlySettings(t, "SUPPLIER="+previewFile(t, "inns.yaml", ownTablesProfile), "LANGUAGES=en, de", "API_KEY="+innsKey, "LOG_FORMAT=text")
	english := previewFile(t, "en.json", `{"id": 7, "title": "The Bell", "opened": "1999-05-01", "extras": {"pets": true}}`)
	german := previewFile(t, "de.json", `{"id": 7, "title": "Die Glocke"}`)
	invoke(t, exitOK, "preview", "--from", english, german).shows(t, "shop.inn (1)", "opened 1999-05-01", "shop.inn_translations (1)", "de Die Glocke", "shop.inn town")

	var previews []preview
	if err := json.Unmarshal([]byte(invoke(t, exitOK, "preview", "--json", "--from", english, german).stdout), &previews); err != nil {
		t.Fatal(err)
	}
	const want = `[{"code":7,"extras":{"pets":true},"opened":"1999-05-01","supplier":"inns","title":"The Bell","town":null}]`
	if got, _ := json.Marshal(previews[0].Tables["shop.inn"]); string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}

	t.Setenv("HOTELSYNC_LANGUAGES", "en,fr")
	invoke(t, exitUsage, "preview", "--from", english).shows(t, `HOTELSYNC_LANGUAGES: the profile inns has no language`)
}
