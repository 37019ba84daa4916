package jsonpath

import (
	"bytes"
	"regexp"
)

// NumberStyle is how a document's texts write numbers.
type NumberStyle uint8

// With EitherSign 1,234 and 1.234 are the same. With DecimalComma the second is over a thousand.
const (
	DecimalPoint NumberStyle = iota
	EitherSign
	DecimalComma
)

var (
	commaNumber   = regexp.MustCompile(`^[-+]?(?:\d+|\d{1,3}(?:[. \x{a0}\x{202f}]\d{3})+),\d+$`)
	groupedNumber = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:[. \x{a0}\x{202f}]\d{3})+$`)
)

// Number returns a text that is known to be meant as a number, with a point for its decimal comma. d may be nil.
func (d *Document) Number(text []byte) []byte {
	if d == nil {
		return text
	}
	return d.Numbers.Plain(text)
}

// Plain returns a number in this style as JSON would write it, and any other text as it is.
func (style NumberStyle) Plain(text []byte) []byte {
	differs := style != DecimalPoint && commaNumber.Match(text) || style == DecimalComma && groupedNumber.Match(text)
	if !differs {
		return text
	}
	return bytes.Map(func(r rune) rune {
		switch r {
		case ',':
			return '.'
		case '.', ' ', '\u00a0', '\u202f':
			return -1
		}
		return r
	}, text)
}
