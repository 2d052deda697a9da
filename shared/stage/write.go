package stage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/compress"
	"github.com/segmentio/kafka-go/compress/snappy"
	"golang.org/x/sync/errgroup"

	"tenor/shared/message"
)

const (
	// MaxRecordBytes bounds a record's key and value together. It leaves room
	// under a topic's limit for batch headers and incompressible data.
	MaxRecordBytes = message.MaxBytes - 16<<10

	// A reader must take a whole batch at once, so batches stay small.
	batchBytes   = 512 << 10
	batchRecords = 500
)

// ErrTooLarge is returned for a record over MaxRecordBytes.
var ErrTooLarge = errors.New("message too large")

// kafka-go's default level of Snappy trades CPU for size.
func init() { compress.SnappyCodec.Compression = snappy.FasterCompression }

func checkSize(r Record) error {
	if r.size() > MaxRecordBytes {
		return fmt.Errorf("%w: %d bytes, and the limit is %d", ErrTooLarge, r.size(), MaxRecordBytes)
	}
	return nil
}

// Write returns nil once every in-sync replica has all the records. It keeps
// trying until ctx ends; after an error, any of them may or may not be stored,
// and a retry can store one twice. A record that is too large fails the call
// before anything is sent. Nothing lingers, so pass whole batches. The records'
// bytes must not be changed afterwards: a cancelled request may still hold them.
func (p *Pipeline) Write(ctx context.Context, topic string, records ...Record) error {
	if len(records) == 0 {
		return nil
	}
	for _, r := range records {
		if err := checkSize(r); err != nil {
			return err
		}
	}
	unsent := records
	err := p.Retry(ctx, "write to "+p.Name(topic), func(ctx context.Context) (err error) {
		unsent, err = p.spread(ctx, topic, unsent)
		return err
	})
	p.meters.written.WithLabelValues(topic).Add(float64(len(records) - len(unsent)))
	return err
}

// spread writes to all partitions at once, choosing them as Java's client does.
// It returns the records that were not acknowledged.
func (p *Pipeline) spread(ctx context.Context, topic string, records []Record) ([]Record, error) {
	partitions, err := p.partitions(ctx, topic)
	if err != nil {
		return records, err
	}
	queues := make([][]Record, len(partitions))
	for _, r := range records {
		i := kafka.Murmur2Balancer{}.Balance(kafka.Message{Key: r.Key}, partitions...)
		queues[i] = append(queues[i], r)
	}
	var writers errgroup.Group
	for i := range queues {
		if len(queues[i]) == 0 {
			continue
		}
		writers.Go(func() error {
			for len(queues[i]) > 0 {
				n := batchLen(queues[i])
				if err := p.produce(ctx, topic, i, queues[i][:n]); err != nil {
					return err
				}
				queues[i] = queues[i][n:]
			}
			return nil
		})
	}
	err = writers.Wait()
	return slices.Concat(queues...), err
}

// batchLen says how many of the first records make one batch: at least one, if there are any.
func batchLen(records []Record) int {
	bytes := 0
	for i, r := range records {
		if bytes += r.size(); i > 0 && (bytes > batchBytes || i == batchRecords) {
			return i
		}
	}
	return len(records)
}

// produce sends one batch. It bypasses kafka.Writer, whose queue adds latency,
// ignores cancellation, and lets a later batch overtake a retried one.
func (p *Pipeline) produce(ctx context.Context, topic string, partition int, records []Record) error {
	batch := make([]kafka.Record, len(records))
	for i, r := range records {
		batch[i] = kafka.Record{Key: kafka.NewBytes(r.Key), Value: kafka.NewBytes(r.Value), Time: r.Time}
	}
	response, err := p.client.Produce(ctx, &kafka.ProduceRequest{
		Topic: p.Name(topic), Partition: partition, Records: kafka.NewRecordReader(batch...),
		RequiredAcks: kafka.RequireAll, Compression: kafka.Snappy,
	})
	if err != nil {
		return err
	}
	return response.Error
}
