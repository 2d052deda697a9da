package stage

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/fetch"
)

const (
	fetchBytes = 256 << 10 // compressed; a larger first batch still comes whole
	fetchWait  = 2 * time.Second
)

// fetched is a run of a partition's committed records, and the offset after it.
type fetched struct {
	records []Record
	next    int64
}

// fetch reads a partition from an offset, waiting a while if there is nothing yet.
// It bypasses kafka.Reader, which skips lost offsets silently and hands out
// aborted records and transaction markers.
func (p *Pipeline) fetch(ctx context.Context, topic string, partition int, offset int64, maxBytes int32) (fetched, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := p.transport.RoundTrip(ctx, p.client.Addr, &fetch.Request{
		ReplicaID: -1, SessionEpoch: -1, IsolationLevel: int8(kafka.ReadCommitted),
		MinBytes: 1, MaxBytes: maxBytes, MaxWaitTime: int32(fetchWait.Milliseconds()),
		Topics: []fetch.RequestTopic{{Topic: p.Name(topic), Partitions: []fetch.RequestPartition{{
			Partition: int32(partition), FetchOffset: offset, PartitionMaxBytes: maxBytes,
			CurrentLeaderEpoch: -1, LogStartOffset: -1,
		}}}},
	})
	if err != nil {
		return fetched{}, err
	}
	response := reply.(*fetch.Response)
	if response.ErrorCode != 0 {
		return fetched{}, kafka.Error(response.ErrorCode)
	}
	if len(response.Topics) == 0 || len(response.Topics[0].Partitions) == 0 {
		return fetched{next: offset}, nil // throttled
	}
	answer := response.Topics[0].Partitions[0]
	if answer.ErrorCode != 0 {
		return fetched{}, kafka.Error(answer.ErrorCode)
	}
	return unpack(answer, offset)
}

func unpack(answer fetch.ResponsePartition, offset int64) (fetched, error) {
	stream, ok := answer.RecordSet.Records.(*protocol.RecordStream)
	if !ok {
		return fetched{next: offset}, nil
	}
	// Compaction may have emptied the batch that holds the offset.
	out := fetched{next: offset + 1}
	aborts := newAborts(answer.AbortedTransactions)
	for _, batch := range stream.Records {
		hidden := aborts.hide(batch)
		for {
			raw, err := batch.ReadRecord()
			if errors.Is(err, io.EOF) {
				break
			}
			if err != nil {
				return fetched{}, err
			}
			key, keyErr := take(raw.Key)
			value, valueErr := take(raw.Value)
			if err := cmp.Or(keyErr, valueErr); err != nil {
				return fetched{}, err
			}
			out.next = max(out.next, raw.Offset+1)
			if !hidden && raw.Offset >= offset {
				out.records = append(out.records, Record{
					Key: key, Value: value, Time: raw.Time.UTC(), Partition: int(answer.Partition), Offset: raw.Offset,
				})
			}
		}
	}
	return out, nil
}

// take copies bytes out of kafka-go's pooled pages, and releases those.
func take(b protocol.Bytes) ([]byte, error) {
	if b == nil {
		return nil, nil
	}
	data, err := protocol.ReadAll(b)
	return data, cmp.Or(err, b.Close())
}

// aborts follows aborted transactions through the batches of one fetch.
type aborts struct {
	ahead []fetch.ResponseTransaction
	open  map[int64]bool // by producer
}

func newAborts(transactions []fetch.ResponseTransaction) aborts {
	slices.SortFunc(transactions, func(a, b fetch.ResponseTransaction) int { return cmp.Compare(a.FirstOffset, b.FirstOffset) })
	return aborts{ahead: transactions, open: map[int64]bool{}}
}

// hide reports whether the next batch is a marker or was aborted.
func (a *aborts) hide(batch protocol.RecordReader) bool {
	switch batch := batch.(type) {
	case *protocol.ControlBatch:
		a.reach(batch.BaseOffset)
		delete(a.open, batch.ProducerID)
		return true
	case *protocol.RecordBatch:
		a.reach(batch.BaseOffset)
		return batch.Attributes.Transactional() && a.open[batch.ProducerID]
	}
	return false
}

func (a *aborts) reach(offset int64) {
	for len(a.ahead) > 0 && a.ahead[0].FirstOffset <= offset {
		a.open[a.ahead[0].ProducerID] = true
		a.ahead = a.ahead[1:]
	}
}
