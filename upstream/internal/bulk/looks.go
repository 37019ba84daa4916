package bulk

import (
	"bytes"
	"regexp"

	"hotelsync/upstream/internal/split"
)

// look is what a file's first bytes suggest, in words for a message.
type look string

const (
	nothing   look = "nothing"
	jsonText  look = "JSON"
	xmlText   look = "XML"
	webPage   look = "a web page"
	plainText look = "plain text, such as CSV"
	wideText  look = "UTF-16 without a byte order mark"
	packing   look = "something packed with gzip, zstd, zip, bzip2 or xz"
	binary    look = "binary data"
)

var htmlStart = regexp.MustCompile(`(?i)^(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)[\s>]`)

func looksLike(start []byte) look {
	switch signs := split.Signs(start); {
	case len(signs) == 0:
		return nothing
	case compressionOf(start) != Uncompressed, bytes.HasPrefix(start, []byte("BZh")), bytes.HasPrefix(start, []byte("\xfd7zXZ")):
		return packing
	case len(start) >= 4 && (start[0] == 0) != (start[1] == 0) && (start[2] == 0) != (start[3] == 0):
		return wideText
	case signs[0] == '{' || signs[0] == '[':
		return jsonText
	case htmlStart.Match(signs):
		return webPage
	case signs[0] == '<':
		return xmlText
	case bytes.IndexByte(start, 0) >= 0:
		return binary
	}
	return plainText
}

var remedies = map[look]string{
	jsonText:  "set format: json under the profile's bulk",
	xmlText:   "if it holds the hotels, set format: xml under the profile's bulk",
	plainText: "if it holds the hotels, set format: csv under the profile's bulk",
	webPage:   "check the address and the credentials",
	wideText:  "give the profile charset: utf-16le or utf-16be",
	packing:   "unpack it first",
	binary:    "save it as text; a tar archive must be unpacked first",
}
