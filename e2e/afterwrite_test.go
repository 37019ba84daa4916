package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
	"hotelsync/upstream"
)

func TestAfterWriteNeedsNoSupplierAndARemovalNoProfile(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 4})
	s.spawnPlain("after-write").exits(2)

	reference, err := upstream.Source("reference")
	if err != nil {
		t.Fatal(err)
	}
	profile := filepath.Join(t.TempDir(), "own.yaml")
	if err := os.WriteFile(profile, append(reference, "\nmodel: {after_write: note}\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
	offline := s.with("SUPPLIER="+profile, "UPSTREAM_URL=", "API_KEY=")
	offline.spawnPlain("after-write").exits(1)
	s.Exec(`CREATE TABLE noted (id text);
		CREATE FUNCTION note(ids text[]) RETURNS void LANGUAGE sql AS 'INSERT INTO noted SELECT unnest(ids)'`)
	Equal(t, "written", offline.command(0, "after-write").Written, 4)
	s.command(0, "remove", simulator.ID(4))
	Equal(t, "noted", Column[string](s.Site, `SELECT id FROM noted ORDER BY id`), append(IDs(1, 4), simulator.ID(4)))
}
