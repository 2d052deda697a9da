package feeds

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

type meters struct{ lastStory, silent, failures *prometheus.GaugeVec }

func newMeters(registry *prometheus.Registry) meters {
	gauge := func(name, help string) *prometheus.GaugeVec {
		g := prometheus.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{"feed"})
		registry.MustRegister(g)
		return g
	}
	return meters{
		gauge("tenor_feed_last_story_timestamp_seconds", "When the feed last had a new story."),
		gauge("tenor_feed_silent", "1 if the feed has had no new story for INGEST_FEED_SILENCE."),
		gauge("tenor_feed_failures", "Polls of the feed that have failed in a row."),
	}
}

func (m meters) unregister(registry *prometheus.Registry) {
	registry.Unregister(m.lastStory)
	registry.Unregister(m.silent)
	registry.Unregister(m.failures)
}

func (m meters) show(s State) {
	silent := 0.0
	if s.Silent(time.Now()) {
		silent = 1
	}
	m.lastStory.WithLabelValues(s.Name).Set(float64(s.StoryAt.Unix()))
	m.silent.WithLabelValues(s.Name).Set(silent)
	m.failures.WithLabelValues(s.Name).Set(float64(s.Failures))
}
