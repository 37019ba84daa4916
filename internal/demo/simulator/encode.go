package simulator

import (
	"encoding/json"
	"strconv"
)

// Replies are appended by hand, because the simulator shares its cores with what it measures.

func appendDetails(b []byte, h *Hotel) []byte {
	return append(appendDetailsMembers(appendText(b, `{"id":`, h.ID), h), '}')
}

func appendContent(b []byte, h *Hotel) []byte {
	return append(appendContentMembers(appendText(b, `{"id":`, h.ID), h), '}')
}

func appendWhole(b []byte, h *Hotel) []byte {
	return append(appendContentMembers(appendDetailsMembers(appendText(b, `{"id":`, h.ID), h), h), '}')
}

func appendDetailsMembers(b []byte, h *Hotel) []byte {
	b = appendText(b, `,"name":`, h.Name)
	b = appendText(b, `,"type":`, h.Type)
	b = appendText(b, `,"chain":`, h.Chain)
	b = appendFloat(b, `,"stars":`, h.Stars)
	b = appendText(b, `,"phone":`, h.Phone)
	b = appendText(b, `,"email":`, h.Email)
	b = appendText(b, `,"address":{"line":`, h.Address.Line)
	b = appendText(b, `,"city":`, h.Address.City)
	b = appendText(b, `,"region":`, h.Address.Region)
	b = appendText(b, `,"postal_code":`, h.Address.PostalCode)
	b = appendText(b, `,"country":`, h.Address.Country)
	b = appendFloat(b, `,"latitude":`, h.Address.Latitude)
	b = appendFloat(b, `,"longitude":`, h.Address.Longitude)
	b = appendObjects(b, `},"descriptions":`, h.Descriptions, func(b []byte, d *Description) []byte {
		b = appendText(b, `"language":`, d.Language)
		b = appendText(b, `,"kind":`, d.Kind)
		return appendText(b, `,"text":`, d.Text)
	})
	b = appendObjects(b, `,"policies":`, h.Policies, func(b []byte, p *Policy) []byte {
		b = appendText(b, `"kind":`, p.Kind)
		return appendText(b, `,"text":`, p.Text)
	})
	return appendObjects(b, `,"amenities":`, h.Amenities, func(b []byte, a *Amenity) []byte {
		b = appendText(b, `"code":`, a.Code)
		return appendText(b, `,"name":`, a.Name)
	})
}

func appendContentMembers(b []byte, h *Hotel) []byte {
	b = appendObjects(b, `,"rooms":`, h.Rooms, func(b []byte, r *Room) []byte {
		b = appendText(b, `"id":`, r.ID)
		b = appendText(b, `,"name":`, r.Name)
		b = appendText(b, `,"description":`, r.Description)
		b = appendInt(b, `,"max_occupancy":`, r.MaxOccupancy)
		return appendFloat(b, `,"size_sqm":`, r.SizeSqm)
	})
	b = appendObjects(b, `,"images":`, h.Images, func(b []byte, i *Image) []byte {
		b = appendText(b, `"url":`, i.URL)
		b = appendText(b, `,"caption":`, i.Caption)
		return strconv.AppendBool(append(b, `,"is_cover":`...), i.IsCover)
	})
	return appendObjects(b, `,"reviews":`, h.Reviews, func(b []byte, r *Review) []byte {
		b = appendText(b, `"source":`, r.Source)
		b = appendFloat(b, `,"score":`, &r.Score)
		b = appendFloat(b, `,"scale":`, &r.Scale)
		return appendInt(b, `,"count":`, &r.Count)
	})
}

func appendObjects[T any](b []byte, key string, list []T, appendFields func([]byte, *T) []byte) []byte {
	b = append(append(b, key...), '[')
	for i := range list {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(appendFields(append(b, '{'), &list[i]), '}')
	}
	return append(b, ']')
}

func appendFloat(b []byte, key string, value *float64) []byte {
	b = append(b, key...)
	if value == nil {
		return append(b, "null"...)
	}
	return strconv.AppendFloat(b, *value, 'f', -1, 64)
}

func appendInt(b []byte, key string, value *int) []byte {
	b = append(b, key...)
	if value == nil {
		return append(b, "null"...)
	}
	return strconv.AppendInt(b, int64(*value), 10)
}

// escapes holds JSON's spelling of each byte that cannot stand for itself in a string.
var escapes, needsEscape = func() (escapes [256]string, needed [256]bool) {
	for c := range '\\' + 1 {
		if c < ' ' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(string(c))
			escapes[c], needed[c] = string(quoted[1:len(quoted)-1]), true
		}
	}
	return escapes, needed
}()

func appendText(b []byte, key, text string) []byte {
	b = append(b, key...)
	if text == "" {
		return append(b, "null"...)
	}
	b = append(b, '"')
	start := 0
	for i := range len(text) {
		if needsEscape[text[i]] {
			b = append(append(b, text[start:i]...), escapes[text[i]]...)
			start = i + 1
		}
	}
	return append(append(b, text[start:]...), '"')
}
