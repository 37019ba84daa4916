package split

import (
	"strings"

	"hotelsync/upstream/internal/jsonpath"
)

// decimalSigns notes the numbers of a file whose decimal sign cannot be a separator of thousands.
type decimalSigns struct{ commas, points bool }

func (n *decimalSigns) note(cell string) {
	const digits = "0123456789"
	cell = strings.TrimPrefix(cell, "-")
	rest := strings.TrimLeft(cell, digits)
	if len(rest) == len(cell) || len(rest) < len(",0") || len(rest) == len(",000") || strings.TrimLeft(rest[1:], digits) != "" {
		return
	}
	n.commas, n.points = n.commas || rest[0] == ',', n.points || rest[0] == '.'
}

// style goes by the separator where the numbers do not tell: spreadsheets use semicolons where the comma is taken.
func (n decimalSigns) style(separator rune) jsonpath.NumberStyle {
	switch {
	case n.commas && !n.points:
		return jsonpath.DecimalComma
	case n.commas == n.points && separator == ';':
		return jsonpath.EitherSign
	}
	return jsonpath.DecimalPoint
}
