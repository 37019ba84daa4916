package e2e

import (
	"maps"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
	. "hotelsync/internal/testkit/runtest"
)

// site adds the environment of real processes to a database and a supplier.
type site struct {
	*Site
	settings map[string]string
	showLog  func(args []string, log string) // of each process, if the test failed
}

func newSite(t *testing.T, options simulator.Options) *site {
	t.Parallel()
	return newSiteAt(t, pgtest.URL(t), options)
}

func newSiteAt(t *testing.T, url string, options simulator.Options) *site {
	s := NewSiteAt(t, url, options)
	showLog := func(args []string, log string) { t.Logf("log of hotelsync %v:\n%s", args, log[max(0, len(log)-6000):]) }
	return &site{s, map[string]string{
		"DATABASE_URL": url, "UPSTREAM_URL": s.Config.Supplier.BaseURL, "API_KEY": APIKey, "RATE": "0", "RETRY_WAIT": "10ms",
	}, showLog}
}

// loadedSite has had its first night.
func loadedSite(t *testing.T, options simulator.Options) *site {
	t.Parallel()
	s := newSiteAt(t, Migrated.URL(t), options)
	s.Load()
	return s
}

// with returns the same site under other settings, each given as NAME=value.
func (s *site) with(settings ...string) *site {
	other := *s
	other.settings = maps.Clone(s.settings)
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		other.settings[name] = value
	}
	return &other
}
