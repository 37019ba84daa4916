package transport

import (
	"net/url"
	"testing"
)

func TestAnotherOriginIsNamedByWhatDiffers(t *testing.T) {
	base := &url.URL{Scheme: "https", Host: "api.example", Path: "/v1"}
	for want, link := range map[string]*url.URL{
		"port":   {Scheme: "https", Host: "api.example:8443"},
		"scheme": {Scheme: "http", Host: "API.example"},
		"host":   {Scheme: "http", Host: "cdn.example"},
	} {
		if cause, _ := LeadsAway(link, base); cause != "leads to another "+want+", where the credentials must not go" {
			t.Errorf("%s: got %q, want another %s", link, cause, want)
		}
	}
}
