package publish

import (
	"cmp"
	"errors"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
)

// Senders choose a story's source, so only the first few get a label of their own.
const (
	maxSources     = 100
	maxSourceBytes = 100
)

type meters struct {
	records   *prometheus.CounterVec
	lastStory *prometheus.GaugeVec

	mu      sync.Mutex
	sources map[string]bool
}

func newMeters(registry *prometheus.Registry) *meters {
	return &meters{
		records: register(registry, prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "tenor_ingest_records_total", Help: "Records that ingest has accepted or refused.",
		}, []string{"outcome"})),
		lastStory: register(registry, prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "tenor_source_last_story_timestamp_seconds", Help: "When a story last came from this source.",
		}, []string{"source"})),
		sources: map[string]bool{},
	}
}

// register lets the publishers of one pipeline share a metric.
func register[C prometheus.Collector](registry *prometheus.Registry, collector C) C {
	if known, ok := errors.AsType[prometheus.AlreadyRegisteredError](registry.Register(collector)); ok {
		return known.ExistingCollector.(C)
	}
	return collector
}

func (m *meters) count(results []Result) {
	m.mu.Lock()
	defer m.mu.Unlock()
	refused, last := 0, ""
	for i := range results {
		if results[i].Refusal != nil {
			refused++
		} else if source := cmp.Or(results[i].Story.Source, "none"); source != last {
			last = source
			if !m.sources[source] && (len(m.sources) >= maxSources || len(source) > maxSourceBytes) {
				source = "other"
			}
			m.sources[source] = true
			m.lastStory.WithLabelValues(source).SetToCurrentTime()
		}
	}
	m.records.WithLabelValues("accepted").Add(float64(len(results) - refused))
	m.records.WithLabelValues("refused").Add(float64(refused))
}
