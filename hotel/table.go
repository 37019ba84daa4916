// Package hotel describes the nine tables once, and builds the record that
// holds one hotel's rows for all of them.
package hotel

import (
	"iter"
	"math"
	"slices"
)

// Table is one of the nine public tables.
type Table uint8

// The first seven tables are replaced hotel by hotel. The last two are
// aggregates, which are inserted or updated and never deleted from.
const (
	Hotels Table = iota
	Locations
	Descriptions
	Policies
	Rooms
	Images
	Amenities
	Summaries
	Ratings
)

// TableCount is the number of tables, for arrays indexed by Table.
const TableCount = 9

// Tables is a set of tables.
type Tables uint16

// The usual sets of tables.
const (
	Details    Tables = 1<<Summaries - 1
	Aggregates Tables = 1<<Summaries | 1<<Ratings
	All               = Details | Aggregates
)

// Set returns the set that holds only t.
func (t Table) Set() Tables { return 1 << t }

// Has reports whether t is in the set.
func (s Tables) Has(t Table) bool { return s&t.Set() != 0 }

// Each yields the set's tables in the order in which they are written.
func (s Tables) Each() iter.Seq[Table] {
	return func(yield func(Table) bool) {
		for t := range Table(TableCount) {
			if s.Has(t) && !yield(t) {
				return
			}
		}
	}
}

// Type is a column's PostgreSQL type.
type Type string

// The types that the tables use.
const (
	Text    Type = "text"
	Integer Type = "integer"
	Real    Type = "real"
	Double  Type = "double precision"
	Boolean Type = "boolean"
)

// Column is a column of a table, or a value that feeds one.
type Column struct {
	Name     string
	Type     Type
	Required bool // a row without it is skipped

	min, max float64
	country  bool // holds a two-letter country code
}

// shape says how many rows a hotel has in a table, and what tells them apart.
type shape uint8

const (
	oneRow     shape = iota
	positioned       // numbered from 1 in the supplier's order
	keyed            // keyed by the first value; of a repeated key, the first wins
)

func text(name string) Column     { return Column{Name: name, Type: Text} }
func required(name string) Column { return Column{Name: name, Type: Text, Required: true} }

func number(name string, t Type, lowest, highest float64) Column {
	return Column{Name: name, Type: t, min: lowest, max: highest}
}

func count(name string) Column { return number(name, Integer, 0, math.MaxInt32) }

var layouts = [TableCount]struct {
	name   string
	shape  shape
	values []Column // the columns after hotel_id and position
}{
	Hotels: {"hotels", oneRow, []Column{
		required("name"), text("type"), text("chain"), number("stars", Real, 0, 7), text("phone"), text("email"),
	}},
	Locations: {"hotel_locations", oneRow, []Column{
		text("address"), text("city"), text("region"), text("postal_code"),
		{Name: "country", Type: Text, country: true},
		number("latitude", Double, -90, 90), number("longitude", Double, -180, 180),
	}},
	Descriptions: {"hotel_descriptions", positioned, []Column{text("language"), text("kind"), required("body")}},
	Policies:     {"hotel_policies", positioned, []Column{text("kind"), required("body")}},
	Rooms: {"hotel_rooms", keyed, []Column{
		required("room_id"), text("name"), text("description"),
		count("max_occupancy"), number("size_sqm", Real, 0, math.MaxFloat32),
	}},
	Images:    {"hotel_images", positioned, []Column{required("url"), text("caption"), {Name: "is_cover", Type: Boolean}}},
	Amenities: {"hotel_amenities", keyed, []Column{required("code"), text("name")}},
	Summaries: {"hotel_summaries", oneRow, []Column{
		required("name"), text("city"), text("country"),
		count("room_count"), count("image_count"), count("amenity_count"),
		text("cover_image_url"), {Name: "active", Type: Boolean},
	}},
	Ratings: {"hotel_ratings", oneRow, []Column{count("review_count"), number("score", Real, 0, 10)}},
}

var reviewInputs = []Column{
	{Name: "count", Type: Integer, Required: true, max: math.MaxInt32},
	number("score", Double, 0, math.MaxFloat32),
	number("scale", Double, math.SmallestNonzeroFloat32, math.MaxFloat32),
}

// String returns the table's SQL name.
func (t Table) String() string { return layouts[t].name }

// Many reports whether a hotel can have several rows in the table.
func (t Table) Many() bool { return layouts[t].shape != oneRow }

// Columns returns the columns of a record's rows, in order. The first is
// hotel_id; where the table holds Many rows, the second completes the key.
func (t Table) Columns() []Column {
	columns := []Column{required("hotel_id")}
	if layouts[t].shape == positioned {
		columns = append(columns, count("position"))
	}
	return append(columns, layouts[t].values...)
}

// Inputs returns the values that Builder.Add takes for the table, in order.
// Ratings takes one source of reviews at a time, and Summaries takes nothing.
// The caller may change the slice.
func (t Table) Inputs() []Column { return slices.Clone(t.inputs()) }

// inputs is Inputs without the copy, for code that runs for every row.
func (t Table) inputs() []Column {
	switch t {
	case Summaries:
		return nil
	case Ratings:
		return reviewInputs
	default:
		return layouts[t].values
	}
}
