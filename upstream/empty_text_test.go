package upstream

import (
	"fmt"
	"strings"
	"testing"
)

const emptyTextProfile = plainListing + `
languages: {en: en, de: de}
model:
  standard: false
  tables:
    inn: {translate: [motto], columns: {title: text not null, phone: varchar(9) not null, motto: text, grade: char(2), extra: jsonb}}
    photo: {position: n, translate: [caption], columns: {url: text, caption: text not null}}
    owner: {columns: {name: text not null}}
    note: {columns: {body: text}}
calls:
  - name: hotel
    path: /h/{id}
    tables:
      inn:
        - {title: title, phone: [phone, {value: ""}], motto: ["motto.{language}", {value: ""}], grade: {value: ""}, extra: {value: ""}}
        - {phone: mobile}
      photo:
        - {each: photos, url: url, caption: ["caption.{language}", {value: ""}]}
        - {url: logo, caption: {value: ""}}
      owner: {name: [owner, {value: ""}]}
      note: {body: [note, {value: ""}]}`

func TestAnEmptyConstantIsAnEmptyText(t *testing.T) {
	t.Parallel()
	p := speaking(t, emptyTextProfile, "en", "de")
	h := mapOne(p, "7", `{"title":"Inn","phone":"","photos":[{"url":"a","caption":{"en":""}},null,{"url":"b","caption":{"de":"Hof"}}]}`)
	wantTable(t, p, h, "inn", `Inn||||""`)
	wantTable(t, p, h, "photo", "1|a|", "2|b|")
	wantTable(t, p, h, "owner")
	wantTable(t, p, h, "note", "")
	wantTable(t, p, h, "inn_translations")
	wantTable(t, p, h, "photo_translations", "2|de|Hof")
	wantEqual(t, "dropped", fmt.Sprint(h.Record.Dropped), "[]")

	h = mapOne(p, "7", `{"title":"Inn","mobile":"123","logo":"l"}`)
	wantTable(t, p, h, "inn", `Inn|123|||""`)
	wantTable(t, p, h, "photo", "1|l|")
}

func TestAMissingRequiredTextPointsToTheEmptyConstant(t *testing.T) {
	t.Parallel()
	p := speaking(t, strings.Replace(emptyTextProfile, `["caption.{language}", {value: ""}]`, "caption", 1))
	const advice = `; to store an empty text, map the column as [PATH, {value: ""}]`
	wantFailure(t, mapOne(p, "7", `{}`), "the hotel has no usable title for inn"+advice, 1)
	wantFailure(t, mapOne(p, "7", `{"title":"Inn","phone":"far too long"}`), "the hotel has no usable phone for inn", 1)
	h := mapOne(p, "7", `{"title":"Inn","photos":[{"url":"a"}]}`)
	wantEqual(t, "dropped", fmt.Sprint(h.Record.Dropped), "[{photo caption  row skipped: required value missing"+advice+"}]")
}

func TestAColumnThatMayBeEmptyProvesNoHotel(t *testing.T) {
	t.Parallel()
	_, err := loadText(t, strings.NewReplacer("title: title", `title: [title, {value: ""}]`, "- {phone: mobile}", "").Replace(emptyTextProfile))
	wantError(t, err, "needs id, root or expect")
}
