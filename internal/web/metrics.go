package web

import (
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

func (s *server) metricsHandler() http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	prometheus.WrapRegistererWith(prometheus.Labels{"schema": s.Schema, "supplier": s.Supplier}, registry).MustRegister(
		s.Metrics.requests, s.Metrics.latency, s.Metrics.batchTime, s.Metrics.batchHotels,
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{
			Name: "hotelsync_queue_depth", Help: "Hotels that this process has fetched and that wait for a batch.",
		}, func() float64 { return float64(s.engine.Queued()) }),
		databaseCollector{s.views, s.tables},
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}
