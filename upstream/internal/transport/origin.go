package transport

import (
	"cmp"
	"net/url"
	"strings"
)

func SameOrigin(a, b *url.URL) bool {
	usual := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && cmp.Or(a.Port(), usual) == cmp.Or(b.Port(), usual)
}

// LeadsAway says how a link's origin differs from the base's. It shows no path or query, which may hold a token.
func LeadsAway(link, base *url.URL) (cause, seen string) {
	part := "port"
	if !strings.EqualFold(link.Hostname(), base.Hostname()) {
		part = "host"
	} else if link.Scheme != base.Scheme {
		part = "scheme"
	}
	return "leads to another " + part + ", where the credentials must not go",
		link.Scheme + "://" + link.Host + ", not " + base.Scheme + "://" + base.Host
}
