package main

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/testkit/pgtest"
)

// twoSuppliers sets up north and south, with three hotels each and none in common.
func twoSuppliers(t *testing.T) {
	t.Helper()
	pairs := []string{"DATABASE_URL=" + pgtest.URL(t), "SUPPLIERS=north,south", "CATALOGUE=catalogue", "RATE=5000"}
	for i, name := range []string{"NORTH", "SOUTH"} {
		server := httptest.NewServer(simulator.New(simulator.Options{Hotels: 3, Seed: uint64(i), Shape: simulator.ShapeBare}))
		t.Cleanup(server.Close)
		pairs = append(pairs, name+"_SUPPLIER=reference", name+"_UPSTREAM_URL="+server.URL, name+"_API_KEY=key")
	}
	onlySettings(t, pairs...)
}

func decoded[T any](t *testing.T, out printout) (document T) {
	t.Helper()
	if err := json.Unmarshal([]byte(out.stdout), &document); err != nil {
		t.Fatalf("%v in:\n%s", err, out.stdout)
	}
	return document
}

func TestTheCataloguesCommands(t *testing.T) {
	twoSuppliers(t)
	wantProperties := func(want int) {
		t.Helper()
		if got := decoded[catalogue.Summary](t, invoke(t, exitOK, "match", "--json")); got.Properties != want {
			t.Fatalf("got %+v, want %d properties", got, want)
		}
	}
	wantText(t, invoke(t, exitFailed, "changes", "--catalogue").stderr, "run hotelsync match")
	first := decoded[struct {
		Status    string
		Catalogue catalogue.Summary
	}](t, invoke(t, exitOK, "sync", "--supplier=north", "--json"))
	if first.Status != "succeeded" || first.Catalogue.Added != 3 {
		t.Errorf("got %+v", first)
	}
	wantText(t, invoke(t, exitOK, "migrate").stdout, "Schema south is up to date", "Schema catalogue is up to date")
	t.Setenv("HOTELSYNC_NORTH_API_KEY", "")
	wantText(t, invoke(t, exitUsage, "sync").stdout, "HOTELSYNC_NORTH_API_KEY", "== catalogue ==\nThe catalogue has 6 properties for 6 hotels")
	cursor := decoded[catalogue.FeedPage](t, invoke(t, exitOK, "changes", "--catalogue", "--json")).Next

	wantText(t, invoke(t, exitOK, "link", "north:H0000001", "South:H0000002").stdout, "are the same hotel")
	wantProperties(5)
	wantText(t, invoke(t, exitOK, "changes", "--catalogue", "--after", cursor).stdout, "merged")
	wantText(t, invoke(t, exitOK, "show", "south:H0000002").stdout, "Hotel H0000002", "north:H0000001", "(person")
	if got := decoded[struct{ Property catalogue.Property }](t, invoke(t, exitOK, "show", "H0000001", "--supplier=north", "--json")); len(got.Property.Hotels) != 2 {
		t.Errorf("got %+v", got)
	}
	wantText(t, invoke(t, exitFailed, "link", "north:H0000001", "south:urn:9").stderr, "south:urn:9")
	invoke(t, exitUsage, "link", "north:H0000001", "west:1")
	invoke(t, exitOK, "link", "--take-back", "south:H0000002", "north:H0000001")
	wantProperties(6)

	invoke(t, exitOK, "unlink", "north:H0000001", "north:H0000002")
	const heading = "North ID;South ID\nH0000003;H0000003\n"
	invokeWith(t.Context(), t, heading+"H0000001;H0000001\nH0000002;H0000001\n", exitFailed, "link", "--file=-")
	invokeWith(t.Context(), t, heading+"H0000001;1.2E+11\n", exitUsage, "link", "--file=-")
	wantProperties(6)
	wantText(t, invokeWith(t.Context(), t, heading+"H0000001;H9\n", exitOutOfStep, "link", "--file=-").stdout, "line 3: south:H9")
	wantProperties(5)
	const withOthers = heading + "H0000001;H9\nH8;H7\n"
	invoke(t, exitOK, "unlink", "north:H0000001", "south:H0000001")
	wantText(t, invokeWith(t.Context(), t, withOthers+"H0000001;H0000001\n", exitOK, "link", "--take-back", "--file=-").stdout, "Took back 2 links")
	wantProperties(6)
}

func TestABadCatalogueStopsNoSyncAndShowsInTheExitCode(t *testing.T) {
	twoSuppliers(t)
	t.Setenv("HOTELSYNC_CATALOGUE", "north")
	got := decoded[struct {
		Suppliers map[string]struct{ Status string }
		Catalogue struct{ Error string }
	}](t, invoke(t, exitUsage, "sync", "--json"))
	if got.Suppliers["north"].Status != "succeeded" || !strings.Contains(got.Catalogue.Error, "belongs to supplier north") {
		t.Errorf("got %+v", got)
	}
	wantText(t, invoke(t, exitUsage, "env").stderr, "belongs to supplier north")
}
