package model

import (
	"math"
	"strings"
	"sync"
)

// The indexes of the nine tables in a model that has them.
const (
	Hotels = iota
	Locations
	Descriptions
	Policies
	Rooms
	Images
	Amenities
	Summaries
	Ratings
)

// Standard returns the model of the nine tables alone.
var Standard = sync.OnceValue(func() *Model {
	m, err := New(Spec{}, Binding{})
	if err != nil {
		panic(err)
	}
	return m
})

// columns reads a list such as "name text not null, phone text".
func columns(list string) (all []ColumnSpec) {
	for column := range strings.SplitSeq(list, ", ") {
		name, declared, _ := strings.Cut(column, " ")
		all = append(all, ColumnSpec{name, declared})
	}
	return all
}

// standardTables describes the nine as a profile would.
func standardTables() []TableSpec {
	return []TableSpec{
		Hotels: {
			Name: "hotels", Translate: []string{"name"},
			Columns: columns("name text not null, type text, chain text, stars real, phone text, email text"),
		},
		Locations: {
			Name:    "hotel_locations",
			Columns: columns("address text, city text, region text, postal_code text, country text, latitude double precision, longitude double precision"),
		},
		Descriptions: {Name: "hotel_descriptions", Position: "position", Translate: []string{"body"}, Columns: columns("language text, kind text, body text not null")},
		Policies:     {Name: "hotel_policies", Position: "position", Translate: []string{"body"}, Columns: columns("kind text, body text not null")},
		Rooms: {
			Name: "hotel_rooms", Key: []string{"room_id"}, Translate: []string{"name", "description"},
			Columns: columns("room_id text, name text, description text, max_occupancy integer, size_sqm real"),
		},
		Images:    {Name: "hotel_images", Position: "position", Identity: []string{"url"}, Translate: []string{"caption"}, Columns: columns("url text not null, caption text, is_cover boolean")},
		Amenities: {Name: "hotel_amenities", Key: []string{"code"}, Translate: []string{"name"}, Columns: columns("code text, name text")},
		Summaries: {
			Name: "hotel_summaries", Merge: true, KeepsRemoved: true, OnRemove: []Constant{{"active", "false"}},
			Columns: columns("name text not null, city text, country text, room_count integer, image_count integer, amenity_count integer, cover_image_url text, active boolean"),
		},
		Ratings: {Name: "hotel_ratings", Merge: true, KeepsRemoved: true, Columns: columns("review_count integer, score real")},
	}
}

func between(lowest, highest float64) rule { return rule{bounded: true, min: lowest, max: highest} }

var standardRules = map[ColumnName]rule{
	{"hotels", "stars"}:              between(0, 7),
	{"hotel_locations", "country"}:   {country: true},
	{"hotel_locations", "latitude"}:  between(-90, 90),
	{"hotel_locations", "longitude"}: between(-180, 180),
	{"hotel_rooms", "max_occupancy"}: between(0, math.MaxInt32),
	{"hotel_rooms", "size_sqm"}:      between(0, math.MaxFloat32),
	{"hotel_images", "is_cover"}:     {falseByDefault: true},
}

// deriveAggregates marks the last two of the nine. Ratings take one source of reviews at a time.
func deriveAggregates(tables []*Table) {
	tables[Summaries].Derived, tables[Summaries].Inputs = true, nil
	tables[Ratings].Derived, tables[Ratings].Inputs = true, []Column{
		{Name: "count", Type: builtIn("integer"), Required: true, rule: between(0, math.MaxInt32)},
		{Name: "score", Type: builtIn("double precision"), rule: between(0, math.MaxFloat32)},
		{Name: "scale", Type: builtIn("double precision"), rule: between(math.SmallestNonzeroFloat32, math.MaxFloat32)},
	}
}
