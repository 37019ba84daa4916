package simcheck

import (
	"cmp"
	"slices"
	"strconv"

	"hotelsync/internal/demo/simulator"
)

// row holds values as PostgreSQL prints them.
type row []string

// null cannot be mistaken for stored text, which never holds NUL.
const null = "\x00"

// table says what a table holds for a hotel.
type table struct {
	name     string
	columns  []string // the key's come first
	keyWidth int
	where    string // picks the rows to look at; empty for all
	// rows are in the order of the key.
	rows func(h *simulator.Hotel) []row
	// outlives reports whether a row may stay when its hotel does not exist. Nil: never.
	outlives func(stored row) bool
}

var tables = []table{
	{
		name: "hotels", keyWidth: 1,
		columns: []string{"hotel_id", "name", "type", "chain", "stars", "phone", "email"},
		rows: func(h *simulator.Hotel) []row {
			return []row{{h.ID, text(h.Name), text(h.Type), text(h.Chain), single(h.Stars), text(h.Phone), text(h.Email)}}
		},
	},
	{
		name: "hotel_locations", keyWidth: 1,
		columns: []string{"hotel_id", "address", "city", "region", "postal_code", "country", "latitude", "longitude"},
		rows: func(h *simulator.Hotel) []row {
			a := h.Address
			return []row{{h.ID, text(a.Line), text(a.City), text(a.Region), text(a.PostalCode), text(a.Country), double(a.Latitude), double(a.Longitude)}}
		},
	},
	{
		name: "hotel_descriptions", keyWidth: 2,
		columns: []string{"hotel_id", "position", "language", "kind", "body"},
		rows: func(h *simulator.Hotel) (rows []row) {
			for i, d := range h.Descriptions {
				rows = append(rows, row{h.ID, strconv.Itoa(i + 1), text(d.Language), text(d.Kind), text(d.Text)})
			}
			return rows
		},
	},
	{
		name: "hotel_policies", keyWidth: 2,
		columns: []string{"hotel_id", "position", "kind", "body"},
		rows: func(h *simulator.Hotel) (rows []row) {
			for i, p := range h.Policies {
				rows = append(rows, row{h.ID, strconv.Itoa(i + 1), text(p.Kind), text(p.Text)})
			}
			return rows
		},
	},
	{
		name: "hotel_rooms", keyWidth: 2,
		columns: []string{"hotel_id", "room_id", "name", "description", "max_occupancy", "size_sqm"},
		rows: func(h *simulator.Hotel) (rows []row) {
			for _, r := range h.Rooms {
				rows = append(rows, row{h.ID, r.ID, text(r.Name), text(r.Description), integer(r.MaxOccupancy), single(r.SizeSqm)})
			}
			return sortedByTextKey(rows)
		},
	},
	{
		name: "hotel_images", keyWidth: 2,
		columns: []string{"hotel_id", "position", "url", "caption", "is_cover"},
		rows: func(h *simulator.Hotel) (rows []row) {
			for i, image := range h.Images {
				rows = append(rows, row{h.ID, strconv.Itoa(i + 1), text(image.URL), text(image.Caption), boolean(image.IsCover)})
			}
			return rows
		},
	},
	{
		name: "hotel_amenities", keyWidth: 2,
		columns: []string{"hotel_id", "code", "name"},
		rows: func(h *simulator.Hotel) (rows []row) {
			for _, a := range h.Amenities {
				rows = append(rows, row{h.ID, a.Code, text(a.Name)})
			}
			return sortedByTextKey(rows)
		},
	},
	{
		name: "hotel_summaries", keyWidth: 1,
		columns: []string{"hotel_id", "name", "city", "country", "room_count", "image_count", "amenity_count", "cover_image_url", "active"},
		rows: func(h *simulator.Hotel) []row {
			return []row{{
				h.ID, text(h.Name), text(h.Address.City), text(h.Address.Country),
				strconv.Itoa(len(h.Rooms)), strconv.Itoa(len(h.Images)), strconv.Itoa(len(h.Amenities)),
				coverURL(h.Images), boolean(true),
			}}
		},
		outlives: func(stored row) bool { return stored[len(stored)-1] == boolean(false) },
	},
	{
		name: "hotel_ratings", keyWidth: 1,
		columns:  []string{"hotel_id", "review_count", "score"},
		rows:     rating,
		outlives: func(row) bool { return true },
	},
}

func sortedByTextKey(rows []row) []row {
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a[1], b[1]) })
	return rows
}

func coverURL(images []simulator.Image) string {
	if len(images) == 0 {
		return null
	}
	cover := slices.IndexFunc(images, func(image simulator.Image) bool { return image.IsCover })
	return images[max(cover, 0)].URL
}

func rating(h *simulator.Hotel) []row {
	count, points := 0, 0.0
	for _, review := range h.Reviews {
		count += review.Count
		points += 10 * review.Score * float64(review.Count) / review.Scale
	}
	score := null
	if count > 0 {
		score = single(new(points / float64(count)))
	}
	return []row{{h.ID, strconv.Itoa(count), score}}
}

func text(value string) string { return cmp.Or(value, null) }

func boolean(value bool) string { return strconv.FormatBool(value)[:1] }

func integer(value *int) string {
	if value == nil {
		return null
	}
	return strconv.Itoa(*value)
}

func single(value *float64) string { return float(value, 32) }

func double(value *float64) string { return float(value, 64) }

func float(value *float64, bits int) string {
	if value == nil {
		return null
	}
	return strconv.FormatFloat(*value, 'f', -1, bits)
}
