package mixtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// setUpNine uses the nine tables, of which some are merged.
func (w *world) setUpNine(random *rand.Rand) {
	named := func(name string, mapped func(hotel, growth) []values) *table {
		return &table{name: name, hotelSQL: "t.hotel_id", mapped: mapped}
	}
	hotels := named("hotels", mainRow(func(h hotel) values { return values{"name": h.Name} })).translating("name")
	hotels.editable = []string{"fax"}
	rooms := named("hotel_rooms", eachOf("rooms", itemColumns{key: "room_id", text: "name"})).keyedBy("room_id").translating("name")
	policies := named("hotel_policies", eachOf("policies", itemColumns{key: "kind", text: "body"})).numberedBy("position", "kind").translating("body")
	summaries := named("hotel_summaries", oneRow(summary))
	summaries.onRemove = values{"active": "false"}
	ratings := named("hotel_ratings", oneRow(func(h hotel) values { return values{"review_count": fmt.Sprint(h.Reviews)} }))
	ratings.onRemove = values{}

	w.layout = layout{name: "nine", main: hotels, rooms: rooms, policies: policies, policyLink: "hotel_id", merged: map[string]bool{}, tables: []*table{
		hotels, rooms, summaries, ratings,
		named("hotel_locations", oneRow(func(h hotel) values { return values{"city": h.City} })),
		named("hotel_descriptions", eachOf("descriptions", itemColumns{key: "kind", text: "body"})).numberedBy("position", "kind").translating("body"),
		policies,
		named("hotel_images", eachOf("photos", itemColumns{key: "url", text: "caption", flag: "is_cover"})).numberedBy("position", "url").translating("caption"),
		named("hotel_amenities", eachOf("amenities", itemColumns{key: "code", text: "name"})).keyedBy("code").translating("name"),
	}}
	for _, name := range []string{"hotels", "hotel_rooms", "hotel_images", "hotel_policies"} {
		w.layout.merged[name] = random.IntN(3) == 0
	}
	w.migrate()
	w.site.Exec(`ALTER TABLE hotels ADD fax text`)
}

func summary(h hotel) values {
	photos := h.Lists["photos"]
	row := values{
		"name": h.Name, "city": h.City, "active": "true", "cover_image_url": "", "image_count": fmt.Sprint(len(photos)),
		"room_count": countKeys(h.Lists["rooms"]), "amenity_count": countKeys(h.Lists["amenities"]),
	}
	if len(photos) > 0 {
		cover := slices.IndexFunc(photos, func(it item) bool { return it.Flag })
		row["cover_image_url"] = photos[max(cover, 0)].Key
	}
	return row
}

func countKeys(list []item) string {
	keys := map[string]bool{}
	for _, it := range list {
		keys[it.Key] = true
	}
	return fmt.Sprint(len(keys))
}
