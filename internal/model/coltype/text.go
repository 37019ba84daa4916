package coltype

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

func (t *Type) encodeText(value []byte, scratch *[]byte) ([]byte, Problem) {
	if value = CleanText(value); value == nil || t.length() <= 0 {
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
	if isPlain(value) {
		return value
	}
	if !utf8.Valid(value) {
		value = bytes.ToValidUTF8(value, []byte("\uFFFD"))
	}
	if bytes.IndexByte(value, 0) >= 0 {
		value = bytes.ReplaceAll(value, []byte{0}, nil)
	}
	if len(value) == 0 {
		return nil
	}
	return value
}

// isPlain reports whether the text is ASCII, without NUL and not empty. It tests eight bytes at once.
func isPlain(text []byte) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	if len(text) < 8 {
		for _, c := range text {
			if c == 0 || c >= utf8.RuneSelf {
				return false
			}
		}
		return len(text) > 0
	}
	// Subtracting one sets the high bit of a NUL.
	last := binary.LittleEndian.Uint64(text[len(text)-8:])
	seen := last | (last - ones)
	for ; len(text) > 8 && seen&highBits == 0; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		seen |= word | (word - ones)
	}
	return seen&highBits == 0
}
