package coltype

import (
	"bytes"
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
