package coltype

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

// Replaced is the problem of a text that is stored, but has lost characters.
const Replaced Problem = "stored with replaced characters"

// IsFreeText reports whether the type is text of any length, for which Encode is CleanText.
func (t *Type) IsFreeText() bool { return t.Kind == Text && t.length() <= 0 }

// HoldsText reports whether a value of the type can have any characters in it.
func (t *Type) HoldsText() bool {
	return t.Kind == Text || t.Kind == Char || t.Kind == JSON || t.Kind == JSONB || t.Kind == Array
}

func (t *Type) encodeText(value []byte, scratch *[]byte) ([]byte, Problem) {
	value = CleanText(value)
	if value == nil || t.length() <= 0 {
		return value, ""
	}
	room := t.length() - utf8.RuneCount(value)
	switch {
	case room < 0 && len(value)-len(bytes.TrimRight(value, " ")) < -room:
		return nil, TooLong
	case room < 0:
		return value[:len(value)+room], "" // only spaces go, as on the server
	case room == 0 || t.Kind != Char:
		return value, ""
	}
	start := len(*scratch)
	*scratch = append(*scratch, value...)
	for range room {
		*scratch = append(*scratch, ' ')
	}
	return (*scratch)[start:], ""
}

// CleanText removes what PostgreSQL's text cannot hold. Empty text gives nil.
func CleanText(value []byte) []byte {
	text, _ := CheckText(value)
	return text
}

// CheckText is CleanText, and reports Replaced if the text has U+FFFD, from here or from an earlier decoding.
func CheckText(value []byte) (text []byte, problem Problem) {
	if rest := value[plainLength(value):]; len(rest) > 0 {
		replacement := []byte("\uFFFD")
		if !utf8.Valid(rest) || bytes.IndexByte(rest, 0) >= 0 {
			value = bytes.ReplaceAll(bytes.ToValidUTF8(value, replacement), []byte{0}, nil)
			rest = value
		}
		// Most texts lack even the first byte, which is much faster to look for.
		if bytes.IndexByte(rest, replacement[0]) >= 0 && bytes.Contains(rest, replacement) {
			problem = Replaced
		}
	}
	if len(value) == 0 {
		return nil, ""
	}
	return value, problem
}

// plainLength counts the ASCII bytes other than NUL that text begins with, or somewhat fewer if others follow.
func plainLength(text []byte) (n int) {
	if len(text) < 8 {
		for n < len(text) && text[n] != 0 && text[n] < utf8.RuneSelf {
			n++
		}
		return n
	}
	for ; n < len(text)-16; n += 16 {
		if words := text[n : n+16]; !isPlain(words[:8]) || !isPlain(words[8:]) {
			return n
		}
	}
	// At most 16 bytes are left, which two words cover by overlapping.
	if last := len(text) - 8; isPlain(text[min(n, last):]) && isPlain(text[last:]) {
		return len(text)
	}
	return n
}

// isPlain tests eight bytes at once. Subtracting one sets the high bit of a NUL.
func isPlain(eight []byte) bool {
	word := binary.LittleEndian.Uint64(eight)
	return (word|(word-0x0101010101010101))&0x8080808080808080 == 0
}
