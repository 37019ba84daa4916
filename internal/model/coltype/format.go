package coltype

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
)

// Format turns a field that is not NULL into text that PostgreSQL casts back to the same value,
// under any DateStyle and TimeZone. It takes any value that the server sends, also one that Encode never gives.
func (t *Type) Format(field []byte) string {
	switch t.Kind {
	case Char:
		if t.length() > 0 {
			return strings.TrimRight(string(field), " ") // the cast pads it again
		}
	case Smallint, Integer, Bigint:
		return strconv.FormatInt(signed(field), 10)
	case Real:
		return formatFloat(t.Float(field), 32)
	case Double:
		return formatFloat(t.Float(field), 64)
	case Numeric:
		return formatNumeric(field)
	case Boolean:
		return strconv.FormatBool(field[0] != 0)
	case Date:
		return formatDate(signed(field))
	case Time:
		return formatTime(signed(field))
	case Timestamp:
		return formatTimestamp(signed(field), "")
	case Timestamptz:
		return formatTimestamp(signed(field), "+00")
	case UUID:
		return pgtype.UUID{Bytes: [16]byte(field), Valid: true}.String()
	case JSONB:
		return string(field[1:]) // after the version
	case Array:
		return t.formatArray(field)
	}
	return string(field)
}

// Float returns the number in a field of an integer or float type, and otherwise NaN.
func (t *Type) Float(field []byte) float64 {
	switch t.Kind {
	case Smallint, Integer, Bigint:
		return float64(signed(field))
	case Real:
		return float64(math.Float32frombits(binary.BigEndian.Uint32(field)))
	case Double:
		return math.Float64frombits(binary.BigEndian.Uint64(field))
	}
	return math.NaN()
}

// signed reads a big-endian integer of any size.
func signed(field []byte) int64 {
	n := int64(int8(field[0]))
	for _, b := range field[1:] {
		n = n<<8 | int64(b)
	}
	return n
}

// appendSigned writes a big-endian integer of the given number of bytes.
func appendSigned(out []byte, n int64, size int) []byte {
	for i := size - 1; i >= 0; i-- {
		out = append(out, byte(n>>(8*i)))
	}
	return out
}
