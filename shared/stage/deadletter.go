package stage

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"tenor/shared/message"
)

const (
	// keptWhole still fits a record once it has grown by a third, as base64.
	keptWhole = MaxRecordBytes/4*3 - 64<<10
	keptStart = 64 << 10
	keptWords = 2 << 10
)

// Refuse keeps what a stage could not use on the dead-letters topic, with
// Write's guarantees. The caller gives each letter its Stage, Reason, Origin
// and Value, of any size.
func (p *Pipeline) Refuse(ctx context.Context, letters ...message.DeadLetter) error {
	records := make([]Record, len(letters))
	for i, letter := range letters {
		letter = seal(letter)
		value, err := message.Encode(letter)
		if err != nil {
			return err
		}
		records[i] = Record{Key: []byte(letter.Origin), Value: value}
	}
	if err := p.Write(ctx, message.TopicDeadLetters, records...); err != nil {
		return err
	}
	for _, letter := range letters {
		p.meters.deadLetters.WithLabelValues(letter.Stage).Inc()
	}
	return nil
}

// seal completes a letter, and makes sure that it can be encoded and written.
func seal(letter message.DeadLetter) message.DeadLetter {
	sum := sha256.Sum256(letter.Value)
	letter.Schema, letter.FailedAt = message.Schema, time.Now().UTC()
	letter.Size, letter.SHA256 = len(letter.Value), hex.EncodeToString(sum[:])
	letter.Reason, letter.Origin = shorten(letter.Reason), shorten(letter.Origin)
	if letter.WrittenAt.After(letter.FailedAt) || letter.WrittenAt.Unix() < 0 {
		letter.WrittenAt = time.Time{} // neither JSON nor Kafka takes every time that a producer can state
	}
	if len(letter.Key)+len(letter.Value) > keptWhole {
		letter.Topic = ""
		letter.Key = letter.Key[:min(len(letter.Key), keptStart)]
		letter.Value = letter.Value[:min(len(letter.Value), keptStart)]
	}
	return letter
}

func shorten(s string) string {
	if len(s) > keptWords {
		s = s[:keptWords] + "…"
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

// refuseRecords dead-letters records of a stage's input. Reasons may quote a
// story, so they stay out of the log.
func (p *Pipeline) refuseRecords(ctx context.Context, s Stage, batch []Record, rejections []Rejection) error {
	if len(rejections) == 0 {
		return nil
	}
	letters := make([]message.DeadLetter, len(rejections))
	for i, rejection := range rejections {
		r := batch[rejection.Index]
		letters[i] = message.DeadLetter{
			Stage: s.Name, Reason: rejection.Err.Error(), Origin: p.origin(s.From, r.Partition, r.Offset),
			Topic: s.From, WrittenAt: r.Time, Key: r.Key, Value: r.Value,
		}
	}
	p.Log.Warn().Str("stage", s.Name).Int("records", len(letters)).Str("first", letters[0].Origin).Msg("dead-lettered; tenor redrive lists the reasons")
	return p.Refuse(ctx, letters...)
}
