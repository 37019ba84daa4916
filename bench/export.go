package main

import (
	"bufio"
	"encoding/csv"
	"encoding/xml"
	"io"
	"slices"
	"strconv"

	"hotelsync/internal/demo/simulator"
)

// part is a hotel's own values, or one item of one of its lists.
type part struct {
	list   string   // its name in the reference API; empty for the hotel itself
	values []string // in the order of partFields; an empty one is null
}

var partFields = map[string][]string{
	"":             {"name", "type", "chain", "stars", "phone", "email", "line", "city", "region", "postal_code", "country", "latitude", "longitude"},
	"descriptions": {"language", "kind", "text"},
	"policies":     {"kind", "text"},
	"amenities":    {"code", "name"},
	"rooms":        {"room_id", "name", "description", "max_occupancy", "size_sqm"},
	"images":       {"url", "caption", "is_cover"},
	"reviews":      {"source", "score", "scale", "count"},
}

func partsOf(h *simulator.Hotel) (parts []part) {
	add := func(list string, values ...string) { parts = append(parts, part{list, values}) }
	a := h.Address
	add("", h.Name, h.Type, h.Chain, number(h.Stars), h.Phone, h.Email,
		a.Line, a.City, a.Region, a.PostalCode, a.Country, number(a.Latitude), number(a.Longitude))
	for _, d := range h.Descriptions {
		add("descriptions", d.Language, d.Kind, d.Text)
	}
	for _, p := range h.Policies {
		add("policies", p.Kind, p.Text)
	}
	for _, amenity := range h.Amenities {
		add("amenities", amenity.Code, amenity.Name)
	}
	for _, r := range h.Rooms {
		add("rooms", r.ID, r.Name, r.Description, number(r.MaxOccupancy), number(r.SizeSqm))
	}
	for _, image := range h.Images {
		add("images", image.URL, image.Caption, strconv.FormatBool(image.IsCover))
	}
	for _, r := range h.Reviews {
		add("reviews", r.Source, number(&r.Score), number(&r.Scale), number(&r.Count))
	}
	return parts
}

func number[T int | float64](value *T) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*value), 'f', -1, 64)
}

// writeCSV gives each part a row, and names its list in a column.
func writeCSV(w io.Writer, sim *simulator.Simulator) error {
	var fields []string
	for _, names := range partFields {
		fields = append(fields, names...)
	}
	slices.Sort(fields)
	headings := append([]string{"id", "list"}, slices.Compact(fields)...)
	out := csv.NewWriter(w)
	if err := out.Write(headings); err != nil {
		return err
	}
	row := make([]string, len(headings))
	for h := range sim.Hotels() {
		for _, p := range partsOf(h) {
			clear(row)
			row[0], row[1] = h.ID, p.list
			for i, name := range partFields[p.list] {
				row[slices.Index(headings, name)] = p.values[i]
			}
			if err := out.Write(row); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

// writeXML gives each value an element, and each item one that is named after its list.
func writeXML(w io.Writer, sim *simulator.Simulator) error {
	out := xmlWriter{bufio.NewWriter(w)}
	out.tag("hotels")
	for h := range sim.Hotels() {
		out.tag("hotel")
		out.value("id", h.ID)
		for _, p := range partsOf(h) {
			out.part(p)
		}
		out.tag("/hotel")
	}
	out.tag("/hotels")
	return out.buffer.Flush()
}

// xmlWriter leaves errors to its buffer's Flush, which returns the first.
type xmlWriter struct{ buffer *bufio.Writer }

func (x xmlWriter) tag(name string) { _, _ = x.buffer.WriteString("<" + name + ">") }

func (x xmlWriter) value(name, text string) {
	if text == "" {
		return
	}
	x.tag(name)
	_ = xml.EscapeText(x.buffer, []byte(text))
	x.tag("/" + name)
}

func (x xmlWriter) part(p part) {
	if p.list != "" {
		x.tag(p.list)
		defer x.tag("/" + p.list)
	}
	for i, name := range partFields[p.list] {
		x.value(name, p.values[i])
	}
}
