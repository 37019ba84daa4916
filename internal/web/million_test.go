package web

import (
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
)

// newMillionSite blows up the bookkeeping of a small first load to that of a million
// hotels in 100 partitions, with so many open failures and tables in the change log.
func newMillionSite(t testing.TB, failures, tables int) *site {
	s := newSite(t, setup{nextRun: func(after time.Time) time.Time { return after.Add(time.Hour) }})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	s.exec(fmt.Sprintf(`SET search_path = public_sync;
		DELETE FROM chunks; DELETE FROM tasks WHERE number > 0; DELETE FROM change_log; DELETE FROM checks;
		UPDATE runs SET listed = 1000000;
		INSERT INTO tasks (run_id, number, state, size, settled, written) SELECT 1, n, 'done', 10000, 10000, 10000 FROM generate_series(1, 100) n;
		INSERT INTO chunks SELECT 1, c / 10 + 1, c %% 10, true, repeat('w', 1000), ARRAY(SELECT 'M' || n FROM generate_series(c * 1000, c * 1000 + 999) n)
			FROM generate_series(0, 999) c;
		INSERT INTO change_log (run_id, table_name, removed, added, rows_deleted, rows_written, hotel_ids)
			SELECT 1, 'table_' || t, false, true, 0, 1000, ids FROM chunks, generate_series(1, %[2]d) t ORDER BY partition, number, t;
		INSERT INTO checks SELECT b, ARRAY(SELECT 'M' || n FROM generate_series(b, 999999, 256) n), times, times, array_fill(false, size),
				array_fill(NULL::timestamptz, size), array_fill(NULL::text, size), now()
			FROM generate_series(0, 255) b, LATERAL (SELECT ARRAY[(999999 - b) / 256 + 1] AS size) s, array_fill(now(), size) AS times;
		INSERT INTO compensation (hotel_id, stage, table_name, cause, error, attempts, run_id)
			SELECT 'M' || n, 'fetch', '', 'HTTP ' || 500 + n %% 5, 'the supplier failed', 1, 1 FROM generate_series(1, %[1]d) n;
		ANALYZE tasks, change_log, compensation`, failures, tables))
	return s
}

func TestAnswersOverAMillionHotels(t *testing.T) {
	t.Parallel()
	s := newMillionSite(t, 5000, 1)
	status := call[serviceStatus](s, http.StatusOK, "GET /api/status", "")
	if last := status.LastSuccess; last.Total != 1_000_000 || last.Written != 1_000_000 || !status.SyncDueAt.Equal(last.StoppedAt.Add(time.Hour)) {
		t.Errorf("the last success is %+v, and the next is due at %v", last, status.SyncDueAt)
	}
	if got := call[runDetail](s, http.StatusOK, "GET /api/runs/1", ""); len(got.PartitionMap) != 100 {
		t.Errorf("the run has %d partitions", len(got.PartitionMap))
	}
	if got := call[causeSummary](s, http.StatusOK, "GET /api/failures/causes", ""); got.Total != 5000 || len(got.Causes) != 5 {
		t.Errorf("the causes are %+v", got)
	}
	if got := call[report.Hotel](s, http.StatusOK, "GET /api/hotels/M502", ""); got.Stored || len(got.Failures) != 1 {
		t.Errorf("the hotel is %+v", got)
	}
	first := call[changePage](s, http.StatusOK, "GET /api/changes?limit=999", "")
	second := call[changePage](s, http.StatusOK, "GET /api/changes?limit=2&after="+first.Next, "").Changes
	if len(first.Changes) != 999 || second[0].HotelID != "M999" || second[1].HotelID != "M1000" {
		t.Errorf("after %d changes came %+v", len(first.Changes), second)
	}
}

func BenchmarkAnswersOverAMillionHotels(b *testing.B) {
	s := newMillionSite(b, 100_000, 9)
	for _, path := range []string{"status", "runs", "runs/1", "failures", "failures/causes", "failures?search=M502", "hotels/" + simulator.ID(1)} {
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				time.Sleep(sharedFor + 10*time.Millisecond) // or a shared answer would be timed
				b.StartTimer()
				response, err := client.Do(s.request("GET /api/"+path, "", nil))
				if err != nil || response.StatusCode != http.StatusOK {
					b.Fatal(response, err)
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
			}
		})
	}
	b.Run("first page of changes", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			s.exec(`SET search_path = public_sync; TRUNCATE feed; UPDATE feed_state SET last_number = 0; UPDATE change_log SET in_feed = false WHERE in_feed`)
			b.StartTimer()
			s.expect(http.StatusOK, "GET /api/changes", "", nil)
		}
	})
	b.Run("later page of changes", func(b *testing.B) {
		for b.Loop() {
			s.expect(http.StatusOK, "GET /api/changes?after=1000", "", nil)
		}
	})
}

// Finding 1 holds a million hotels, and finding 2 every tenth of them.
func BenchmarkHeldMillion(b *testing.B) {
	s := newSite(b, setup{})
	s.exec(`SET search_path = public_sync;
		INSERT INTO held SELECT 'M' || n, '', 1, '', '', 0, convert_to(repeat('x', 200), 'UTF8') FROM generate_series(1000000, 1999999) n;
		INSERT INTO holds (sign, runs, hotels, could, remark, hotels_of_all)
			SELECT concat_ws(chr(31), 'lost', 'hotels', name, '', ''), '{1}', size, size, '', 1000000 FROM (VALUES ('name', 1000000), ('phone', 100000)) AS f (name, size);
		INSERT INTO hold_hotels SELECT 1, hotel_id, 1, 'old', '' FROM held;
		INSERT INTO hold_hotels SELECT 2, hotel_id, 1, 'old', '' FROM held WHERE hotel_id LIKE '%0';
		ANALYZE held, hold_hotels`)
	for _, c := range []struct{ name, target, body string }{
		{"findings", "GET /api/held", ""},
		{"page", "GET /api/held/1?limit=25&after=M1900000", ""},
		{"count two", "POST /api/held/accept", `{"dry_run": true, "findings": [1], "hotel_ids": ["M1000001", "M1900000"]}`},
		{"count all", "POST /api/held/accept", `{"dry_run": true, "findings": [1]}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				s.expect(http.StatusOK, c.target, c.body, nil)
			}
		})
	}
}
