package mixtest

import (
	"fmt"
	"os"
	"strings"

	"hotelsync/store"
)

// setUpShop uses a shop's own tables, which also hold another supplier's hotel.
func (w *world) setUpShop() {
	schema, references := "shop.", "REFERENCES shop.property"
	if w.site.Config.Mode == store.Swap { // which refuses both
		schema, references = "", ""
	}
	script, err := os.ReadFile("testdata/shop.sql")
	w.must(err)
	w.site.Exec(strings.NewReplacer("{shop}", schema, "{references}", references, "{id}", w.idType()).Replace(string(script)))

	const hotelSQL = `concat(nullif(%[1]s.supplier, 'acme'), %[1]s.supplier_code)`
	property := &table{
		name: schema + "property", hotelSQL: fmt.Sprintf(hotelSQL, "t"), onRemove: values{"listed": "false"}, hasID: true, editable: []string{"fax"},
		mapped: mainRow(func(h hotel) values { return values{"title": h.Name, "listed": fmt.Sprint(h.Open)} }),
	}
	parentSQL := `(SELECT ` + fmt.Sprintf(hotelSQL, "p") + ` FROM ` + property.name + ` p WHERE p.id = t.property_id)`
	child := func(name, list string, columns itemColumns) *table {
		return &table{name: schema + name, hotelSQL: parentSQL, mapped: eachOf(list, columns)}
	}
	room := child("room", "rooms", itemColumns{key: "code", text: "title"}).keyedBy("code").translating("title").retiring()
	room.hasID = true
	rules := child("house_rule", "policies", itemColumns{key: "kind", text: "body"}).numberedBy("sort_order", "kind").translating("body")
	blurb := &table{name: schema + "blurb", hotelSQL: "t.supplier_code", mapped: eachOf("descriptions", itemColumns{key: "kind", text: "body"})}
	w.layout = layout{name: "shop", schema: schema, main: property, rooms: room, policies: rules, policyLink: "property_id", tables: []*table{
		property.translating("title"), room,
		child("photo", "photos", itemColumns{key: "url", text: "caption", flag: "cover"}).numberedBy("sort_order", "url").translating("caption").retiring(),
		rules,
		blurb.numberedBy("sort_order", "kind").translating("body"),
	}}
	if w.isMirrored() {
		w.addMirror()
	}
	w.migrate()
}

// expectOtherSupplier tells the model of the rows that shop.sql inserts.
func (w *world) expectOtherSupplier() {
	w.model.insert(row{table: w.layout.main, hotel: "otherH01", values: values{"title": "theirs", "listed": "true"}})
	w.model.insert(row{table: w.layout.rooms, hotel: "otherH01", values: values{"code": "k1", "title": "theirs"}})
}
