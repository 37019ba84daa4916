package request

import (
	"html"
	"strings"
	"unicode/utf8"
)

const (
	// escapeLeads begin an escape in a URL, in JSON and in HTML.
	escapeLeads = `%\&`
	// The limits keep a text that is all escapes from taking quadratic time.
	maxEscapeLayers = 64
	maxDigitNesting = 4
	maxEntityLength = 10
)

// unescape takes off one layer: it reads what follows lead as the rest of an escape.
// The character that it gives may itself be the lead of the next layer, as in %252B.
func unescape(lead rune, text []byte) (c rune, rest []byte, ok bool) {
	switch lead {
	case '%':
		return readHex(text, 2, maxDigitNesting)
	case '\\':
		c, rest = readByte(text, maxDigitNesting)
		if c == 'u' || c == 'U' {
			return readHex(rest, 4, maxDigitNesting)
		}
		return c, rest, c == '/' || c == '\\' || c == '"' || c == '\''
	case '&':
		return readEntity(text)
	}
	return 0, nil, false
}

// readByte reads a byte within an escape, which a later layer may have percent-escaped. It gives 0 at the end.
func readByte(text []byte, nesting int) (c rune, rest []byte) {
	if len(text) == 0 {
		return 0, nil
	}
	c, rest = rune(text[0]), text[1:]
	for layer := 0; c == '%' && nesting > 0 && layer < maxEscapeLayers; layer++ {
		inner, after, ok := readHex(rest, 2, nesting-1)
		if !ok {
			break
		}
		c, rest = inner, after
	}
	return c, rest
}

func readHex(text []byte, digits, nesting int) (number rune, rest []byte, ok bool) {
	for range digits {
		var digit rune
		digit, text = readByte(text, nesting)
		value := strings.IndexRune("0123456789abcdef", fold(digit))
		if value < 0 {
			return 0, nil, false
		}
		number = number<<4 | rune(value)
	}
	return number, text, true
}

func readEntity(text []byte) (c rune, rest []byte, ok bool) {
	entity := append(make([]byte, 0, 1+maxEntityLength), '&')
	for range maxEntityLength {
		c, text = readByte(text, maxDigitNesting)
		entity = append(entity, byte(c))
		if c == '=' || c <= ' ' {
			break // a URL's next parameter, or prose
		}
		if c == ';' {
			plain := html.UnescapeString(string(entity))
			first, size := utf8.DecodeRuneInString(plain)
			return first, text, size == len(plain)
		}
	}
	return 0, nil, false
}
