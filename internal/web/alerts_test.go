package web

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/guard"
	"hotelsync/internal/ledger"
	"hotelsync/internal/run"
)

func alertingSite(t *testing.T, with setup) *site {
	t.Parallel()
	if _, err := exec.LookPath("promtool"); err != nil {
		t.Skip("promtool is not installed; make alerts-test installs it")
	}
	s := newSite(t, with)
	s.finish(ledger.Succeeded, "POST /api/runs", "")
	return s
}

// wantAlerts has promtool run the rules on half an hour of the metrics that are served now.
func (s *site) wantAlerts(names ...string) {
	s.t.Helper()
	rules, err := filepath.Abs("../../deploy/alerts.yml")
	s.check(err)
	var test strings.Builder
	fmt.Fprintf(&test, "rule_files: [%q]\ntests:\n- interval: 1m\n  input_series:\n", rules)
	for line := range strings.Lines(s.expect(http.StatusOK, "GET /metrics", "", nil).body) {
		series, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.HasPrefix(series, "hotelsync_") {
			continue
		}
		value, err := strconv.ParseFloat(text, 64)
		s.check(err)
		if strings.Contains(series, "_timestamp_") { // promtool's clock begins at 0
			value -= float64(time.Now().Unix())
		}
		fmt.Fprintf(&test, "  - {series: %q, values: '%fx30'}\n", series, value)
	}
	test.WriteString("  promql_expr_test:\n  - expr: count by (alertname) (ALERTS{alertstate=\"firing\"})\n    eval_time: 30m\n    exp_samples:\n")
	for _, name := range names {
		fmt.Fprintf(&test, "    - {labels: '{alertname=%q}', value: 1}\n", name)
	}
	file := filepath.Join(s.t.TempDir(), "test.yml")
	s.check(os.WriteFile(file, []byte(test.String()), 0o600))
	if output, err := exec.CommandContext(s.t.Context(), "promtool", "test", "rules", file).CombinedOutput(); err != nil {
		s.t.Errorf("%v: %s", err, output)
	}
}

func TestAlertsEndWithAnAccept(t *testing.T) {
	s := alertingSite(t, setup{})
	s.loseHotels()
	s.wantAlerts("HotelsyncHotelsHeld")
	s.finish(ledger.Succeeded, "POST /api/held/accept", "{}")
	s.wantAlerts()
}

// writeBadContent has a night of placeholders written, with a warning.
func (s *site) writeBadContent() {
	s.t.Helper()
	s.supplier.Update(func(o *simulator.Options) { o.Spoil = "placeholders" })
	s.finish(ledger.Succeeded, "POST /api/runs", "")
}

var onlyWarning = setup{hotels: 120, configure: func(c *run.Config) { c.ChangeGuard, c.BatchSize = guard.Warn, 40 }}

func TestAlertsFollowTheContentThroughUndos(t *testing.T) {
	s := alertingSite(t, onlyWarning)
	s.writeBadContent()
	s.wantAlerts("HotelsyncContentSuspect")
	s.finish(ledger.Succeeded, "POST /api/runs/2/undo", `{"hotel_ids": ["`+simulator.ID(1)+`"]}`)
	s.wantAlerts("HotelsyncContentSuspect")
	s.finish(ledger.Succeeded, "POST /api/runs/2/undo", "{}")
	s.wantAlerts()
	s.finish(ledger.Succeeded, "POST /api/runs/4/undo", "{}") // the bad content is back
	s.wantAlerts("HotelsyncContentSuspect")
	s.finish(ledger.Succeeded, "POST /api/runs/1/undo", "{}") // the tables are empty
	s.wantAlerts("HotelsyncDataStale")
}
