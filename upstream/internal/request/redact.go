package request

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const (
	mask = "[redacted]"
	// A shorter credential could well stand in a hotel's text by chance.
	minSecretInData = 8
	// tokensMasked is enough for a request under way to have been sent with one of them.
	tokensMasked = 4
	// anyEscape stands for one sign in a URL, JSON or HTML. Servers differ in which
	// signs they escape: .NET writes + as \u002B, and Gson = as \u003d.
	anyEscape = `(?:%(?:25)*[0-9a-f]{2}){1,4}|(?:\\+u[0-9a-f]{4}){1,2}|&#?\w+;`
)

// Redactor removes credentials, and whatever is made from them, from text. The zero Redactor removes nothing.
type Redactor struct {
	auth                *Auth
	signatures          *regexp.Regexp
	credentials, tokens []string
	inText, inData      atomic.Pointer[finder]
}

// Redactor returns the redactor for the signer's credentials.
func (s *Signer) Redactor() *Redactor {
	r := &Redactor{auth: s.auth}
	if s.auth.signature != nil {
		r.signatures = s.auth.signature.pattern()
	}
	r.AddCredentials(s.key, s.secret)
	return r
}

// AddCredentials masks another key and secret too. Calls of it and of AddToken must not overlap.
func (r *Redactor) AddCredentials(key, secret string) {
	r.credentials = append(r.credentials, (&Signer{auth: r.auth, key: key, secret: secret}).secrets()...)
	r.update()
}

// AddToken masks an access token too, in place of the oldest.
func (r *Redactor) AddToken(token string) {
	r.tokens = append([]string{token}, r.tokens[:min(len(r.tokens), tokensMasked-1)]...)
	r.update()
}

// secrets returns the texts that would let a reader make requests.
func (s *Signer) secrets() (secrets []string) {
	v := s.values(time.Time{})
	for _, name := range []string{"key", "secret"} {
		if name != s.auth.public {
			secrets = append(secrets, v.Text[name])
		}
	}
	if s.auth.signature != nil && s.auth.isTimeless() {
		secrets = append(secrets, v.Text["signature"])
	}
	if s.key != "" && s.secret != "" {
		secrets = append(secrets, s.key+":"+s.secret)
	}
	if s.auth.basic != nil && s.key+s.secret != "" {
		secrets = append(secrets, s.basicPair(v))
	}
	if s.auth.OAuth2 != nil && s.auth.OAuth2.Basic { // the standard has both escaped before they are joined
		secrets = append(secrets, url.QueryEscape(s.key)+":"+url.QueryEscape(s.secret))
	}
	return secrets
}

func (r *Redactor) update() {
	var inText, inData []string
	for _, secret := range slices.Concat(r.credentials, r.tokens) {
		if secret == "" {
			continue
		}
		forms := append(base64Forms(secret), secret)
		inText = append(inText, forms...)
		if len(secret) >= minSecretInData {
			inData = append(inData, forms...)
		}
	}
	r.inText.Store(newFinder(inText))
	r.inData.Store(newFinder(inData))
}

// base64Forms returns the secret in base64: alone, and as part of a longer text, where it can begin at any of a group's three bytes.
func base64Forms(secret string) (forms []string) {
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding} {
		alone := encoding.EncodeToString([]byte(secret))
		forms = append(forms, alone, strings.TrimRight(alone, "="))
		for offset := 0; offset < 3 && len(secret) >= minSecretInData; offset++ {
			shifted := encoding.EncodeToString(append(make([]byte, offset), secret...))
			// A character holds six bits. Those at the edges also depend on the secret's neighbours.
			forms = append(forms, shifted[(8*offset+5)/6:8*(offset+len(secret))/6])
		}
	}
	return forms
}

// pattern matches anything shaped like a signature, since there is a new one every second.
func (s *signature) pattern() *regexp.Regexp {
	size := s.hash().Size()
	if s.encoding == "base64" {
		return regexp.MustCompile(fmt.Sprintf(`(?i)(?:[a-z0-9]|\\*/|\+|%[1]s){%[2]d,}(?:=|%[1]s)+`, anyEscape, base64.RawStdEncoding.EncodedLen(size)))
	}
	return regexp.MustCompile(fmt.Sprintf(`(?i)[0-9a-f]{%d,}`, 2*size))
}

// Text returns a message with every trace of the credentials masked.
func (r *Redactor) Text(message string) string {
	text := []byte(message)
	found := r.inText.Load().find(text)
	if r.signatures != nil {
		for _, at := range r.signatures.FindAllIndex(text, -1) {
			found = append(found, span{at[0], at[1]})
		}
	}
	return string(masked(text, found))
}

// Data masks credentials that a supplier echoes within a hotel's values.
func (r *Redactor) Data(values interface{ Rewrite(func([]byte) []byte) }) {
	if f := r.inData.Load(); f != nil {
		values.Rewrite(func(text []byte) []byte { return masked(text, f.find(text)) })
	}
}

// masked puts one mask in place of spans that overlap.
func masked(text []byte, spans []span) []byte {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out []byte
	done := 0
	for _, s := range spans {
		if s.start >= done {
			out = append(append(out, text[done:s.start]...), mask...)
		}
		done = max(done, s.end)
	}
	return append(out, text[done:]...)
}
