package main

import (
	"context"
	"fmt"
	"time"

	"tenor/shared/message"
	"tenor/shared/stage"
)

// Dead letters are never deleted. Two consumer groups mark how far they have been dealt with.
var (
	retried   = stage.Stage{Name: "retried", From: message.TopicDeadLetters}
	dismissed = stage.Stage{Name: "dismissed", From: message.TopicDeadLetters}
)

// letters are the dead letters at one moment.
type letters struct {
	pipeline           *stage.Pipeline
	retried, dismissed stage.Positions
}

func findLetters(ctx context.Context, p *stage.Pipeline) (letters, error) {
	l := letters{pipeline: p}
	err := p.Retry(ctx, "find the dead letters", func(ctx context.Context) (err error) {
		if l.dismissed, err = p.Positions(ctx, dismissed); err == nil {
			l.retried, err = p.Positions(ctx, retried)
		}
		return err
	})
	return l, err
}

// each visits, once each, the letters that have been neither retried nor dismissed.
func (l letters) each(ctx context.Context, visit func(message.DeadLetter) error) error {
	seen := map[[3]string]bool{} // a stage that crashes may write a letter twice
	return l.pipeline.Unread(ctx, dismissed, l.dismissed, func(r stage.Record) error {
		letter, err := message.Decode[message.DeadLetter](r.Value)
		if err != nil {
			letter = message.DeadLetter{Stage: "unknown", Reason: "not a dead letter: " + err.Error(), FailedAt: r.Time, Value: r.Value, Size: len(r.Value)}
		}
		identity := [3]string{letter.Stage, letter.Origin, letter.SHA256}
		if seen[identity] || letter.Topic != "" && r.Offset < l.retried[r.Partition].Next {
			return nil
		}
		seen[identity] = true
		return visit(letter)
	})
}

func describeLetter(letter message.DeadLetter) string {
	return printable(fmt.Sprintf("%s  %s  %s: %s", letter.FailedAt.Format(time.DateTime), letter.Stage, letter.Origin, letter.Reason))
}
