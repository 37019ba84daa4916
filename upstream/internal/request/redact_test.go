package request

import (
	"bytes"
	"net/url"
	"strings"
	"testing"
)

type values []byte

func (v *values) Rewrite(edit func([]byte) []byte) { *v = edit(*v) }

func TestATokenIsMaskedInDataWhereverItStands(t *testing.T) {
	for token, echoes := range map[string][]string{
		"abc+defg":      {"ABC defg", "%61bc+defg", "abc+def%2567"},
		`50%25\u0041&b`: {`50%2525\\u0041&amp;b`},
		"geheim-äöü":    {`geheim-\u00e4\u00F6\u00fc`},
	} {
		r := &Redactor{}
		r.AddToken(token)
		for _, echo := range append(echoes, token, url.QueryEscape(url.QueryEscape(token))) {
			for length := range 30 {
				before := strings.Repeat(".", length) + "%"
				data := values(before + echo)
				r.Data(&data)
				if string(data) != before+mask {
					t.Fatalf("%q after %q: got %q", echo, before, data)
				}
			}
		}
	}
}

func BenchmarkData(b *testing.B) {
	r := (&Signer{auth: &Auth{}, key: "0f3a9c1d5e7b2a4c6d8e0f1a2b3c4d5e", secret: "Zx81kPq0Lm"}).Redactor()
	prose := strings.Repeat("The hotel stands by the river, a short walk from the old town. ", 15)
	data := values(bytes.Repeat([]byte(prose+"https://img.example.com/a%20b.jpg?k=1&o=2"), 10))
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		r.Data(&data)
	}
}
