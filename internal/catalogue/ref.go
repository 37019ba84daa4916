package catalogue

import (
	"strings"

	"hotelsync/internal/model"
)

// Ref names one supplier's hotel.
type Ref struct {
	Supplier string `json:"supplier"`
	HotelID  string `json:"hotel_id"`
}

// ParseRef reads SUPPLIER:ID. The id may hold further colons.
func ParseRef(text string) (Ref, error) {
	supplier, id, _ := strings.Cut(text, ":")
	ref := Ref{Supplier: strings.ToLower(strings.TrimSpace(supplier)), HotelID: strings.TrimSpace(id)}
	if ref.Supplier == "" || model.CheckID(ref.HotelID) != nil {
		return Ref{}, refuse(ErrInvalid, "%.80q names no hotel; write SUPPLIER:ID, such as acme:42", text)
	}
	return ref, nil
}

// String gives what ParseRef reads.
func (r Ref) String() string { return r.Supplier + ":" + r.HotelID }
