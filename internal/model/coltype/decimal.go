package coltype

import (
	"bytes"
	"strconv"
)

// usualDigits is room for the digits of most numbers, so that reading one allocates nothing.
const usualDigits = 40

// decimal is an exact number: digits times ten to the power of exponent.
type decimal struct {
	negative bool
	digits   []byte // ASCII, with no zero at either end, so empty for zero
	exponent int
	scale    int // how many digits show after the point
}

// readDecimal reads a number such as -1.50e3, and keeps its digits in buffer.
func readDecimal(value, buffer []byte) (d decimal, ok bool) {
	d.negative = value[0] == '-'
	if d.negative || value[0] == '+' {
		value = value[1:]
	}
	if i := bytes.IndexAny(value, "eE"); i >= 0 {
		exponent, err := strconv.ParseInt(string(value[i+1:]), 10, 30)
		if err != nil {
			return d, false
		}
		value, d.exponent = value[:i], int(exponent)
	}
	whole, fraction, _ := bytes.Cut(value, []byte("."))
	d.digits = append(append(buffer, whole...), fraction...)
	for _, c := range d.digits {
		if c < '0' || c > '9' {
			return d, false
		}
	}
	d.exponent -= len(fraction)
	d.scale = max(0, -d.exponent)
	return d.trimmed(), len(d.digits) > 0
}

func (d decimal) trimmed() decimal {
	short := bytes.TrimRight(d.digits, "0")
	d.exponent += len(d.digits) - len(short)
	d.digits = bytes.TrimLeft(short, "0")
	if len(d.digits) == 0 {
		return decimal{scale: d.scale}
	}
	return d
}

// magnitude is the number of digits before the point. It is negative where zeros follow the point.
func (d decimal) magnitude() int { return len(d.digits) + d.exponent }

// digit returns the digit that stands for the given power of ten.
func (d decimal) digit(power int) byte {
	if i := d.magnitude() - 1 - power; 0 <= i && i < len(d.digits) {
		return d.digits[i] - '0'
	}
	return 0
}

// rounded rounds half away from zero, as numeric does. It reuses d's digits.
func (d decimal) rounded(scale int) decimal {
	d.scale = max(0, scale)
	if d.exponent >= -scale {
		return d
	}
	up := d.digit(-scale-1) >= 5
	d.digits, d.exponent = d.digits[:max(0, d.magnitude()+scale)], -scale
	if !up {
		return d.trimmed()
	}
	for len(d.digits) > 0 && d.digits[len(d.digits)-1] == '9' {
		d.digits, d.exponent = d.digits[:len(d.digits)-1], d.exponent+1
	}
	if len(d.digits) == 0 {
		d.digits = append(d.digits, '0')
	}
	d.digits[len(d.digits)-1]++
	return d
}

// appendText writes the number as PostgreSQL prints a numeric.
func (d decimal) appendText(out []byte) []byte {
	if d.negative {
		out = append(out, '-')
	}
	for power := max(0, d.magnitude()-1); power >= -d.scale; power-- {
		if power == -1 {
			out = append(out, '.')
		}
		out = append(out, '0'+d.digit(power))
	}
	return out
}
