package runtest

import (
	"context"
	"sync"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
)

// catalogue is all that a first night's rows depend on.
type catalogue struct {
	hotels int
	shape  string
	seed   uint64
}

// firstNights has a *pgtest.Template for each catalogue, as many tests begin with the same.
var firstNights sync.Map

// LoadedSite is a new site that has had its first night.
func LoadedSite(t *testing.T, options simulator.Options) *Site {
	t.Parallel()
	template, _ := firstNights.LoadOrStore(catalogue{options.Hotels, options.Shape, options.Seed}, &pgtest.Template{
		From: &Migrated,
		Prepare: func(_ context.Context, url string) error {
			migratedSiteAt(t, url, simulator.Options{Hotels: options.Hotels, Shape: options.Shape, Seed: options.Seed}).Load()
			return nil
		},
	})
	return migratedSiteAt(t, template.(*pgtest.Template).URL(t), options)
}

// InEveryMode runs a test once for each write mode, on a site that has had its first night.
func InEveryMode(t *testing.T, options simulator.Options, test func(t *testing.T, s *Site)) {
	t.Parallel()
	for _, mode := range Modes {
		t.Run(string(mode), func(t *testing.T) {
			s := LoadedSite(t, options)
			s.Config.Mode = mode
			test(t, s)
			s.NoShadow()
		})
	}
}
