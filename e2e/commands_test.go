package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	. "hotelsync/internal/testkit/runtest"
)

func TestTheLogIsJSONWithTheRunAndNoHealthyHotel(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 60})
	p := s.with("RATE=1000", "LOG_LEVEL=debug").spawnPlain("sync").exits(0)
	log := p.stderr.String()
	for line := range strings.Lines(log) {
		var entry struct {
			RunID int `json:"run_id"`
		}
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.RunID != 1 || strings.Contains(line, "H000") {
			t.Errorf("unwanted line (%v): %s", err, line)
		}
	}
	Contains(t, log, "fetching should take about", `"batch_size":`, `"fetchers":`, `"writers":`, "batch done", "run ended")
	Contains(t, p.stdout.String(), append([]string{"succeeded", "60 written"}, Nine...)...)
}

func TestFailuresAreToldListedAndReplayed(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	s.Sim.Mark(simulator.Broken, IDs(1, 2)...)
	s.Sim.Edit(func(h *simulator.Hotel) { h.Stars = new(99.0) }, simulator.ID(4))
	s.Answer(func(call simulator.Call) bool { return call.HotelID == simulator.ID(3) }, func(w http.ResponseWriter, r *http.Request, _ simulator.Call) {
		http.Error(w, "\x1b[31m\x00 no room at "+r.Header.Get("X-Api-Key"), http.StatusBadRequest)
	})
	ended := s.command(3, "sync")
	Equal(t, "counts", ended.Counts, Counts{Listed: 20, Written: 17, Failed: 3})
	Equal(t, "values dropped", ended.Dropped, 1)
	Equal(t, "requests are reported", ended.Requests >= 2*17, true)
	Equal(t, "rows written", ended.Tables["hotels"].Written, 17)
	first := s.failures()[0]
	Equal(t, "the first failure", first, failure{HotelID: "H0000001", Stage: "fetch", Error: first.Error, Attempts: 4})
	Contains(t, first.Error, "500")
	if listed := s.spawnPlain("failures").exits(0).stdout.String(); strings.Contains(listed, "\x1b") || !strings.Contains(listed, "400") {
		t.Errorf("want the supplier's refusal without its control characters: %q", listed)
	}

	s.Sim.Intercept(nil)
	s.Sim.Mark(simulator.Unmarked, IDs(1, 2)...)
	Equal(t, "replay of another stage", s.command(0, "replay", "--stage", "write").Counts, Counts{})
	Equal(t, "replay by id", s.command(0, "replay", "H0000001").Counts, Counts{Listed: 1, Written: 1})
	Equal(t, "replay", s.command(0, "replay").Counts, Counts{Listed: 2, Written: 2})
	Equal(t, "failures", s.failures(), []failure{})
}

func TestTheWebhookHearsOfAFailedPartitionAndOfTheEnd(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 20})
	var told Transcript
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Text string }
		_ = json.NewDecoder(r.Body).Decode(&message) // a bad message shows as missing text
		fmt.Fprintf(&told, "%q\n", message.Text)
	}))
	defer hook.Close()
	s.Migrate()
	s.Exec(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
		CREATE TRIGGER refuse BEFORE UPDATE ON public_sync.chunks FOR EACH ROW WHEN (new.partition = 2) EXECUTE FUNCTION refuse()`)
	Equal(t, "partitions", s.with("PARTITIONS=4", "WEBHOOK_URL="+hook.URL).command(3, "sync").Partitions, partitions{Done: 3, Failed: 1})
	Equal(t, "messages", strings.Count(told.String(), "\n"), 2)
	Contains(t, told.String(), "bad block")
}

func TestNarrowedSyncsFetchOnlyTheirHotels(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20, ChurnPercent: 50})
	s.NextNight()
	changed := s.Sim.Changed()
	file := filepath.Join(t.TempDir(), "ids.csv")
	if err := os.WriteFile(file, []byte("\ufeffName,ID\r\nfirst,"+changed[0]+"\r\n\r\nsecond,"+changed[1]+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	Equal(t, "by ids", s.command(0, "sync", "--ids-file", file, changed[1], changed[2]).Counts, Counts{Listed: 3, Written: 3})
	Equal(t, "calls", s.Sim.Stats(), simulator.Stats{HotelCalls: 6})
	Equal(t, "since", s.command(0, "sync", "--since", "24h").Counts, Counts{Listed: 10, Written: 7, Unchanged: 3})
	s.InStep()
}

func TestARunThatHoldsOrPausesSaysTheWayOut(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 20})
	s.Sim.Mark(simulator.Gone, IDs(1, 12)...)
	Contains(t, fmt.Sprint(s.command(3, "sync").Warnings), "12 of 20", "hotelsync accept")
	paused := s.with("API_KEY=another-key").command(1, "sync")
	Equal(t, "status", paused.Status, "paused")
	Contains(t, paused.Message, "HOTELSYNC_API_KEY")
	Equal(t, "removed on purpose", s.command(0, "sync", "--allow-removals").Removed, 12)
	s.InStep()

	wrong, err := url.Parse(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	wrong.User = url.UserPassword(wrong.User.Username(), APIKey) // no process may show that key
	Contains(t, s.with("DATABASE_URL="+wrong.String()).refusal(1, "sync"), "HOTELSYNC_DATABASE_URL", "password authentication failed")
}

func TestVerifyPrintsWhatItFindsAndExits3UntilItIsRepaired(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 10})
	for _, table := range Nine {
		s.Exec(`DELETE FROM ` + table + ` WHERE hotel_id = 'H0000001'`)
	}
	s.Exec(`UPDATE hotel_locations SET city = 'Atlantis' WHERE hotel_id = 'H0000002'`)
	s.Sim.Mark(simulator.Gone, "H0000003")
	s.Sim.Mark(simulator.Broken, "H0000004")
	supplied, _ := s.Sim.Hotel("H0000002")

	found := s.command(3, append([]string{"verify", "nowhere"}, IDs(1, 5)...)...)
	Equal(t, "found", found.Verify, verification{Missing: 1, Extra: 1, Different: 1, Unreachable: 1, NotFound: 1})
	Equal(t, "the difference", found.Findings[0], finding{"H0000002", "different", []string{"hotel_locations"},
		[]difference{{Table: "hotel_locations", Column: "city", Stored: "Atlantis", Supplied: supplied.Address.City}}})
	Contains(t, s.spawnPlain("verify").exits(3).stdout.String(), `hotel_locations.city: stored "Atlantis"`, "1 missing", "--repair")
	s.Sim.Mark(simulator.Unmarked, "H0000004")
	s.command(0, "verify", "--repair")
	Equal(t, "a sample", s.command(0, "verify", "--sample", "5").Unchanged, 5)
}

func TestChangesListsOneRunOrAllAfterOne(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 10})
	s.Sim.Edit(func(h *simulator.Hotel) { h.Phone = "+1 555 0100" }, "H0000005")
	s.Run(ledger.Succeeded, Sync())
	s.with("API_KEY=", "UPSTREAM_URL=").command(0, "remove", "H0000006")
	s.Run(ledger.Partial, Verify())

	Equal(t, "of the first run", len(s.changes("1")), 10)
	latest := s.changes()
	Equal(t, "of the latest run that wrote", latest, []change{{3, "H0000006", "removed", latest[0].Tables}})
	Equal(t, "after the first", s.changes("--after", "1"), []change{{2, "H0000005", "changed", []string{"hotels"}}, latest[0]})
	Equal(t, "after the last", s.changes("--after", "4"), []change{})
	Equal(t, "text", s.spawnPlain("changes", "2").exits(0).stdout.String(), "2\tchanged\tH0000005\thotels\n")
	Equal(t, "the view", Column[string](s.Site, `SELECT concat_ws(' ', run_id, hotel_id, change) FROM public_sync.hotel_changes WHERE run_id > 1 ORDER BY changed_at`),
		[]string{"2 H0000005 changed", "3 H0000006 removed"})
	Contains(t, s.refusal(1, "changes", "99"), "no run 99")
}
