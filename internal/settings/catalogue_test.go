package settings_test

import (
	"strings"
	"testing"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/settings"
)

func loadCatalogue(t *testing.T, pairs ...string) (catalogue.Config, error) {
	t.Helper()
	for _, name := range settings.Given() {
		t.Setenv(name, "")
	}
	for _, pair := range append([]string{"DATABASE_URL=postgres://127.0.0.1/hotels", "SUPPLIERS=a,b,c", "CATALOGUE=catalogue"}, pairs...) {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(settings.Prefix+name, value)
	}
	process, err := settings.LoadProcess(0)
	if err != nil {
		t.Fatal(err)
	}
	return process.LoadCatalogue()
}

func TestCatalogueNeedsOnlyWhereTheTablesAre(t *testing.T) {
	config, err := loadCatalogue(t, "A_RATE=fast", "A_API_KEY_FILE=/absent", "A_SCHEMA=public", "B_DATABASE_URL=postgres://127.0.0.1/other", "C_SCHEMA=No Good")
	if err != nil || len(config.Suppliers) != 3 {
		t.Fatalf("got %+v, %v", config, err)
	}
	if got := config.Suppliers[0]; got != (catalogue.Supplier{Name: "a", Schema: "public", DatabaseURL: config.DatabaseURL}) {
		t.Errorf("a: got %+v", got)
	}
	if got := config.Suppliers[1]; got != (catalogue.Supplier{Name: "b", Schema: "b", DatabaseURL: "postgres://127.0.0.1/other"}) {
		t.Errorf("b: got %+v", got)
	}
	if config.Suppliers[2].Err == nil {
		t.Error("c would be read")
	}
}

func TestBadCatalogueSettingsNameTheCause(t *testing.T) {
	for pairs, want := range map[string]string{
		"CATALOGUE=":              "HOTELSYNC_CATALOGUE: not set",
		"SUPPLIERS=":              "HOTELSYNC_SUPPLIERS: not set",
		"DATABASE_URL=":           "HOTELSYNC_DATABASE_URL: not set",
		"CATALOGUE=Ours":          "no usable schema name",
		"C_SCHEMA=catalogue_sync": "belongs to supplier c",
		"CATALOGUE=b_sync":        "belongs to supplier b",
		"CATALOGUE=a A_DATABASE_URL=postgres://other@127.0.0.1/hotels": "belongs to supplier a",
	} {
		if _, err := loadCatalogue(t, strings.Fields(pairs)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", pairs, err, want)
		}
	}
}
