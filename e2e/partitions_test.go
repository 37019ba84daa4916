package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	"hotelsync/internal/simulator"
)

func TestIDsArePartitionedAsAsked(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 1})
	var numeric []string
	for number := range 40 {
		numeric = append(numeric, strconv.Itoa(100+number))
	}
	for by, rule := range map[string]string{
		"auto":   `partition = (hotel_id::integer - 100) / 10 + 1`,
		"range":  `partition = (hotel_id::integer - 100) / 10 + 1`,
		"modulo": `partition = hotel_id::integer % 4 + 1`,
		"hash":   `partition = (hashtext(hotel_id) & 2147483647) % 4 + 1`,
	} {
		ended := s.with("PARTITIONS=4", "PARTITION_BY="+by).run(0, append(append([]string{"sync"}, numeric...), numeric...)...)
		equal(t, by, ended.Partitions, partitions{Done: 4})
		equal(t, by, s.number(`SELECT count(*) FROM public_sync.outcomes WHERE run_id = $1 AND `+rule, ended.RunID), 40)
	}
	equal(t, "modulo of text ids", s.with("PARTITION_BY=modulo").run(0, "sync").Written, 1)
}

func TestAPartitionThatKeepsFailingGoesToCompensation(t *testing.T) {
	s := newSite(t, simulator.Options{Hotels: 200})
	var mu sync.Mutex
	var told []string
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message struct{ Text string }
		_ = json.NewDecoder(r.Body).Decode(&message) // a bad message shows as missing text
		mu.Lock()
		defer mu.Unlock()
		told = append(told, message.Text)
	}))
	defer hook.Close()
	s.start("migrate").exits(0)
	s.exec(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
		CREATE TRIGGER refuse BEFORE UPDATE ON public_sync.chunks FOR EACH ROW WHEN (new.partition = 2) EXECUTE FUNCTION refuse()`)

	p := s.with("PARTITIONS=4", "WEBHOOK_URL="+hook.URL).start("sync")
	ended := p.report(3)
	equal(t, "counts", ended.counts, counts{Listed: 200, Written: 150, Failed: 50})
	equal(t, "partitions", ended.Partitions, partitions{Done: 3, Failed: 1})
	equal(t, "retries", strings.Count(p.stderr.String(), "will be tried again"), 3)
	equal(t, "failed hotels", s.failedHotels(), ids(51, 100))
	equal(t, "stage", s.failures()[0].Stage, "partition")
	mu.Lock()
	defer mu.Unlock()
	equal(t, "webhook messages", len(told), 2)
	contains(t, strings.Join(told, "\n"), "bad block")

	s.run(0, "replay")
	equal(t, "failed hotels", s.failedHotels(), nil)
	s.inStep()
}

func TestAFailedPartitionsGoneHotelsAreCompensatedAndNotRemoved(t *testing.T) {
	s := loadedSite(t, simulator.Options{Hotels: 200})
	s.answer(func(call simulator.Call) bool { return call.HotelID != "" && call.HotelID <= "H0000012" }, notFound)
	s.exec(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'bad block'; END $$;
		CREATE TRIGGER refuse BEFORE UPDATE ON public_sync.chunks FOR EACH ROW
			WHEN (new.partition = 1 AND new.outcomes ~ 'u') EXECUTE FUNCTION refuse()`)
	ended := s.with("PARTITIONS=4", "FETCHERS=1", "WRITERS=1", "BATCH_SIZE=1").run(3, "sync")
	equal(t, "counts", ended.counts, counts{Listed: 200, Unchanged: 150, Failed: 50})
	equal(t, "failed hotels", s.failedHotels(), ids(1, 50))
	s.inStep()
}
