package stage

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type meters struct {
	handled, written, errors, deadLetters, offsetLosses *prometheus.CounterVec
	lag, lagSeconds, stalled                            *prometheus.GaugeVec
	batchSeconds                                        *prometheus.HistogramVec
}

func newMeters(registry *prometheus.Registry, h *health) meters {
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, label, help string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	gauge := func(name, help string) *prometheus.GaugeVec {
		return with.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{"stage"})
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tenor_ready", Help: "1 when /readyz succeeds."}, func() float64 {
		if len(h.troubles()) > 0 {
			return 0
		}
		return 1
	})
	m := meters{
		handled:      counter("tenor_records_handled_total", "stage", "Records that this copy has finished."),
		written:      counter("tenor_records_written_total", "topic", "Records that Kafka acknowledged."),
		errors:       counter("tenor_errors_total", "action", "Failed attempts, which are tried again."),
		deadLetters:  counter("tenor_dead_letters_total", "stage", "Dead letters written."),
		offsetLosses: counter("tenor_offset_losses_total", "stage", "Times that a partition no longer held the stage's place."),
		lag:          gauge("tenor_lag_records", "Records waiting for the stage, over all its copies."),
		lagSeconds:   gauge("tenor_lag_seconds", "Age of the oldest record waiting for the stage."),
		stalled:      gauge("tenor_stalled_partitions", "Partitions with records waiting and no progress for a minute."),
		batchSeconds: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tenor_batch_seconds", Help: "Time to handle and write a batch.",
			Buckets: prometheus.ExponentialBuckets(0.001, 2.5, 12),
		}, []string{"stage"}),
	}
	m.deadLetters.WithLabelValues(Ingest)
	return m
}

// start exports a stage's rare counters at zero: an alert on increase() cannot
// see the first step of a series that begins at one.
func (m meters) start(s Stage) {
	m.deadLetters.WithLabelValues(s.Name)
	m.offsetLosses.WithLabelValues(s.Name)
}
