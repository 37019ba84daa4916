package request

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"hash"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hotelsync/upstream/internal/yamlnode"
)

// Auth says which headers and credentials every request carries.
type Auth struct {
	OAuth2 *OAuth2 // nil if the supplier gives no tokens

	headers   []header
	query     []parameter
	basic     *[2]template // user and password
	signature *signature
	used      map[string]bool
	public    string // "key" or "secret" if that one is only an id, and so is not masked
}

// OAuth2 says how tokens are asked for.
type OAuth2 struct {
	TokenURL string // a path, or a whole URL
	Scopes   []string
	Basic    bool // the credentials go in a Basic header, and not in the form
}

type header struct {
	name  string
	value template
}

type signature struct {
	hash     func() hash.Hash
	of       template
	hmacKey  *template
	encoding string
}

var (
	hashes            = map[string]func() hash.Hash{"sha256": sha256.New, "sha512": sha512.New, "sha1": sha1.New, "md5": md5.New}
	headerNamePattern = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
)

// NewAuth reads a profile's auth and headers. Those that hold a language are left to each Endpoint.
func NewAuth(n, plainHeaders yamlnode.Node) *Auth {
	n.Only("key", "headers", "query", "basic", "bearer", "signature", "oauth2", "public")
	allowed := allow("key", "secret", "time", "time_ms")
	a := &Auth{used: allowed.used, headers: slices.DeleteFunc(allow(languagePlaceholders...).headers(plainHeaders), header.varies)}
	if public := n.Get("public"); public.Present() {
		a.public = public.Choice("key", "secret")
	}
	if s := n.Get("signature"); s.Present() {
		a.signature = allowed.signature(s)
		allowed.allowed = append(allowed.allowed, "signature")
	}
	a.headers = append(a.headers, allowed.headers(n.Get("headers"))...)
	a.query = allowed.parameters(n.Get("query"))
	if bearer := n.Get("bearer"); bearer.Present() {
		a.headers = append(a.headers, header{"Authorization", allowed.parse(bearer, "Bearer "+bearer.Text())})
	}
	if basic := n.Get("basic").Only("key", "user", "password"); basic.Present() {
		a.basic = &[2]template{allowed.template(basic.Get("user").Required()), allowed.template(basic.Get("password"))}
	}
	if oauth2 := n.Get("oauth2").Only("key", "token_url", "scope", "credentials"); oauth2.Present() {
		a.OAuth2, a.used["key"], a.used["secret"] = readOAuth2(oauth2), true, true
		if a.basic != nil || slices.ContainsFunc(a.headers, func(h header) bool { return strings.EqualFold(h.name, "Authorization") }) {
			oauth2.Fail("sets the Authorization header, so it cannot go with basic, bearer or such a header")
		}
	}
	if a.signature != nil && !a.used["signature"] {
		n.Get("signature").Fail("is never sent; put {signature} in a header or parameter")
	}
	return a
}

func readOAuth2(n yamlnode.Node) *OAuth2 {
	o := &OAuth2{TokenURL: readTokenURL(n.Get("token_url").Required()), Basic: n.Get("credentials").Choice("body", "basic") == "basic"}
	for _, scope := range n.Get("scope").Items() {
		o.Scopes = append(o.Scopes, scope.Text())
	}
	return o
}

func readTokenURL(n yamlnode.Node) string {
	u, err := url.Parse(n.Text())
	if err != nil || u.User != nil || !strings.HasPrefix(n.Text(), "/") && (u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		n.Fail("must start with / and is added to base_url, or be a whole URL without credentials")
		return ""
	}
	return u.String()
}

func (h header) varies() bool { return len(h.value.names) > 0 }

func (p placeholders) headers(n yamlnode.Node) []header {
	var headers []header
	for _, entry := range n.Entries() {
		if !headerNamePattern.MatchString(entry.Name()) || hasControl(entry.Text()) {
			entry.Fail("is not a valid HTTP header")
		}
		headers = append(headers, header{entry.Name(), p.template(entry.Required())})
	}
	return headers
}

func (p placeholders) signature(n yamlnode.Node) *signature {
	n.Only("key", "hash", "of", "hmac_key", "encoding")
	s := &signature{
		hash:     hashes[n.Get("hash").Required().Choice("sha256", "sha512", "sha1", "md5")],
		of:       p.template(n.Get("of").Required()),
		encoding: n.Get("encoding").Choice("hex", "upper_hex", "base64"),
	}
	if key := n.Get("hmac_key"); key.Present() {
		s.hmacKey = new(p.template(key))
	}
	return s
}

func (s *signature) sign(v Values) string {
	h := s.hash()
	if s.hmacKey != nil {
		h = hmac.New(s.hash, []byte(s.hmacKey.render(v, verbatim)))
	}
	h.Write([]byte(s.of.render(v, verbatim)))
	switch sum := h.Sum(nil); s.encoding {
	case "base64":
		return base64.StdEncoding.EncodeToString(sum)
	case "upper_hex":
		return strings.ToUpper(hex.EncodeToString(sum))
	default:
		return hex.EncodeToString(sum)
	}
}

// Needs reports which credentials the supplier takes.
func (a *Auth) Needs() (key, secret bool) { return a.used["key"], a.used["secret"] }

func (a *Auth) isTimeless() bool { return !a.used["time"] && !a.used["time_ms"] }

// Signer puts credentials on requests. It is safe for concurrent use.
type Signer struct {
	auth        *Auth
	key, secret string
	fixed       http.Header // for requests without a body, if the time plays no part
}

// Signer returns a signer with these credentials.
func (a *Auth) Signer(key, secret string) (*Signer, error) {
	if hasControl(key + secret) {
		return nil, errors.New("the API key or secret holds a line break or another control character")
	}
	s := &Signer{auth: a, key: key, secret: secret}
	if a.isTimeless() {
		s.fixed = s.header(s.values(time.Time{}))
	}
	return s, nil
}

// Sign replaces the request's header and URL. It changes neither in place.
func (s *Signer) Sign(r *http.Request, now time.Time) {
	if s.fixed != nil && s.auth.query == nil && r.Body == nil {
		r.Header = s.fixed
		return
	}
	v := s.values(now)
	r.Header = s.header(v)
	if r.Body != nil && r.Header.Get("Content-Type") == "" {
		r.Header.Set("Content-Type", "application/json")
	}
	if s.auth.query != nil {
		r.URL = s.withQuery(*r.URL, v)
	}
}

// withQuery first drops the stale credentials that a next-page link may repeat.
func (s *Signer) withQuery(u url.URL, v Values) *url.URL {
	kept := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.ContainsFunc(s.auth.query, func(p parameter) bool { return p.name == name })
	})
	u.RawQuery = appendQuery(strings.Join(kept, "&"), s.auth.query, v)
	return &u
}

func (s *Signer) values(now time.Time) Values {
	v := Values{Text: map[string]string{
		"key": s.key, "secret": s.secret,
		"time": strconv.FormatInt(now.Unix(), 10), "time_ms": strconv.FormatInt(now.UnixMilli(), 10),
	}}
	if s.auth.signature != nil {
		v.Text["signature"] = s.auth.signature.sign(v)
	}
	return v
}

func (s *Signer) header(v Values) http.Header {
	h := http.Header{"Accept": {"application/json"}, "Accept-Encoding": {"gzip"}, "User-Agent": {"hotelsync"}}
	for _, entry := range s.auth.headers {
		h.Set(entry.name, entry.value.render(v, verbatim))
	}
	if s.auth.basic != nil {
		h.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(s.basicPair(v))))
	}
	return h
}

func (s *Signer) basicPair(v Values) string {
	return s.auth.basic[0].render(v, verbatim) + ":" + s.auth.basic[1].render(v, verbatim)
}
