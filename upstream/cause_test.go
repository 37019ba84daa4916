package upstream

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestMessagesNameTheirCauseAndWhatWasSeen(t *testing.T) {
	t.Parallel()
	const byLink, byCursor = `paging: link, next: next`, `paging: cursor, next: next, query: {c: "{cursor}"}`
	for _, test := range []struct {
		keys               string
		status             int
		header, body, want string // HOST is the server's
	}{
		{byLink, 200, "", " \n", "HTTP 200 with an empty body"},
		{byLink, 200, "Content-Encoding: br", "\x1b\x03", `the reply has a Content-Encoding that cannot be read: br`},
		{byLink, 200, "Content-Encoding: gzip", `{"list":[],"next":null}`, "the reply is not gzip, though its Content-Encoding says so"},
		{byLink, 302, "", "", "HTTP 302 is a redirect without a usable Location"},
		{byLink, 302, "Location: /login?session=s3", "", "valid JSON: after a redirect to /login: <html>"},
		{byLink, 302, "Location: /list", "", "too many redirects: the last leads to /list"},
		{byLink, 301, "Location: https://HOST/list", "", "HTTP 301 leads to another scheme, where the credentials must not go: https://HOST, not http://HOST"},
		{byLink, 200, "", listOf("a", `,"next":"https://HOST/list?t=s3"`), "leads to another scheme, where the credentials must not go: https://HOST, not http://HOST"},
		{byLink, 200, "", listOf("a", `,"next":"http://%zz/?t=s3"`), "is not a URL: http://%zz/"},
		{byLink, 200, "", listOf("a", `,"next":{"href":"/list"}`), "its link to the next page is an object or a list"},
		{byCursor, 200, "", listOf("a", `,"next":"x`+testKey+`"`), "would never end: x[redacted]"},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			profile := must(loadText(t, `name: test
auth: {bearer: "{key}"}
listing: {path: /list, ids: "list[*].id", `+test.keys+`}
bulk: {path: /list, root: "list[*]", id: id, tables: {hotels: {name: name}}, `+test.keys+`}`+oneCall))
			c := connect(t, profile, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path != "/list" {
					fmt.Fprint(w, map[bool]string{true: "<html>", false: `{"name":"Inn"}`}[r.URL.Path == "/login"])
					return
				}
				if name, value, ok := strings.Cut(test.header, ": "); ok {
					w.Header().Set(name, strings.ReplaceAll(value, "HOST", r.Host))
				}
				w.WriteHeader(test.status)
				fmt.Fprint(w, strings.ReplaceAll(test.body, "HOST", r.Host))
			}), knowing("h1"), func(o *Options) { o.Retries, o.Secret = 0, "" })
			_, listErr := listAll(t.Context(), c, time.Time{})
			_, _, bulkErr := readAll(t, c, Pass{})
			for _, err := range []error{listErr, bulkErr} {
				if wantError(t, err, strings.ReplaceAll(test.want, "HOST", c.sender.Base.Host)); strings.Contains(fmt.Sprint(err), "=s3") {
					t.Errorf("a link's parameters show in %v", err)
				}
			}
		})
	}
}

func TestARedirectOfTheFileIsNotBlamedOnTheProfile(t *testing.T) {
	t.Parallel()
	c := linkTo(t, dumpKeys, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "ftp://"+r.Host+"/a", http.StatusFound)
	})
	_, _, err := readAll(t, c, Pass{})
	wantError(t, err, `the redirect (HTTP 302) of the file's link is not an HTTP or HTTPS URL (its scheme is "ftp")`)
}
