package coltype

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// appendInteger reads a whole number in any notation, such as 4.0 or 1e3, into size bytes.
func appendInteger(out, value []byte, size int) ([]byte, Problem) {
	if n, ok := readCount(value); ok && n < 1<<(8*size-1) {
		return appendSigned(out, int64(n), size), ""
	}
	const maxDigits = 19 // of a bigint; a uint64 holds any such number
	d, ok := readDecimal(value, make([]byte, 0, usualDigits))
	if !ok {
		return nil, Unreadable
	}
	if d.magnitude() > maxDigits {
		return nil, OutOfRange
	}
	var n uint64
	for power := d.magnitude() - 1; power >= 0; power-- {
		n = n*10 + uint64(d.digit(power))
	}
	most, sign := uint64(1)<<(8*size-1)-1, int64(1)
	if d.negative {
		most, sign = most+1, -1
	}
	switch {
	case n > most:
		return nil, OutOfRange
	case d.exponent < 0:
		return nil, Unreadable
	}
	return appendSigned(out, sign*int64(n), size), ""
}

// readCount reads up to 18 bare digits, which is how most whole numbers come.
func readCount(value []byte) (n uint64, ok bool) {
	for _, c := range value {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + uint64(c-'0')
	}
	return n, len(value) <= 18
}

func appendFloat(out, value []byte, bits int) ([]byte, Problem) {
	n, err := strconv.ParseFloat(string(value), bits)
	switch {
	case slices.ContainsFunc(value, func(c byte) bool { return c == 'x' || c == 'X' || c == '_' }): // Go's own spellings, which no supplier means
		return nil, Unreadable
	case math.IsInf(n, 0):
		return nil, OutOfRange
	case err != nil || math.IsNaN(n):
		return nil, Unreadable
	case bits == 32:
		return binary.BigEndian.AppendUint32(out, math.Float32bits(float32(n))), ""
	}
	return binary.BigEndian.AppendUint64(out, math.Float64bits(n)), ""
}

func formatFloat(n float64, bits int) string {
	switch {
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	}
	return strconv.FormatFloat(n, 'f', -1, bits)
}
