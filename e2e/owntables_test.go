package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	. "hotelsync/internal/testkit/runtest"
)

// codeBlocks returns a page's code blocks by their language.
func codeBlocks(t *testing.T, page string) map[string][]string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	blocks := map[string][]string{}
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks[block[1]] = append(blocks[block[1]], block[2])
	}
	return blocks
}

func TestThePageOnOwnTablesWorksForTwoNights(t *testing.T) {
	blocks, profile := codeBlocks(t, "../docs/own-tables.md"), filepath.Join(t.TempDir(), "acme.yaml")
	if err := os.WriteFile(profile, []byte(blocks["yaml"][0]), 0o600); err != nil {
		t.Fatal(err)
	}
	s := newSite(t, simulator.Options{Hotels: 20}).with("SUPPLIER=" + profile)
	selects := func(query string, want ...string) {
		t.Helper()
		if got := Column[string](s.Site, query); !slices.Equal(got, want) {
			t.Errorf("%s\ngot %q, want %q", query, got, want)
		}
	}
	s.Exec(blocks["sql"][0])
	s.Exec(`INSERT INTO shop.property (supplier, supplier_code, title, listed) VALUES ('other', 'H0000001', 'Theirs', true)`)
	for line := range strings.Lines(strings.Join(blocks["sh"][:2], "")) {
		if command := regexp.MustCompile(`^hotelsync ([^#>]*)`).FindStringSubmatch(line); command != nil {
			s.spawnPlain(strings.Fields(command[1])...).exits(0)
		}
	}
	var rooms, photos int
	for h := range s.Sim.Hotels() {
		rooms, photos = rooms+len(h.Rooms), photos+len(h.Images)
	}
	if r, p := s.Number(`SELECT count(*) FROM shop.room`), s.Number(`SELECT count(*) FROM shop.photo`); r != rooms || p != photos {
		t.Fatalf("got %d rooms and %d photos, want %d and %d", r, p, rooms, photos)
	}
	selects(`SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'`)

	s.Exec(blocks["sql"][1])
	s.Exec(`INSERT INTO shop.booking SELECT r.id FROM shop.room r JOIN shop.property p ON p.id = property_id WHERE supplier_code = 'H0000001'`)
	s.Sim.Edit(func(h *simulator.Hotel) {
		h.Name = "Renamed"
		for i := range h.Rooms {
			h.Rooms[i].Name = "Refitted"
		}
	}, IDs(1, 3)...)
	s.Sim.Mark(simulator.Gone, simulator.ID(4))
	if night := s.command(0, "sync", "--allow-removals"); night.Written != 3 || night.Removed != 1 || night.Unchanged != 16 {
		t.Errorf("the second night counted %+v", night.Counts)
	}
	selects(`SELECT concat_ws(' ', supplier_code, p.title, 'as', s.title) FROM shop.property p LEFT JOIN shop.shown s USING (id)
		WHERE supplier_code < 'H0000004' ORDER BY supplier, supplier_code`,
		"H0000001 Renamed as The Harbour Inn", "H0000002 Renamed as", "H0000003 Renamed as Renamed", "H0000001 Theirs as Theirs")
	selects(`SELECT DISTINCT title FROM shop.booking JOIN shop.room ON id = room_id`, "Refitted")
	selects(`SELECT supplier_code FROM shop.property WHERE NOT listed`, "H0000004")
}
