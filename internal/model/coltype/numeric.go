package coltype

import (
	"encoding/binary"
	"fmt"
)

// A numeric's binary form is a count, a weight, a sign and a scale, then groups of four digits,
// all of 16 bits. pgtype's codec will not do: it loses the scale of zero.
const (
	numericNegative      = 0x4000
	numericNaN           = 0xC000
	numericInfinity      = 0xD000
	numericMinusInfinity = 0xF000

	maxNumericMagnitude = 131072
	maxNumericScale     = 16383
)

func (t *Type) appendNumeric(out, value []byte) ([]byte, Problem) {
	d, ok := readDecimal(value, make([]byte, 0, usualDigits))
	if !ok {
		return nil, Unreadable
	}
	most := maxNumericMagnitude
	if t.typmod != noTypmod {
		precision, scale := t.precisionAndScale()
		d, most = d.rounded(scale), precision-scale
	}
	var first, count, sign int // group n holds the powers of ten from 4n to 4n+3
	if len(d.digits) > 0 {
		first = (d.magnitude() - 1) >> 2
		count = first - d.exponent>>2 + 1
	}
	if d.scale > maxNumericScale || count > 0 && d.magnitude() > most {
		return nil, OutOfRange
	}
	if d.negative {
		sign = numericNegative
	}
	for _, n := range [...]int{count, first, sign, d.scale} {
		out = binary.BigEndian.AppendUint16(out, uint16(n))
	}
	for group := first; group > first-count; group-- {
		var n uint16
		for power := 4*group + 3; power >= 4*group; power-- {
			n = n*10 + uint16(d.digit(power))
		}
		out = binary.BigEndian.AppendUint16(out, n)
	}
	return out, ""
}

func formatNumeric(field []byte) string {
	count, first, sign := int(binary.BigEndian.Uint16(field)), int(signed(field[2:4])), binary.BigEndian.Uint16(field[4:])
	switch sign {
	case numericNaN:
		return "NaN"
	case numericInfinity:
		return "Infinity"
	case numericMinusInfinity:
		return "-Infinity"
	}
	d := decimal{negative: sign == numericNegative, exponent: 4 * (first - count + 1), scale: int(signed(field[6:8]))}
	for i := range count {
		d.digits = fmt.Appendf(d.digits, "%04d", binary.BigEndian.Uint16(field[8+2*i:]))
	}
	return string(d.trimmed().appendText(nil))
}
