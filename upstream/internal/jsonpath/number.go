package jsonpath

import (
	"bytes"
	"regexp"
)

var commaNumber = regexp.MustCompile(`^[-+]?(?:\d+|\d{1,3}(?:[. \x{a0}\x{202f}]\d{3})+),\d+$`)

// Number returns a text that is known to be meant as a number, with a point for its decimal comma. d may be nil.
func (d *Document) Number(text []byte) []byte {
	if d == nil || !d.DecimalComma || !commaNumber.Match(text) {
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
