package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func TestPreviewOfSavedRepliesAppliesOutcomesAndNeedsNoListing(t *testing.T) {
	useInns(t, regexp.MustCompile(`listing: .*`).ReplaceAllLiteralString(innsProfile,
		`outcomes: [{when: "error == 'unknown'", is: gone}, {status: 200, text: ^Slow, is: throttled}]`))
	invokeWith(t.Context(), t, innReply, exitOK, "preview", "--from", "-").shows(t, "Bell")
	for reply, want := range map[string]string{`{"error": "unknown"}`: "it is gone", "Slow down": "the profile's outcomes make it throttled"} {
		invokeWith(t.Context(), t, reply, exitFailed, "preview", "--from", "-").shows(t, want)
		invokeWith(t.Context(), t, reply, exitFailed, "preview", "--from", "-", "--id", "7").shows(t, want)
	}
	invoke(t, exitUsage, "preview", "7").shows(t, "listing: is required")

	useInns(t, wholeInnsProfile+"outcomes: {when: busy, is: throttled}")
	invokeWith(t.Context(), t, `{"busy": true}`, exitFailed, "preview", "--from", "-").shows(t, "the profile's outcomes make it throttled")
}

func TestPreviewOfASavedPageFollowsTheRouteSetting(t *testing.T) {
	both := innsProfile + wholeInnsProfile[strings.Index(wholeInnsProfile, "bulk:"):]
	useInns(t, both)
	t.Setenv("HOTELSYNC_ROUTE", "bulk")
	invokeWith(t.Context(), t, `{"inns": [{"no": 1}]}`, exitOK, "preview", "--from", "-").shows(t, "Inn 1")
	useInns(t, both+"route: bulk")
	t.Setenv("HOTELSYNC_ROUTE", "id")
	invokeWith(t.Context(), t, innReply, exitOK, "preview", "--from", "-").shows(t, "Bell")
}

func TestPreviewRawPrintsOnlyTheReplies(t *testing.T) {
	useInns(t, innsProfile)
	fetched := invoke(t, exitOK, "preview", "7", "--raw")
	fetched.shows(t, "GET /inns/7/photos", "hotels (1)")
	if want := innReply + "\n" + photosReply + "\n"; fetched.stdout != want {
		t.Errorf("got %q, want %q", fetched.stdout, want)
	}
	invoke(t, exitFailed, "preview", "6", "--raw").shows(t, "nothing at /inns/6?token=[redacted]")
	invoke(t, exitOK, "preview", "--listing", "--raw").shows(t, `{"inns": [{"no": 9}]}`)
	invoke(t, exitUsage, "preview", "--raw", "--from", "-").shows(t, "--raw goes with neither")

	useInns(t, wholeInnsProfile)
	invoke(t, exitOK, "preview", "--raw").shows(t, `{"inns": [{"no": 7}, {"no": 8}]}`)
}

func TestPreviewRawShowsNoSecretOrControlCharacter(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, "Köln\r\n\t\x1b[2J\r\u009b\x9b\u202e "+innsKey+" "+strings.Join(strings.Split(innsKey, ""), "\x00")+" /dump?sig=1")
	}))
	defer server.Close()
	const safe = "Köln\n\t" + `\u001b[2J\u000d\u009b\x9b\u202e [redacted] [redacted] `
	for _, test := range []struct{ profile, want string }{
		{innsProfile, safe + "/dump?sig=1\n"},
		{"name: inns\nauth: {bearer: '{key}'}\nbulk: {path: /dump, file: url, id: id, tables: {hotels: {name: name}}}", safe + "[redacted]\n"},
	} {
		useInns(t, test.profile)
		t.Setenv("HOTELSYNC_UPSTREAM_URL", server.URL)
		if got := invoke(t, exitFailed, "preview", "7", "--raw").stdout; got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestPreviewListingTellsOfAShortfall(t *testing.T) {
	useInns(t, strings.Replace(innsProfile, `"{page}"}, paging: page`, `1}, total: "inns[0].no"`, 1))
	invoke(t, exitOK, "preview", "--listing").shows(t, "held 2 hotels, but their total is 7")
}
