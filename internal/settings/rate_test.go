package settings_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hotelsync/internal/settings"
	"hotelsync/upstream"
)

func TestRateDefaultsToTheProfiles(t *testing.T) {
	for _, c := range []struct {
		supplier, given string
		want            float64
	}{
		{"ratehawk", "", 20}, {"ratehawk", "50", 50}, {"ratehawk", "0", 0}, {"liteapi", "", 50},
	} {
		s := mustLoad(t, settings.Profile, env{"SUPPLIER": c.supplier, "RATE": c.given})
		if s.Run.Rate != c.want {
			t.Errorf("%s with HOTELSYNC_RATE=%q: got %g, want %g", c.supplier, c.given, s.Run.Rate, c.want)
		}
	}
}

func TestProfileRateMustBeANumberAboveZero(t *testing.T) {
	source, err := upstream.Source("reference")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "supplier.yaml")
	for _, rate := range []string{"0", "-1", "NaN", "Inf", "20/s"} {
		if err := os.WriteFile(path, []byte("rate: "+rate+"\n"+string(source)), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := upstream.LoadProfile(path)
		if err == nil || !strings.Contains(err.Error(), "line 1: rate: expected requests a second") {
			t.Errorf("rate %s: got %v", rate, err)
		}
	}
}
