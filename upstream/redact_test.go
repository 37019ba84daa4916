package upstream

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

func TestCredentialsInAnImageURLAreMaskedHoweverTheyAreWritten(t *testing.T) {
	t.Parallel()
	everyByte := func(text string) (escaped string) {
		for _, c := range []byte(text) {
			escaped += fmt.Sprintf("%%%02x", c)
		}
		return escaped
	}
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	basic := inBase64(testKey + ":" + testSecret)
	p := must(loadText(t, imagesProfile(`{url: u}`)+"\nauth: {basic: {user: '{key}', password: '{secret}'}}"))
	for echo, want := range map[string]string{
		"key%2fwith%2bsigns%3d1234":                   "[redacted]",
		"key/with%2Bsigns=1234":                       "[redacted]",
		"key%252Fwith%25252bsigns%3D1234":             "[redacted]",
		`key\\\/with%5Cu002Bsigns&amp;#x3d;1234`:      "[redacted]",
		"%" + everyByte(testSecret):                   "%[redacted]",
		everyByte(everyByte(testKey)):                 "[redacted]",
		basic:                                         "[redacted]",
		"Basic%20" + url.QueryEscape(basic):           "Basic%20[redacted]",
		inBase64(testKey):                             "[redacted]",
		inBase64("k=" + testSecret + "&size=7"):       "az1[redacted]Qmc2l6ZT03",
		testKey + "," + testSecret:                    "[redacted],[redacted]",
		"key%2Fwith%2Bsigns%3D1235&a=%zz%25%5C&#x;&b": "key%2Fwith%2Bsigns%3D1235&a=%zz%25%5C&#x;&b",
	} {
		c := connect(t, p, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"u":%s}`, must(json.Marshal("/a.jpg?k="+echo+"&w=1")))
		}))
		wantRows(t, fetchOne(t, c, "h1"), nine.Images, "1|/a.jpg?k="+want+"&w=1|-|false")
		wantEqual(t, "message", c.Redact(echo), want)
	}
}

func TestBookingsAffiliateIDStaysInPhotoURLs(t *testing.T) {
	t.Parallel()
	const affiliate = "47114711"
	c := connect(t, must(must(LoadProfile("booking")).InLanguages([]string{"en", "de"})), http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/details") {
			known := r.Clone(r.Context())
			known.Header.Set("X-Affiliate-Id", "4711")
			serveBooking(w, known)
			return
		}
		fmt.Fprintf(w, `{"data":[{"id":1,"name":{"en-gb":"Inn"},"photos":[{"url":{"large":"/a.jpg?aid=%s&k=%s"}}]}]}`, r.Header.Get("X-Affiliate-Id"), testKey)
	}), func(o *Options) { o.BaseURL, o.Secret = o.BaseURL+"/3.2", affiliate })
	wantRows(t, fetchOne(t, c, "1"), nine.Images, "1|/a.jpg?aid="+affiliate+"&k=[redacted]|-|false")
}
