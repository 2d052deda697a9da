package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"tenor/shared/message"
	"tenor/shared/stage"
)

type redriveCommand struct {
	Retry   bool `xor:"action" help:"Put each record back on the topic that it came from. One that fails again makes a new letter."`
	Dismiss bool `xor:"action" help:"Stop listing the present letters. They stay on their topic."`
	JSON    bool `xor:"action" name:"json" help:"List the letters whole, one message a line."`
	Refused bool `xor:"action" help:"Print the records that ingest refused, as they came, to mend and send again."`
	pipelineFlags
}

func (c *redriveCommand) Run(ctx context.Context) error {
	if c.Refused && isTerminal(os.Stdout) {
		return errors.New("refused records may hold any bytes: send them to a file or a pipe")
	}
	p, err := c.pipeline().open()
	if err != nil {
		return err
	}
	defer p.Close()
	asking, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	waiting, err := findLetters(asking, p)
	switch {
	case err != nil:
		return err
	case c.Retry:
		return retry(ctx, p, waiting)
	case c.Dismiss:
		return p.Skip(ctx, dismissed, waiting.dismissed)
	}
	return c.list(ctx, waiting)
}

func (c *redriveCommand) list(ctx context.Context, waiting letters) error {
	out := bufio.NewWriter(os.Stdout)
	count, retriable := 0, 0
	err := waiting.each(ctx, func(letter message.DeadLetter) (err error) {
		if count++; letter.Topic != "" {
			retriable++
		}
		var line []byte
		switch {
		case c.JSON:
			line, err = message.Encode(letter)
		case !c.Refused:
			line = []byte(describeLetter(letter))
		case letter.Stage != stage.Ingest || letter.Size == 0:
			return nil
		case len(letter.Value) < letter.Size:
			fmt.Fprintln(os.Stderr, "too large to have been kept whole:", printable(letter.Origin))
			return nil
		default:
			line = bytes.TrimRight(letter.Value, "\r\n")
		}
		_, _ = out.Write(append(line, '\n')) // Flush reports errors
		return err
	})
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "dead letters: %d, of which tenor redrive --retry can try %d again\n", count, retriable)
	return nil
}

// retry moves the mark only once every record is written. Running it twice does no harm.
func retry(ctx context.Context, p *stage.Pipeline, waiting letters) error {
	count, left := 0, 0
	err := waiting.each(ctx, func(letter message.DeadLetter) error {
		if !slices.ContainsFunc(stage.Stages, func(s stage.Stage) bool { return s.From == letter.Topic }) {
			left++
			return nil
		}
		count++
		// A story that states no time of receipt takes its record's, so the record keeps that.
		return p.Write(ctx, letter.Topic, stage.Record{Key: letter.Key, Value: letter.Value, Time: letter.WrittenAt})
	})
	if err != nil {
		return err
	}
	if err := p.Skip(ctx, retried, waiting.dismissed); err != nil {
		return err
	}
	fmt.Printf("retried: %d\n", count)
	if left > 0 {
		fmt.Printf("left: %d, with no record to put back. Send those stories again (see --refused), then use --dismiss.\n", left)
	}
	return nil
}
