package web

import (
	"context"
	"time"

	"hotelsync/internal/ledger"
	"hotelsync/internal/report"

	"github.com/prometheus/client_golang/prometheus"
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

var (
	databaseUp       = describe("hotelsync_database_up", "1 if this scrape could read the runs from the database.")
	dataState        = describe("hotelsync_state", "1 for the condition that the data is in, 0 for the others.", "condition")
	lastSuccessTime  = describe("hotelsync_last_success_timestamp_seconds", "When a full sync last went through to its end, unless it was undone; 0 if none has.")
	lastSuccessRows  = describe("hotelsync_last_success_rows", "Rows that the last successful full sync wrote and deleted.", "table", "operation")
	lastSyncStatus   = describe("hotelsync_last_sync_status", "1 for the status of the newest full sync, 0 for the others.", "status")
	lastWarnings     = describe("hotelsync_last_warnings", "Findings of the newest full sync that was not undone, open or written with a warning, or of an unfinished run if that has more.")
	openFindings     = describe("hotelsync_open_findings", "Findings that hold hotels.")
	heldHotels       = describe("hotelsync_held_hotels", "Hotels that keep their old rows because of a finding.")
	runProgress      = describe("hotelsync_run_progress_ratio", "Share of the running run's hotels that are settled; 0 without a run.")
	runHotels        = describe("hotelsync_run_hotels", "Hotels that the running run has listed and settled so far; 0 without a run.", "state")
	requestRate      = describe("hotelsync_requests_per_second", "Present rate of requests to the supplier, over all workers.")
	rateLimit        = describe("hotelsync_rate_limit_requests_per_second", "Ceiling of the running run; 0 without a run or a ceiling.")
	callsToday       = describe("hotelsync_calls_today", "Calls to the supplier since midnight in HOTELSYNC_TIME_ZONE, over all runs.")
	longestUnchecked = describe("hotelsync_longest_unchecked_seconds", "Time since the check of the hotel that has gone longest without one.")
	refreshNights    = describe("hotelsync_refresh_nights", "Full syncs within which every hotel should be fetched.")
	openFailures     = describe("hotelsync_open_failures", "Open entries in the compensation table.")
	parkedFailures   = describe("hotelsync_parked_failures", "Open entries that have had all their automatic replays.")
)

// scrapeTimeout leaves half of Prometheus's default to spare.
const scrapeTimeout = 5 * time.Second

// databaseCollector reads at scrape time the figures that are the same on every
// replica. What it cannot read it leaves out, as a zero would be a false report.
type databaseCollector struct {
	views  *views
	tables []string
}

// Describe sends nothing, which tells the registry that the set of metrics varies.
func (databaseCollector) Describe(chan<- *prometheus.Desc) {}

func (c databaseCollector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(c.views.lifetime, scrapeTimeout)
	defer cancel()
	out := gauges(metrics)
	overview, err := c.views.overview(ctx)
	out.flag(databaseUp, err == nil)
	if err != nil {
		return
	}
	out.lastSuccess(overview.LastSuccess, c.tables)
	out.lastSync(overview.LastSync)
	out.state(overview.State)
	out.set(openFindings, float64(len(overview.Findings)))
	out.set(heldHotels, float64(overview.HeldHotels))
	out.running(overview.Current)
	out.upkeep(overview.Upkeep)
	if summary, err := c.views.allCauses(ctx); err == nil {
		out.set(openFailures, float64(summary.Total))
		out.set(parkedFailures, float64(summary.Parked))
	}
}

type gauges chan<- prometheus.Metric

func (g gauges) set(desc *prometheus.Desc, value float64, labels ...string) {
	g <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
}

func (g gauges) flag(desc *prometheus.Desc, on bool, labels ...string) {
	var value float64
	if on {
		value = 1
	}
	g.set(desc, value, labels...)
}

func (g gauges) lastSuccess(r *report.Run, tables []string) {
	if r == nil {
		g.set(lastSuccessTime, 0)
		return
	}
	g.set(lastSuccessTime, float64(r.StoppedAt.Unix()))
	for _, table := range tables {
		totals := r.Tables[table]
		g.set(lastSuccessRows, float64(totals.Written), table, "written")
		g.set(lastSuccessRows, float64(totals.Deleted), table, "deleted")
	}
}

func (g gauges) lastSync(r *report.Run) {
	for _, status := range []ledger.Status{ledger.Running, ledger.Paused, ledger.Succeeded, ledger.Partial, ledger.Failed, ledger.Cancelled} {
		g.flag(lastSyncStatus, r != nil && r.Status == status, string(status))
	}
}

func (g gauges) state(s report.State) {
	for _, condition := range report.Conditions {
		g.flag(dataState, s.Condition == condition, string(condition))
	}
	g.set(lastWarnings, float64(s.Findings))
}

func (g gauges) upkeep(u report.Upkeep) {
	g.set(callsToday, float64(u.CallsToday))
	g.set(refreshNights, float64(u.RefreshNights))
	if u.LongestUnchecked != nil {
		g.set(longestUnchecked, *u.LongestUnchecked)
	}
}

func (g gauges) running(runs []report.Run) {
	var active report.Run
	for _, r := range runs {
		if r.Status == ledger.Running {
			active = r
		}
	}
	g.set(runProgress, active.Percent/100)
	g.set(runHotels, float64(active.Listed), "listed")
	g.set(runHotels, float64(active.Settled), "settled")
	g.set(requestRate, active.RequestsPerSecond)
	g.set(rateLimit, active.RateLimit)
}
