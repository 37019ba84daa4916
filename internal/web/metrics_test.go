package web

import (
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
)

var commonLabels = regexp.MustCompile(`(schema|supplier)="[a-z]+",?`)

// scrape returns the values by series, such as `hotelsync_requests_total{outcome="ok"}`.
// It demands the labels that all series have, and leaves them out.
func (s *site) scrape() map[string]float64 {
	series := map[string]float64{}
	for line := range strings.Lines(s.expect(http.StatusOK, "GET /metrics", "", nil).body) {
		if strings.HasPrefix(line, "hotelsync_") {
			const common = `schema="public",supplier="reference"`
			if !strings.Contains(line, `schema="public"`) || !strings.Contains(line, `supplier="reference"`) {
				s.t.Errorf("%s lacks %s", line, common)
			}
			line = commonLabels.ReplaceAllString(line, "")
			line = strings.NewReplacer("{}", "", ",}", "}").Replace(line)
			name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
			value, err := strconv.ParseFloat(text, 64)
			s.check(err)
			series[name] = value
		}
	}
	return series
}

func TestMetricsAfterASync(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.supplier.Mark(simulator.Broken, simulator.ID(3))
	sync := s.finish(ledger.Partial, "POST /api/runs", "")
	s.exec(`UPDATE public_sync.compensation SET parked = true`)
	got, calls := s.scrape(), s.supplier.Stats()
	requests := float64(calls.ListingCalls + calls.HotelCalls)
	for name, want := range map[string]float64{
		`hotelsync_database_up`:                                           1,
		`hotelsync_last_success_timestamp_seconds`:                        float64(sync.StoppedAt.Unix()),
		`hotelsync_last_success_rows{operation="written",table="hotels"}`: 19,
		`hotelsync_last_sync_status{status="partial"}`:                    1,
		`hotelsync_last_sync_status{status="failed"}`:                     0,
		`hotelsync_open_failures`:                                         1,
		`hotelsync_parked_failures`:                                       1,
		`hotelsync_queue_depth`:                                           0,
		`hotelsync_requests_per_second`:                                   0,
		`hotelsync_request_duration_seconds_count`:                        requests,
		`hotelsync_requests_total{outcome="ok"}`:                          requests - got[`hotelsync_requests_total{outcome="failed"}`],
		`hotelsync_requests_total{outcome="refused"}`:                     0,
	} {
		if value, ok := got[name]; !ok || value != want {
			t.Errorf("%s is %v (present: %t), want %v", name, value, ok, want)
		}
	}
	for _, name := range []string{`hotelsync_requests_total{outcome="failed"}`, "hotelsync_batch_duration_seconds_count", "hotelsync_batch_hotels_total"} {
		if got[name] == 0 {
			t.Errorf("%s is 0", name)
		}
	}
}

func TestAlertsAndManualNameTheMetricsThatAreServed(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	names := regexp.MustCompile(`hotelsync_[a-z_]+`)
	histogramPart := regexp.MustCompile(`_(bucket|sum|count)$`)
	served := map[string]bool{}
	for series := range s.scrape() {
		served[histogramPart.ReplaceAllString(names.FindString(series), "")] = true
	}
	alerts, err := os.ReadFile("../../deploy/alerts.yml")
	s.check(err)
	manual, err := os.ReadFile("../../docs/monitoring.md")
	s.check(err)
	for _, name := range names.FindAllString(string(alerts)+string(manual), -1) {
		if !served[name] {
			t.Errorf("%s is not served", name)
		}
	}
	for _, grouping := range regexp.MustCompile(`(max|sum)( by \(.*?\))? ?\(`).FindAllString(string(alerts), -1) {
		if !strings.Contains(grouping, "schema, supplier") {
			t.Errorf("with %q, one schema can hide another", grouping)
		}
	}
	for name := range served {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("%s is not in the manual", name)
		}
	}
}

func TestMetricsOfARunningRun(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	defer s.hold(simulator.ID(20))()
	for event := range s.events(call[report.Run](s, http.StatusAccepted, "POST /api/runs", "").RunID) {
		if event.Settled > 0 && event.RequestsPerSecond > 0 {
			break
		}
	}
	got := s.scrape()
	progress, present := got["hotelsync_run_progress_ratio"], got["hotelsync_requests_per_second"]
	if progress <= 0 || progress >= 1 || present <= 0 || got["hotelsync_rate_limit_requests_per_second"] != 5000 {
		t.Errorf("got %v", got)
	}
	settled := 0.0
	for series, value := range got {
		if strings.HasPrefix(series, "hotelsync_run_hotels") && strings.Contains(series, "settled") {
			settled = value
		}
	}
	if settled == 0 {
		t.Errorf("no hotel is settled in %v", got)
	}
	if last, ok := got["hotelsync_last_success_timestamp_seconds"]; !ok || last != 0 {
		t.Errorf("before any success, its time is %v (present: %t)", last, ok)
	}
}

func TestMetricsLeaveOutWhatTheyCannotRead(t *testing.T) {
	t.Parallel()
	s := newSite(t, setup{})
	s.exec(`DROP SCHEMA public_sync CASCADE`)
	got := s.scrape()
	up, told := got["hotelsync_database_up"]
	if _, guessed := got["hotelsync_last_success_timestamp_seconds"]; !told || up != 0 || guessed {
		t.Errorf("got %v", got)
	}
}
