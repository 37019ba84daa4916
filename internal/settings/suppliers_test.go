package settings_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/settings"
)

func mustLoadFor(t *testing.T, supplier string, needs settings.Need) loaded {
	t.Helper()
	s, err := loadFor(supplier, needs)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestASuppliersOwnValueComesBeforeThePlainOne(t *testing.T) {
	setOnly(t, env{
		"SUPPLIERS": "HotelBeds, expedia-rapid,", "RATE": "7", "EXPEDIA_RAPID_RATE": "9", "HOTELBEDS_RATE": " ",
		"DATABASE_URL": "postgres://127.0.0.1/all", "HOTELBEDS_DATABASE_URL_FILE": fileWith(t, "postgres://127.0.0.1/own"),
	})
	for supplier, want := range map[string]string{
		"hotelbeds":     "[hotelbeds expedia-rapid] hotelbeds hotelbeds 7 postgres://127.0.0.1/own []\n",
		"expedia-rapid": "[hotelbeds expedia-rapid] expedia-rapid expedia_rapid 9 postgres://127.0.0.1/all []\n",
	} {
		s := mustLoadFor(t, supplier, settings.Database|settings.Profile)
		if got := fmt.Sprintln(s.process.Suppliers, s.Run.Profile.Name(), s.Run.Schema, s.Run.Rate, s.Run.DatabaseURL, s.Warnings); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFiveSettingsAreNeverShared(t *testing.T) {
	setOnly(t, env{
		"SUPPLIERS": "hotelbeds", "SUPPLIER": "tbo", "SCHEMA": "public", "UPSTREAM_URL": "http://127.0.0.1:1",
		"API_KEY": "plain-key", "API_SECRET_FILE": fileWith(t, "plain-secret"),
	})
	s, err := loadFor("hotelbeds", settings.Supplier)
	wantProblems(t, err, "HOTELBEDS_API_KEY", "HOTELBEDS_API_SECRET")
	if strings.Count(err.Error(), "never shared") != 2 || strings.Count(fmt.Sprint(s.Warnings), "never share it; set HOTELSYNC_HOTELBEDS_") != 5 {
		t.Errorf("the reason is not given: %v\n%q", err, s.Warnings)
	}
	options := s.Run.Supplier
	key, secret := options.Reread()
	if taken := options.BaseURL + options.Key + options.Secret + key + secret; taken != "" || s.Run.Schema != "hotelbeds" || s.Run.Profile.Name() != "hotelbeds" {
		t.Errorf("it took %q, schema %s and profile %s", taken, s.Run.Schema, s.Run.Profile.Name())
	}
}

func TestEachSupplierReadsItsOwnFileAgain(t *testing.T) {
	files := map[string]string{"a": fileWith(t, "old"), "b": fileWith(t, "old")}
	setOnly(t, env{"SUPPLIERS": "a,b", "A_API_KEY_FILE": files["a"], "B_API_KEY_FILE": files["b"]})
	for supplier, path := range files {
		reread := mustLoadFor(t, supplier, 0).Run.Supplier.Reread
		if err := os.WriteFile(path, []byte("new for "+supplier), 0o600); err != nil {
			t.Fatal(err)
		}
		if key, _ := reread(); key != "new for "+supplier {
			t.Errorf("%s got %q", supplier, key)
		}
	}
}

func TestAProblemNamesTheVariableThatWasSet(t *testing.T) {
	setOnly(t, env{"SUPPLIERS": "a,b,c", "RATE": "fast", "A_RATE": "slow", "C_RATE": "5", "B_API_KEY_FILE": fileWith(t, "")})
	_, err := loadFor("a", settings.Profile)
	wantProblems(t, err, "A_RATE", "A_SUPPLIER")
	_, err = loadFor("b", settings.Database)
	wantProblems(t, err, "RATE", "B_API_KEY_FILE", "DATABASE_URL")
	mustLoadFor(t, "c", 0)
}

func TestUnusableListsAreRefused(t *testing.T) {
	for list, want := range map[string]string{
		",": "names no supplier", "acme.yaml": "is no name", "a;b": "is no name", "hôtel": "is no name", strings.Repeat("a", 42): "is no name",
		"acme,ACME": "same variables", "a-b,a_b": "same variables",
	} {
		setOnly(t, env{"SUPPLIERS": list})
		process, err := settings.LoadProcess(0)
		wantProblems(t, err, "SUPPLIERS")
		if !strings.Contains(fmt.Sprint(err), want) || process.Suppliers == nil {
			t.Errorf("%q: got %v and the names %#v, want %q", list, err, process.Suppliers, want)
		}
	}
}

// If one did, some supplier's variable would also be a plain one, or another supplier's.
func TestNoSettingsNameEndsInAnothers(t *testing.T) {
	variables := mustLoad(t, 0, nil).Variables
	for _, long := range variables {
		for _, short := range variables {
			if strings.HasSuffix(strings.TrimPrefix(long.Name, settings.Prefix), "_"+strings.TrimPrefix(short.Name, settings.Prefix)) {
				t.Errorf("%s ends in %s", long.Name, short.Name)
			}
		}
	}
}

func TestNamesThatLookLikeSettingsKeepTheirOwnValues(t *testing.T) {
	setOnly(t, env{
		"SUPPLIERS": "api,max,acme,acme-api", "MAX_RUN_AGE": "1h", "MAX_MAX_RUN_AGE": "2h",
		"API_KEY": "plain", "API_API_KEY": "1", "ACME_API_KEY": "2", "ACME_API_API_KEY": "3",
	})
	for supplier, want := range map[string]string{"api": "1 1h0m0s", "max": " 2h0m0s", "acme": "2 1h0m0s", "acme-api": "3 1h0m0s"} {
		c := mustLoadFor(t, supplier, 0).Run
		if got := c.Supplier.Key + " " + c.MaxRunAge.String(); got != want {
			t.Errorf("%s: got %q, want %q", supplier, got, want)
		}
	}
}

func TestSuppliersMayNotMeetInASchema(t *testing.T) {
	setOnly(t, env{
		"SUPPLIERS": "a,b,c,c_sync,elsewhere", "DATABASE_URL": "postgres://127.0.0.1/hotels",
		"B_SCHEMA": "a", "B_DATABASE_URL": "postgres://other_role@127.0.0.1:5432/hotels",
		"ELSEWHERE_SCHEMA": "c", "ELSEWHERE_DATABASE_URL": "postgres://127.0.0.1/others",
	})
	for _, supplier := range []string{"a", "b", "c_sync"} {
		_, err := loadFor(supplier, 0)
		wantProblems(t, err, strings.ToUpper(supplier)+"_SCHEMA")
	}
	mustLoadFor(t, "c", 0)
	mustLoadFor(t, "elsewhere", 0)
}

func TestVariablesWithoutEffectGetAWarning(t *testing.T) {
	for name, want := range map[string]string{
		"ACME_APIKEY":           "did you mean HOTELSYNC_ACME_API_KEY?",
		"acme_rate":             "did you mean HOTELSYNC_ACME_RATE?",
		"ACNE_API_KEY":          "HOTELSYNC_SUPPLIERS names no supplier acne",
		"ACME_LISTEN":           "belongs to the whole process; set HOTELSYNC_LISTEN",
		"ACME_ADMIN_TOKEN_FILE": "belongs to the whole process; set HOTELSYNC_ADMIN_TOKEN_FILE",
	} {
		s := mustLoad(t, 0, env{"SUPPLIERS": "acme", name: "5"})
		if len(s.Warnings) != 1 || !strings.HasSuffix(s.Warnings[0], want) {
			t.Errorf("%s: got %q, want %q", name, s.Warnings, want)
		}
	}
	s := mustLoad(t, 0, env{"HOTELBEDS_API_KEY": "key"})
	if want := []string{"HOTELSYNC_HOTELBEDS_API_KEY is not a setting and is ignored; HOTELSYNC_SUPPLIERS names no supplier hotelbeds"}; !slices.Equal(s.Warnings, want) {
		t.Errorf("without the list: got %q", s.Warnings)
	}
}
