package request

import (
	"encoding/base64"
	"fmt"
	"html"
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
	// anyEscape stands for one sign in a URL, JSON or HTML. Servers differ in which
	// signs they escape: .NET writes + as \u002B, and Gson = as \u003d.
	anyEscape = `(?:%(?:25)?[0-9a-f]{2}){1,4}|(?:\\+u[0-9a-f]{4}){1,2}|&#?\w+;`
)

var signPattern = regexp.MustCompile(`[^0-9A-Za-z]`)

// Redactor removes credentials, and whatever is made from them, from text.
type Redactor struct {
	spellings  *regexp.Regexp // nil if there are no credentials
	signatures *regexp.Regexp
	inData     [][]byte
	later      atomic.Pointer[laterSecrets]
}

// Redactor returns the redactor for the signer's credentials.
func (s *Signer) Redactor() *Redactor {
	r := &Redactor{}
	var spellings []string
	for _, secret := range []string{s.key, s.secret} {
		if secret != "" {
			spellings = append(append(spellings, secret), base64Forms(secret)...)
		}
		if len(secret) >= minSecretInData {
			r.inData = append(r.inData, dataForms(secret)...)
		}
	}
	if s.key != "" && s.secret != "" {
		spellings = append(spellings, base64Forms(s.key+":"+s.secret)...)
	}
	if s.auth.basic != nil {
		spellings = append(spellings, s.basicToken(s.values(time.Time{})))
	}
	if len(spellings) > 0 {
		r.spellings = howeverEscaped(spellings)
	}
	if s.auth.signature != nil {
		r.signatures = s.auth.signature.pattern()
	}
	return r
}

func howeverEscaped(texts []string) *regexp.Regexp {
	var choices []string
	for _, text := range texts {
		choices = append(choices, signPattern.ReplaceAllStringFunc(strings.ToValidUTF8(text, "\uFFFD"), func(sign string) string {
			return `(?:\\*` + regexp.QuoteMeta(sign) + "|[+ ]|" + anyEscape + ")" // forms swap + and space
		}))
	}
	pattern := regexp.MustCompile("(?i)" + strings.Join(choices, "|"))
	pattern.Longest()
	return pattern
}

func base64Forms(secret string) []string {
	var forms []string
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(secret)))
	}
	return forms
}

// dataForms lists plain texts, since a regular expression is too slow for every reply.
func dataForms(secret string) [][]byte {
	spellings := []string{secret, url.QueryEscape(secret), escapeQuery(secret), url.PathEscape(secret), html.EscapeString(secret)}
	slices.Sort(spellings)
	var forms [][]byte
	for _, spelling := range slices.Compact(spellings) {
		forms = append(forms, []byte(spelling))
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
func (r *Redactor) Text(text string) string {
	for _, added := range r.added() {
		text = added.Text(text)
	}
	for _, pattern := range []*regexp.Regexp{r.signatures, r.spellings} {
		if pattern != nil {
			text = pattern.ReplaceAllLiteralString(text, mask)
		}
	}
	return text
}

// Data masks credentials that a supplier echoes within a hotel's values.
func (r *Redactor) Data(values interface{ Replace(old []byte, with string) }) {
	for _, added := range r.added() {
		added.Data(values)
	}
	for _, secret := range r.inData {
		values.Replace(secret, mask)
	}
}
