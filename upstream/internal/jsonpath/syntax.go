package jsonpath

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// The functions here check one piece of JSON that starts at in[at], and return
// where it ends, or invalid. A position kept in a register, and not in a
// decoder, is much of what makes them fast.

const (
	invalid  = -1
	maxDepth = 10_000

	// Multiplying a byte by eachByte repeats it through a word, to test eight bytes at once.
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// peek returns in[at], or zero if at is invalid or the end.
func peek(in []byte, at int) byte {
	if uint(at) < uint(len(in)) {
		return in[at]
	}
	return 0
}

// token returns the next byte that is not white space, and its position. The byte is zero if there is none.
func token(in []byte, at int) (byte, int) {
	for ; uint(at) < uint(len(in)); at++ {
		c := in[at]
		if c > ' ' {
			return c, at
		}
		if c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			break
		}
	}
	return 0, at
}

// skipValue passes a value that lies within depth arrays and objects.
func skipValue(in []byte, at, depth int) int {
	switch peek(in, at) {
	case '"':
		at, _ = skipString(in, at)
		return at
	case '{':
		return skipObject(in, at, depth+1)
	case '[':
		return skipArray(in, at, depth+1)
	case 't':
		return skipWord(in, at, "true")
	case 'f':
		return skipWord(in, at, "false")
	case 'n':
		return skipWord(in, at, "null")
	}
	return skipNumber(in, at)
}

func skipObject(in []byte, at, depth int) int {
	if depth > maxDepth {
		return invalid
	}
	c, at := token(in, at+1)
	if c == '}' {
		return at + 1
	}
	for c == '"' {
		at, _ = skipString(in, at)
		c, at = token(in, at)
		if c != ':' {
			break
		}
		c, at = token(in, at+1)
		if c == '"' { // the usual case, with one call less
			at, _ = skipString(in, at)
		} else {
			at = skipValue(in, at, depth)
		}
		c, at = token(in, at)
		if c != ',' {
			return closedBy('}', c, at)
		}
		c, at = token(in, at+1)
	}
	return invalid
}

func skipArray(in []byte, at, depth int) int {
	if depth > maxDepth {
		return invalid
	}
	c, at := token(in, at+1)
	if c == ']' {
		return at + 1
	}
	for {
		c, at = token(in, skipValue(in, at, depth))
		if c != ',' {
			return closedBy(']', c, at)
		}
		_, at = token(in, at+1)
	}
}

// closedBy passes the byte found at a position, which must be the bracket.
func closedBy(bracket, found byte, at int) int {
	if found != bracket {
		return invalid
	}
	return at + 1
}

func skipWord(in []byte, at int, word string) int {
	if end := at + len(word); end <= len(in) && string(in[at:end]) == word {
		return end
	}
	return invalid
}

func skipNumber(in []byte, at int) int {
	if peek(in, at) == '-' {
		at++
	}
	if peek(in, at) == '0' {
		at++
	} else {
		at = skipDigits(in, at)
	}
	if peek(in, at) == '.' {
		at = skipDigits(in, at+1)
	}
	if c := peek(in, at); c == 'e' || c == 'E' {
		c = peek(in, at+1)
		if c == '+' || c == '-' {
			at++
		}
		at = skipDigits(in, at+1)
	}
	return at
}

func skipDigits(in []byte, at int) int {
	start := at
	for uint(at) < uint(len(in)) && in[at]-'0' <= 9 {
		at++
	}
	if at == start {
		return invalid
	}
	return at
}

// skipString starts at the opening quote, and also reports whether the string has escapes.
func skipString(in []byte, at int) (end int, escaped bool) {
	for at++; ; {
		for ; at < len(in)-16; at += 16 {
			words := in[at : at+16]
			if found := specialBytes(binary.LittleEndian.Uint64(words)); found != 0 {
				at += bits.TrailingZeros64(found) / 8
				break
			}
			if found := specialBytes(binary.LittleEndian.Uint64(words[8:])); found != 0 {
				at += 8 + bits.TrailingZeros64(found)/8
				break
			}
		}
		switch c := peek(in, at); {
		case c == '"':
			return at + 1, escaped
		case c < ' ':
			return invalid, false
		case c != '\\':
			at++ // among the last few bytes
		case escapes[peek(in, at+1)] != 0:
			at, escaped = at+2, true
		case isCodeUnit(in[at:]):
			at, escaped = at+codeUnitLength, true
		default:
			return invalid, false
		}
	}
}

// specialBytes sets the high bit of the word's first quote, backslash or control
// character, and of no byte before it. Only these bytes borrow in the subtractions.
func specialBytes(word uint64) uint64 {
	// Flipping this bit moves the quote to just above the control characters.
	quoteOrControl := (word ^ 0x02*eachByte) - 0x21*eachByte
	backslash := (word ^ '\\'*eachByte) - eachByte
	return (quoteOrControl | backslash) &^ word & highBits
}

// escapes has what a byte means after a backslash.
var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

const codeUnitLength = len(`\u0000`)

var isHex = func() (table [256]bool) {
	for _, c := range "0123456789abcdefABCDEF" {
		table[c] = true
	}
	return table
}()

// isCodeUnit reports whether text begins with an escape such as \u00e9. It must stay small enough to be inlined.
func isCodeUnit(text []byte) bool {
	return len(text) >= codeUnitLength && text[0] == '\\' && text[1] == 'u' &&
		isHex[text[2]] && isHex[text[3]] && isHex[text[4]] && isHex[text[5]]
}

// codeUnit returns the value of the escape that text begins with, or invalid.
func codeUnit(text []byte) (unit rune) {
	if !isCodeUnit(text) {
		return invalid
	}
	for _, c := range text[2:codeUnitLength] {
		if c > '9' {
			c += 9 // so the low bits of a and A are ten
		}
		unit = unit<<4 | rune(c&0xF)
	}
	return unit
}

// appendUnescaped decodes what stands between a valid string's quotes. A lone surrogate becomes U+FFFD.
func appendUnescaped(out, content []byte) []byte {
	for {
		at := bytes.IndexByte(content, '\\')
		if at < 0 {
			return append(out, content...)
		}
		out = append(out, content[:at]...)
		if c := escapes[content[at+1]]; c != 0 {
			out, content = append(out, c), content[at+2:]
			continue
		}
		r := codeUnit(content[at:])
		content = content[at+codeUnitLength:]
		if utf16.IsSurrogate(r) {
			r = utf16.DecodeRune(r, codeUnit(content))
			if r != utf8.RuneError {
				content = content[codeUnitLength:]
			}
		}
		out = utf8.AppendRune(out, r)
	}
}
