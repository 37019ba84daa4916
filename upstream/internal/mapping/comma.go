package mapping

import (
	"bytes"

	"hotelsync/internal/model/coltype"
	"hotelsync/upstream/internal/jsonpath"
)

// withDecimalPoint leaves all but numbers alone: in a column of text, 1,5 may be a list.
func (m *mapper) withDecimalPoint(text []byte, of *coltype.Type) []byte {
	isNumber := of.IsInteger() || of.Kind == coltype.Real || of.Kind == coltype.Double || of.Kind == coltype.Numeric
	switch {
	case m.document.Numbers == jsonpath.DecimalPoint || !isNumber:
		return text
	case !bytes.Equal(text, m.lastRead): // a constant or a product has a decimal point
		return jsonpath.EitherSign.Plain(text)
	case of.IsInteger():
		return jsonpath.DecimalComma.Plain(text)
	}
	return m.document.Number(text)
}
