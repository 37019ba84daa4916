package profile

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"hotelsync/upstream/internal/split"
	"hotelsync/upstream/internal/yamlnode"
)

// Charset turns a supplier's text into UTF-8. The zero value is undeclared, which for JSON means UTF-8.
type Charset struct{ encoding encoding.Encoding }

func readCharset(n yamlnode.Node) Charset {
	if !n.Present() {
		return Charset{}
	}
	named, err := htmlindex.Get(n.Text())
	if err != nil {
		n.Fail("is unknown; use a name such as utf-8, iso-8859-15 or shift_jis")
	}
	return Charset{named}
}

// OrDeclaredIn returns c if the profile has set it, or else the charset of the Content-Type.
func (c Charset) OrDeclaredIn(header http.Header) Charset {
	_, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if c.encoding != nil || parameters["charset"] == "" {
		return c
	}
	declared, _ := htmlindex.Get(parameters["charset"]) // a name such as utf8mb4 declares nothing
	return Charset{declared}
}

// isUTF8 text is not decoded: only the values that are stored get checked.
func (c Charset) isUTF8() bool { return c.encoding == nil || c.encoding == unicode.UTF8 }

// A declaration is the very first thing in XML.
const declarationBytes = 100

var xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)["']`)

// orMarkedIn heeds a text's own word on its charset: a byte order mark before all else, and an XML declaration last.
func (c Charset) orMarkedIn(start []byte) Charset {
	switch {
	case bytes.HasPrefix(start, []byte("\uFEFF")):
		return Charset{}
	case bytes.HasPrefix(start, []byte("\xff\xfe")), bytes.HasPrefix(start, []byte("\xfe\xff")):
		return Charset{unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)}
	case c.encoding != nil || !bytes.HasPrefix(start, []byte("<?xml")):
		return c
	}
	match := xmlDeclaration.FindSubmatch(start)
	if match == nil || bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) { // UTF-16 could not have been matched
		return c
	}
	declared, _ := htmlindex.Get(string(match[1]))
	return Charset{declared}
}

// Decode returns the text in UTF-8.
func (c Charset) Decode(text []byte) []byte {
	c = c.orMarkedIn(text)
	if c.isUTF8() {
		return text
	}
	decoded, _ := c.encoding.NewDecoder().Bytes(text) // a bad byte gives U+FFFD, and no error
	return decoded
}

// Reader is Decode for a stream. It waits for the first bytes.
func (c Charset) Reader(text io.Reader) io.Reader {
	start, text := split.Peek(text, declarationBytes, func(start []byte) bool { return len(start) > 2 && start[0] != '<' })
	c = c.orMarkedIn(start)
	if c.isUTF8() {
		return text
	}
	return c.encoding.NewDecoder().Reader(text)
}
