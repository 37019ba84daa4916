package web

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics counts the work of this process. It is safe for concurrent use.
type Metrics struct {
	requests    *prometheus.CounterVec
	latency     prometheus.Histogram
	batchTime   prometheus.Histogram
	batchHotels prometheus.Counter
}

// NewMetrics returns metrics that are all zero.
func NewMetrics() *Metrics {
	m := &Metrics{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "hotelsync_requests_total", Help: "Requests that this process sent to the supplier, retries included.",
		}, []string{"outcome"}),
		latency: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "hotelsync_request_duration_seconds", Help: "Time that the supplier took over a request.",
			Buckets: []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30},
		}),
		batchTime: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "hotelsync_batch_duration_seconds", Help: "Time taken to compare and write a batch.",
		}),
		batchHotels: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "hotelsync_batch_hotels_total", Help: "Hotels in the batches of this process.",
		}),
	}
	// A series that first appears above zero hides that first rise from rate().
	for _, outcome := range []string{"ok", "gone", "throttled", "refused", "failed"} {
		m.requests.WithLabelValues(outcome)
	}
	return m
}

// ObserveRequest counts a request to the supplier as ok, gone, throttled, refused or failed.
func (m *Metrics) ObserveRequest(outcome string, latency time.Duration) {
	m.requests.WithLabelValues(outcome).Inc()
	m.latency.Observe(latency.Seconds())
}

// ObserveBatch counts a batch that was compared and written.
func (m *Metrics) ObserveBatch(hotels int, took time.Duration) {
	m.batchHotels.Add(float64(hotels))
	m.batchTime.Observe(took.Seconds())
}

func (p *portal) metricsHandler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	for _, m := range p.mounts {
		labels := prometheus.Labels{"schema": m.Schema, "supplier": m.Profile}
		if p.Several {
			labels["supplier"] = m.Name // two suppliers may have one profile
		}
		labelled := prometheus.WrapRegistererWith(labels, registry)
		labelled.MustRegister(engineCollector{m})
		if m.Metrics != nil {
			labelled.MustRegister(m.Metrics.requests, m.Metrics.latency, m.Metrics.batchTime, m.Metrics.batchHotels)
		}
	}
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

var queueDepth = describe("hotelsync_queue_depth", "Hotels that this process has fetched and that wait for a batch.")

// engineCollector reports a supplier without an engine as one whose database is down, so that the same alert fires.
type engineCollector struct{ mount *mount }

// Describe sends nothing, which tells the registry that the set of metrics varies.
func (engineCollector) Describe(chan<- *prometheus.Desc) {}

func (c engineCollector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(c.mount.lifetime, readyTimeout)
	defer cancel()
	s, err := c.mount.open(ctx)
	if err != nil {
		gauges(metrics).flag(databaseUp, false)
		return
	}
	gauges(metrics).set(queueDepth, float64(s.engine.Queued()))
	databaseCollector{s.views, s.tables}.Collect(metrics)
}
