package request

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	mask = "[redacted]"
	// A shorter credential could well stand in a hotel's text by chance.
	minSecretInData = 8
)

// Redactor removes credentials, and whatever is made from them, from text.
type Redactor struct {
	spellings  *regexp.Regexp // nil if there are no credentials
	signatures *regexp.Regexp
	inData     [][]byte
}

// Redactor returns the redactor for the signer's credentials and any others.
func (s *Signer) Redactor(others ...string) *Redactor {
	r := &Redactor{}
	secrets := append([]string{s.key, s.secret}, others...)
	var spellings []string
	for _, secret := range slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" }) {
		escaped := escapedForms(secret)
		spellings = append(spellings, escaped...)
		spellings = append(spellings, encodedForms(secret)...)
		if len(secret) >= minSecretInData {
			for _, form := range escaped {
				r.inData = append(r.inData, []byte(form))
			}
		}
	}
	if s.key != "" && s.secret != "" {
		spellings = append(spellings, encodedForms(s.key+":"+s.secret)...)
	}
	if s.auth.basic != nil {
		spellings = append(spellings, escapedForms(s.basicToken(s.values(time.Time{})))...)
	}
	if len(spellings) > 0 {
		for i, spelling := range spellings {
			spellings[i] = regexp.QuoteMeta(strings.ToValidUTF8(spelling, "\uFFFD"))
		}
		r.spellings = regexp.MustCompile("(?i)" + strings.Join(spellings, "|"))
		r.spellings.Longest()
	}
	if s.auth.signature != nil {
		r.signatures = s.auth.signature.pattern()
	}
	return r
}

func escapedForms(secret string) []string {
	quoted, _ := json.Marshal(secret) // a string always encodes
	inJSON := string(quoted[1 : len(quoted)-1])
	forms := []string{
		secret, url.QueryEscape(secret), escapeQuery(secret), url.PathEscape(secret), html.EscapeString(secret),
		inJSON, strings.ReplaceAll(inJSON, "/", `\/`), strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(secret),
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

func encodedForms(secret string) []string {
	var forms []string
	for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding} {
		forms = append(forms, escapedForms(encoding.EncodeToString([]byte(secret)))...)
	}
	return forms
}

// pattern goes by a signature's looks, since there is a new one every second.
func (s *signature) pattern() *regexp.Regexp {
	size := s.hash().Size()
	if s.encoding == "base64" {
		return regexp.MustCompile(fmt.Sprintf(`(?i)(?:[a-z0-9+/]|\\/|%%2[bf]){%d,}(?:=|%%3d|\\u003d)+`, base64.RawStdEncoding.EncodedLen(size)))
	}
	return regexp.MustCompile(fmt.Sprintf(`(?i)[0-9a-f]{%d,}`, 2*size))
}

// Text returns a message with every trace of the credentials masked.
func (r *Redactor) Text(text string) string {
	for _, pattern := range []*regexp.Regexp{r.signatures, r.spellings} {
		if pattern != nil {
			text = pattern.ReplaceAllLiteralString(text, mask)
		}
	}
	return text
}

// Data masks credentials that a supplier echoes within a hotel's data.
func (r *Redactor) Data(reply []byte) []byte {
	for _, secret := range r.inData {
		if bytes.Contains(reply, secret) {
			reply = bytes.ReplaceAll(reply, secret, []byte(mask))
		}
	}
	return reply
}
