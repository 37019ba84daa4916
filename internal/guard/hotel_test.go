package guard

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"hotelsync/hotel"
	"hotelsync/internal/model"
	"hotelsync/store"
)

var shop = func() *model.Model {
	text := func(name string) model.ColumnSpec { return model.ColumnSpec{Name: name, Type: "text"} }
	m, err := model.New(model.Spec{WithoutStandard: true, Translated: true, Tables: []model.TableSpec{
		{
			Name: "property", Merge: true, KeepsRemoved: true, OnRemove: []model.Constant{{Column: "listed", Value: "false"}}, Translate: []string{"title"},
			Columns: []model.ColumnSpec{
				text("title"), text("phone"), text("fax"), {Name: "lat", Type: "double precision"}, {Name: "lng", Type: "double precision"},
				{Name: "reviews", Type: "integer"}, {Name: "listed", Type: "boolean"},
			},
		},
		{Name: "room", Position: "position", Translate: []string{"body"}, Columns: []model.ColumnSpec{text("body")}},
		{Name: "photo", Position: "position", Columns: []model.ColumnSpec{text("url"), text("caption")}},
	}}, model.Binding{})
	if err != nil {
		panic(err)
	}
	return m
}()

// property is a hotel of the shop. Empty text is NULL.
type property struct {
	title, german, phone, fax, lat, lng string
	reviews                             int
	unlisted                            bool
	// rooms are descriptions, and the first photos have captions.
	rooms, photos, captions []string
}

func (p property) rows() []model.Rows {
	rows := make([]model.Rows, len(shop.Tables))
	add := func(t *model.Table, values ...string) {
		fields := make([][]byte, 1+len(t.Columns))
		fields[0] = []byte("1")
		for i, value := range values {
			if value != "" {
				fields[i+1], _ = t.Columns[i].Type.Encode([]byte(value), new([]byte))
			}
		}
		rows[t.Index] = rows[t.Index].Append(fields...)
	}
	add(shop.Main, p.title, p.phone, p.fax, p.lat, p.lng, strconv.Itoa(p.reviews), fmt.Sprint(!p.unlisted))
	if p.german != "" {
		add(shop.Main.Translations, "de", p.german)
	}
	for i, body := range p.rooms {
		add(shop.Table("room"), strconv.Itoa(i+1), body)
	}
	captions := slices.Concat(p.captions, make([]string, len(p.photos)))
	for i, url := range p.photos {
		add(shop.Table("photo"), strconv.Itoa(i+1), url, captions[i])
	}
	return rows
}

// diffOf is what a comparison finds. A new hotel has no old rows.
func diffOf(old, fresh []model.Rows) *store.Item {
	item := &store.Item{Record: &hotel.Record{Languages: []hotel.Language{{Code: "de", Tables: shop.All()}}}}
	item.WasStored, item.Added = old != nil, old == nil
	if item.Added {
		old = make([]model.Rows, len(shop.Tables))
	}
	item.Stored = old
	for i, t := range shop.Tables {
		item.Changes = append(item.Changes, model.Change{Old: old[i], New: fresh[i]})
		if !bytes.Equal(old[i], fresh[i]) {
			item.Differs |= t.Set()
		}
	}
	return item
}

func sample() property {
	return property{
		title: "Hôtel Bella Vista", german: "Haus Schöne Aussicht", phone: "+34 971 123", lat: "39.5", lng: "2.6", reviews: 200,
		rooms:  []string{"A quiet room with a view of the sea", "A large suite under the roof", "Two beds and a bath"},
		photos: []string{"a.jpg", "b.jpg"}, captions: []string{"Pool", "Bar"},
	}
}

func sightingOf(change func(*property)) Sighting {
	p := sample()
	change(&p)
	return Look(shop, diffOf(sample().rows(), p.rows()))
}

func defaultTerms() Terms {
	return Terms{Mode: Hold, MaxChangePercent: 5, MaxRemovePercent: defaultRemovePercent, Writes: true}
}
