package catalogue

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"

	"hotelsync/internal/model"
)

// values are Values that == compares.
type values struct {
	name, phone, giataID string
	address              address
	position             position
	stars                pgtype.Float8
}

type address struct{ street, city, postalCode, country string }

type position struct{ latitude, longitude pgtype.Float8 }

// copiedRoles are in the order of valueColumns.
var copiedRoles = []model.Role{
	model.Name, model.Address, model.City, model.PostalCode, model.Country, model.Latitude, model.Longitude, model.Stars, model.Phone, model.GiataID,
}

// parseValues reads the texts of copiedRoles.
func parseValues(texts []string) values {
	text := func(i int) string { return strings.TrimSpace(texts[i]) }
	v := values{name: text(0), address: address{text(1), text(2), text(3), text(4)}, stars: parseNumber(text(7), 10), phone: text(8), giataID: text(9)}
	latitude, longitude := parseNumber(text(5), 90), parseNumber(text(6), 180)
	// Suppliers send 0, 0 for a position that they lack, and 0 for a GIATA id.
	if latitude.Valid && longitude.Valid && (latitude.Float64 != 0 || longitude.Float64 != 0) {
		v.position = position{latitude, longitude}
	}
	if v.giataID == "0" {
		v.giataID = ""
	}
	return v
}

func parseNumber(text string, limit float64) pgtype.Float8 {
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) > limit {
		return pgtype.Float8{}
	}
	return pgtype.Float8{Float64: number, Valid: true}
}

// selectValues is the select list that targets receive.
const selectValues = `coalesce(name, ''), coalesce(address, ''), coalesce(city, ''), coalesce(postal_code, ''), coalesce(country, ''),
	latitude, longitude, stars, coalesce(phone, ''), coalesce(giata_id, '')`

func (v *values) targets(before ...any) []any {
	a, p := &v.address, &v.position
	return append(before, &v.name, &a.street, &a.city, &a.postalCode, &a.country, &p.latitude, &p.longitude, &v.stars, &v.phone, &v.giataID)
}

// row appends the fields of valueColumns.
func (v *values) row(before ...any) []any {
	a, p := &v.address, &v.position
	return append(before, orNull(v.name), orNull(a.street), orNull(a.city), orNull(a.postalCode), orNull(a.country),
		p.latitude, p.longitude, v.stars, orNull(v.phone), orNull(v.giataID))
}

// bestValues takes each value from the first hotel that has it. An address with a street goes before one without.
func bestValues(hotels []*hotel) (best values) {
	for _, h := range hotels {
		best.name, best.phone, best.giataID = cmp.Or(best.name, h.name), cmp.Or(best.phone, h.phone), cmp.Or(best.giataID, h.giataID)
		best.position, best.stars = cmp.Or(best.position, h.position), cmp.Or(best.stars, h.stars)
		if best.address == (address{}) || best.address.street == "" && h.address.street != "" {
			best.address = h.address
		}
	}
	return best
}

func (v *values) public() Values {
	number := func(n pgtype.Float8) *float64 {
		if !n.Valid {
			return nil
		}
		return &n.Float64
	}
	return Values{
		Name: v.name, Address: v.address.street, City: v.address.city, PostalCode: v.address.postalCode, Country: v.address.country,
		Latitude: number(v.position.latitude), Longitude: number(v.position.longitude), Stars: number(v.stars), Phone: v.phone, GiataID: v.giataID,
	}
}
