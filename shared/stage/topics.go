package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/segmentio/kafka-go"

	"tenor/shared/message"
)

var topics = []string{
	message.TopicStories, message.TopicMentions, message.TopicStorySentiment,
	message.TopicEntitySentiment, message.TopicDeadLetters, message.TopicFeeds,
}

func (p *Pipeline) topicNames() []string {
	names := make([]string, len(topics))
	for i, topic := range topics {
		names[i] = p.Name(topic)
	}
	return names
}

// EnsureTopics waits for Kafka, creates the topics that are missing, and checks
// that all of them take the largest message. Existing topics are never changed.
func (p *Pipeline) EnsureTopics(ctx context.Context) error {
	return p.Retry(ctx, "reach Kafka (KAFKA_BROKERS)", func(ctx context.Context) error {
		if err := p.createTopics(ctx); err != nil {
			return blameCredentials(err)
		}
		return p.checkLimits(ctx)
	})
}

func (p *Pipeline) createTopics(ctx context.Context) error {
	cluster, err := p.client.Metadata(ctx, &kafka.MetadataRequest{Topics: p.topicNames()})
	if err != nil {
		return err
	}
	var missing []kafka.TopicConfig
	for _, topic := range cluster.Topics {
		switch {
		case errors.Is(topic.Error, kafka.UnknownTopicOrPartition):
			missing = append(missing, p.topicConfig(topic.Name, len(cluster.Brokers)))
		case errors.Is(topic.Error, kafka.TopicAuthorizationFailed):
			// Each service may be allowed only the topics that it uses.
			p.Log.Info().Str("topic", topic.Name).Msg("not allowed to see this topic")
		case topic.Error != nil:
			return fmt.Errorf("topic %s: %w", topic.Name, topic.Error)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	created, err := p.client.CreateTopics(ctx, &kafka.CreateTopicsRequest{Topics: missing})
	if err != nil {
		return err
	}
	for name, err := range created.Errors {
		switch {
		case err == nil, errors.Is(err, kafka.TopicAlreadyExists):
		case errors.Is(err, kafka.TopicAuthorizationFailed), errors.Is(err, kafka.ClusterAuthorizationFailed), errors.Is(err, kafka.PolicyViolation):
			return Permanent(fmt.Errorf("topic %s is missing and may not be created; create it with max.message.bytes=%d: %w", name, message.MaxBytes, err))
		default:
			return fmt.Errorf("create topic %s: %w", name, err)
		}
	}
	return nil
}

// topicConfig puts every acknowledged record on two brokers, if there are two.
func (p *Pipeline) topicConfig(name string, brokers int) kafka.TopicConfig {
	topic := kafka.TopicConfig{
		Topic: name, NumPartitions: p.config.Partitions, ReplicationFactor: min(brokers, 3),
		ConfigEntries: []kafka.ConfigEntry{
			{ConfigName: "max.message.bytes", ConfigValue: strconv.Itoa(message.MaxBytes)},
			{ConfigName: "min.insync.replicas", ConfigValue: strconv.Itoa(min(brokers, 2))},
			{ConfigName: "cleanup.policy", ConfigValue: "delete"},
		},
	}
	switch name {
	case p.Name(message.TopicFeeds):
		topic.NumPartitions = 1
	case p.Name(message.TopicDeadLetters):
		topic.NumPartitions = 1
		topic.ConfigEntries = append(topic.ConfigEntries, kafka.ConfigEntry{ConfigName: "retention.ms", ConfigValue: "-1"})
	}
	return topic
}

func (p *Pipeline) checkLimits(ctx context.Context) error {
	var request kafka.DescribeConfigsRequest
	for _, name := range p.topicNames() {
		request.Resources = append(request.Resources, kafka.DescribeConfigRequestResource{
			ResourceType: kafka.ResourceTypeTopic, ResourceName: name, ConfigNames: []string{"max.message.bytes"},
		})
	}
	response, err := p.client.DescribeConfigs(ctx, &request)
	if err != nil {
		return err
	}
	for _, topic := range response.Resources {
		if errors.Is(topic.Error, kafka.TopicAuthorizationFailed) {
			p.Log.Warn().Str("topic", topic.ResourceName).Msgf("not allowed to check that max.message.bytes is at least %d", message.MaxBytes)
			continue
		}
		if topic.Error != nil {
			return fmt.Errorf("topic %s: %w", topic.ResourceName, topic.Error)
		}
		for _, entry := range topic.ConfigEntries {
			if limit, err := strconv.Atoi(entry.ConfigValue); err == nil && limit < message.MaxBytes {
				return Permanent(fmt.Errorf("topic %s has max.message.bytes=%d; it needs at least %d", topic.ResourceName, limit, message.MaxBytes))
			}
		}
	}
	return nil
}

// partitions lists a topic's partitions in order, from cached metadata.
func (p *Pipeline) partitions(ctx context.Context, topic string) ([]int, error) {
	cluster, err := p.client.Metadata(ctx, &kafka.MetadataRequest{Topics: []string{p.Name(topic)}})
	if err != nil {
		return nil, err
	}
	found := cluster.Topics[0]
	if len(found.Partitions) == 0 {
		return nil, fmt.Errorf("topic %s: %w", found.Name, cmp.Or[error](found.Error, kafka.LeaderNotAvailable))
	}
	ids := make([]int, len(found.Partitions))
	for i := range ids {
		ids[i] = i
	}
	return ids, nil
}
