package baseline

import (
	"strconv"
	"strings"
)

// row is in the form that pgx takes.
type row = []any

// table maps hotels to one of the nine tables. The baselines replace the rows of all nine by delete and
// insert, which for the two aggregated tables is cheaper than the update that hotelsync must do.
type table struct {
	name    string
	columns []string
	// count is the number of a hotel's rows, and row gives one of them. The id comes boxed, once a hotel.
	count func(h *hotel) int
	row   func(h *hotel, id any, i int) row
}

func one(*hotel) int { return 1 }

var tables = []table{
	{
		"hotels", []string{"hotel_id", "name", "type", "chain", "stars", "phone", "email"}, one,
		func(h *hotel, id any, _ int) row { return row{id, h.Name, h.Type, h.Chain, h.Stars, h.Phone, h.Email} },
	},
	{
		"hotel_locations", []string{"hotel_id", "address", "city", "region", "postal_code", "country", "latitude", "longitude"}, one,
		func(h *hotel, id any, _ int) row {
			a := &h.Address
			return row{id, a.Line, a.City, a.Region, a.PostalCode, a.Country, a.Latitude, a.Longitude}
		},
	},
	{
		"hotel_descriptions", []string{"hotel_id", "position", "language", "kind", "body"},
		func(h *hotel) int { return len(h.Descriptions) },
		func(h *hotel, id any, i int) row {
			d := &h.Descriptions[i]
			return row{id, int32(i + 1), d.Language, d.Kind, d.Text}
		},
	},
	{
		"hotel_policies", []string{"hotel_id", "position", "kind", "body"},
		func(h *hotel) int { return len(h.Policies) },
		func(h *hotel, id any, i int) row {
			return row{id, int32(i + 1), h.Policies[i].Kind, h.Policies[i].Text}
		},
	},
	{
		"hotel_rooms", []string{"hotel_id", "room_id", "name", "description", "max_occupancy", "size_sqm"},
		func(h *hotel) int { return len(h.Rooms) },
		func(h *hotel, id any, i int) row {
			r := &h.Rooms[i]
			return row{id, r.ID, r.Name, r.Description, r.MaxOccupancy, r.SizeSqm}
		},
	},
	{
		"hotel_images", []string{"hotel_id", "position", "url", "caption", "is_cover"},
		func(h *hotel) int { return len(h.Images) },
		func(h *hotel, id any, i int) row {
			image := &h.Images[i]
			return row{id, int32(i + 1), image.URL, image.Caption, image.IsCover}
		},
	},
	{
		"hotel_amenities", []string{"hotel_id", "code", "name"},
		func(h *hotel) int { return len(h.Amenities) },
		func(h *hotel, id any, i int) row { return row{id, h.Amenities[i].Code, h.Amenities[i].Name} },
	},
	{
		"hotel_summaries", []string{"hotel_id", "name", "city", "country", "room_count", "image_count", "amenity_count", "cover_image_url", "active"}, one,
		func(h *hotel, id any, _ int) row {
			return row{id, h.Name, h.Address.City, h.Address.Country, int32(len(h.Rooms)), int32(len(h.Images)), int32(len(h.Amenities)), h.coverURL(), true}
		},
	},
	{
		"hotel_ratings", []string{"hotel_id", "review_count", "score"}, one,
		func(h *hotel, id any, _ int) row {
			count, score := h.rating()
			return row{id, count, score}
		},
	},
}

// TableNames lists the nine tables.
func TableNames() (names []string) {
	for _, t := range tables {
		names = append(names, t.name)
	}
	return names
}

func (t table) rows(hotels ...*hotel) (rows []row) {
	for _, h := range hotels {
		var id any = h.ID
		for i := range t.count(h) {
			rows = append(rows, t.row(h, id, i))
		}
	}
	return rows
}

func (t table) nameAndColumns() string { return t.name + " (" + strings.Join(t.columns, ", ") + ")" }

func (t table) insertSQL(rows int) string {
	sql := []byte("INSERT INTO " + t.nameAndColumns() + " VALUES (")
	for i := range rows * len(t.columns) {
		switch {
		case i == 0:
		case i%len(t.columns) == 0:
			sql = append(sql, "),("...)
		default:
			sql = append(sql, ',')
		}
		sql = strconv.AppendInt(append(sql, '$'), int64(i+1), 10)
	}
	return string(append(sql, ')'))
}
