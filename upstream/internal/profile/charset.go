package profile

import (
	"io"
	"mime"
	"net/http"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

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

func (c Charset) Decode(text []byte) []byte {
	if c.isUTF8() {
		return text
	}
	decoded, _ := c.encoding.NewDecoder().Bytes(text) // a bad byte gives U+FFFD, and no error
	return decoded
}

func (c Charset) Reader(text io.Reader) io.Reader {
	if c.isUTF8() {
		return text
	}
	return c.encoding.NewDecoder().Reader(text)
}
