// Package stage connects a service to Kafka and runs its fetch, handle, write,
// commit loop.
//
// An offset is committed only after everything made from its record, output or
// dead letter, has been acknowledged by all in-sync replicas. So nothing is
// lost, and after a crash a record may be handled twice. A bad record never
// holds up its batch, and an outage never condemns a record: it is waited out,
// with at most two fetches of each partition in memory.
package stage

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/segmentio/kafka-go"

	"tenor/shared/message"
)

// Stage is a step of the pipeline that reads a topic. Topic names have no prefix.
type Stage struct{ Name, From, To string }

// Ingest names the first stage, which reads no topic.
const Ingest = "ingest"

// The stages that read a topic.
var (
	NerScope  = Stage{"ner-scope", message.TopicStories, message.TopicMentions}
	Relevance = Stage{"relevance", message.TopicMentions, message.TopicStorySentiment}
	Aggregate = Stage{"aggregate", message.TopicStorySentiment, message.TopicEntitySentiment}

	// Stages lists them in the order that a story meets them.
	Stages = []Stage{NerScope, Relevance, Aggregate}
)

// Record is a message on a topic.
type Record struct {
	Key, Value []byte
	// Time is when it was written. Left zero, it is the time of writing.
	Time time.Time
	// Partition and Offset say where it was read. Writing ignores them.
	Partition int
	Offset    int64
}

func (r Record) size() int { return len(r.Key) + len(r.Value) }

const (
	requestTimeout = 15 * time.Second
	dialTimeout    = 5 * time.Second
	// metadataTTL bounds how long requests go to a partition's former leader.
	metadataTTL = 2 * time.Second
)

// Pipeline is a process's connection to the topics under one prefix. Any
// number of goroutines and stages may share it.
type Pipeline struct {
	Log zerolog.Logger
	// Metrics is served at /metrics. Services add their own collectors.
	Metrics *prometheus.Registry

	config    Config
	client    *kafka.Client
	transport *kafka.Transport
	dialer    *kafka.Dialer // consumer groups cannot use the transport
	health    health
	meters    meters
}

// Open prepares a connection without touching the network.
func Open(config Config, log zerolog.Logger) (*Pipeline, error) {
	tlsConfig, err := config.tlsConfig()
	if err != nil {
		return nil, err
	}
	mechanism, err := config.mechanism()
	if err != nil {
		return nil, err
	}
	p := &Pipeline{Log: log, Metrics: prometheus.NewRegistry(), config: config}
	p.transport = &kafka.Transport{
		ClientID: "tenor", DialTimeout: dialTimeout, TLS: tlsConfig, SASL: mechanism,
		MetadataTTL: metadataTTL, MetadataTopics: p.topicNames(),
	}
	p.dialer = &kafka.Dialer{ClientID: "tenor", Timeout: dialTimeout, TLS: tlsConfig, SASLMechanism: mechanism}
	p.client = &kafka.Client{Addr: kafka.TCP(config.brokers()...), Transport: p.transport, Timeout: requestTimeout}
	p.meters = newMeters(p.Metrics, &p.health)
	return p, nil
}

// Connect is Open followed by EnsureTopics. The connection outlives ctx.
func Connect(ctx context.Context, config Config, log zerolog.Logger) (*Pipeline, error) {
	p, err := Open(config, log)
	if err != nil {
		return nil, err
	}
	if err := p.EnsureTopics(ctx); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close drops the connections. Every write is already acknowledged or has failed.
func (p *Pipeline) Close() { p.transport.CloseIdleConnections() }

// Name puts the pipeline's prefix before the name of a topic or consumer group.
func (p *Pipeline) Name(name string) string { return p.config.Prefix + "." + name }

func (p *Pipeline) origin(topic string, partition int, offset int64) string {
	return fmt.Sprintf("%s/%d@%d", p.Name(topic), partition, offset)
}
