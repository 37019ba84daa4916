package mapping

import (
	"bytes"
	"regexp"

	"hotelsync/internal/model/coltype"
)

var groupedByPoints = regexp.MustCompile(`^-?[1-9]\d{0,2}(?:\.\d{3})+$`)

// withDecimalPoint leaves all but numbers alone: in a column of text, 1,5 may be a list.
func (m *mapper) withDecimalPoint(text []byte, of *coltype.Type) []byte {
	switch {
	case !m.document.DecimalComma:
		return text
	case of.IsInteger() && groupedByPoints.Match(text):
		return bytes.ReplaceAll(text, []byte("."), nil)
	case of.IsInteger(), of.Kind == coltype.Real, of.Kind == coltype.Double, of.Kind == coltype.Numeric:
		return m.document.Number(text)
	}
	return text
}
