package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"hotelsync/bench/recipe"
	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

func TestTheRecipeKeepsANormalisedSchemaInStep(t *testing.T) {
	page, err := recipe.Read("../docs/own-tables.md")
	if err != nil {
		t.Fatal(err)
	}
	profile := filepath.Join(t.TempDir(), "site.yaml")
	if err := os.WriteFile(profile, []byte(page.Profile), 0o600); err != nil {
		t.Fatal(err)
	}
	s := newSite(t, simulator.Options{Hotels: 20}).with("SUPPLIER="+profile, "LANGUAGES="+page.Languages)
	if s.Number(`SELECT count(*) FROM pg_available_extensions WHERE name = 'postgis'`) == 0 {
		t.Skip("this PostgreSQL has no PostGIS; scripts/install.sh postgis adds it to Debian's")
	}
	s.Exec(page.SQL)

	selects := func(query string, want ...string) {
		t.Helper()
		if got := Column[string](s.Site, query); !slices.Equal(got, want) {
			t.Errorf("%s\ngot %q, want %q", query, got, want)
		}
	}
	runUpdates := func(updated []string, args ...string) report {
		t.Helper()
		s.Exec(`UPDATE site.hotel SET updated_at = 'epoch'`)
		run := s.command(0, args...)
		if err := recipe.Check(t.Context(), s.settings["DATABASE_URL"]); err != nil {
			t.Fatalf("after %v: %v", args, err)
		}
		selects(`SELECT code FROM site.hotel WHERE updated_at > 'epoch' ORDER BY code`, updated...)
		return run
	}
	const (
		identities = `SELECT concat_ws(' ', id, code, slug) FROM site.hotel ORDER BY id`
		unlisted   = `SELECT code FROM site.hotel WHERE NOT listed`
		edited     = `SELECT concat_ws(' ', h.name, c.name) FROM site.hotel h JOIN site.city c ON c.id = city_id WHERE code = 'H0000001'`
	)

	runUpdates(IDs(1, 20), "sync")
	for _, table := range recipe.Tables {
		if s.Number(`SELECT count(*) FROM `+table) == 0 {
			t.Errorf("%s is empty", table)
		}
	}
	firstIdentities, beforeEdit := Column[string](s.Site, identities), Column[string](s.Site, edited)

	s.Sim.Edit(func(h *simulator.Hotel) { h.Name, h.Address.City = "Renamed", "Newtown" }, simulator.ID(1))
	s.Sim.Edit(func(h *simulator.Hotel) { h.Amenities = []simulator.Amenity{{Code: "moat", Name: "Moat"}} }, simulator.ID(2))
	changed := runUpdates(IDs(1, 2), "sync")
	selects(edited, "Renamed Newtown")
	selects(`SELECT a.code FROM site.hotel_amenity JOIN site.amenity a ON a.id = amenity_id
		JOIN site.hotel h ON h.id = hotel_id WHERE h.code = 'H0000002'`, "moat")
	selects(identities, firstIdentities...)

	runUpdates(nil, "sync")

	s.Sim.Mark(simulator.Gone, simulator.ID(3))
	removal := runUpdates(IDs(3, 3), "sync", "--allow-removals")
	selects(unlisted, simulator.ID(3))

	runUpdates(IDs(3, 3), "undo", strconv.Itoa(removal.RunID))
	selects(unlisted)
	runUpdates(IDs(1, 2), "undo", strconv.Itoa(changed.RunID))
	selects(edited, beforeEdit...)
	selects(identities, firstIdentities...)
}
