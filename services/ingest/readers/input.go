package readers

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"encoding/json/jsontext"

	"tenor/services/ingest/times"
	"tenor/shared/message"
)

// record is one story as its format holds it. Its names are exported for gob.
type record struct {
	Line, Number int
	Fields       []field
	Raw          []byte // valid until the next record is read
	Problem      string // why the format's reader could not split it into fields
	Final        bool   // the problem ended the input
}

type field struct {
	Name, Value string
	Meaning     meaning
}

// input is the state of reading one file or stream.
type input struct {
	*Reader
	ctx   context.Context
	name  string
	yield func(message.Story, error) bool

	decoder jsontext.Decoder // reused from record to record
	scratch []byte
	names   names
	records int
	order   times.Order // what this input's dates have shown
	backlog *backlog    // the records that wait for the order
}

// errStopped ends a format's reader when nobody wants more stories.
var errStopped = errors.New("stopped")

func (r *Reader) newInput(ctx context.Context, name string, yield func(message.Story, error) bool) *input {
	return &input{Reader: r, ctx: ctx, name: name, yield: yield, names: names{mapping: r.options.Map}}
}

// emit takes the next record from a format's reader.
func (in *input) emit(r record) error {
	in.records++
	r.Number = in.records
	if in.backlog == nil {
		story, err := in.story(r, in.options.DateOrder)
		if !errors.Is(err, times.ErrOrder) {
			return in.deliver(r, story, err)
		}
		if in.backlog, err = newBacklog(); err != nil {
			return err
		}
	}
	if in.ctx.Err() != nil {
		return errStopped
	}
	in.noteOrder(r)
	return in.backlog.add(r)
}

// refuse emits a record that its format's reader could not read.
func (in *input) refuse(line int, raw []byte, cause error) error {
	return in.emit(record{Line: line, Raw: raw, Problem: cause.Error()})
}

// abandon is refuse for a fault after which no next record can be found.
func (in *input) abandon(line int, raw []byte, cause error) error {
	if errors.Is(cause, errStopped) {
		return cause
	}
	return in.emit(record{Line: line, Raw: raw, Problem: cause.Error() + "; nothing after it was read", Final: true})
}

// deliver checks a story and hands it, or its refusal, to the caller.
func (in *input) deliver(r record, d draft, err error) error {
	if in.ctx.Err() != nil {
		return errStopped
	}
	var story message.Story
	if err == nil {
		story, err = message.Accept(d.Story, in.now())
	}
	if errors.Is(err, message.ErrNoWords) {
		err = fmt.Errorf("%w%s", err, mapAdvice(r.Fields))
	}
	if err != nil {
		err = &Refusal{File: in.name, Line: r.Line, Record: r.Number, Cause: err, Final: r.Final, Raw: bytes.Clone(r.Raw)}
	}
	in.summary.count(story, d, err)
	if !in.yield(story, err) {
		return errStopped
	}
	return nil
}

// finish delivers the backlog, and then the error that ended the input, if any.
// It reports whether to go on to the next input.
func (in *input) finish(err error) bool {
	if in.backlog != nil {
		defer in.backlog.close()
		if !errors.Is(err, errStopped) {
			err = errors.Join(err, in.backlog.replay(in.settle))
		}
	}
	if err == nil && in.records == 0 {
		in.summary.note(in.name, "it holds no stories")
	}
	if err != nil && !errors.Is(err, errStopped) {
		err = in.deliver(record{Final: true}, draft{}, err)
	}
	if in.records > 0 {
		for _, name := range in.names.unmatched() {
			in.summary.note(in.name, fmt.Sprintf("--map names %q, which no record has", name))
		}
	}
	return err == nil
}

// settle delivers a record once all the input's dates have been seen.
func (in *input) settle(r record) error {
	story, err := in.story(r, in.order)
	if errors.Is(err, times.ErrOrder) && in.options.TimeOptional {
		story.timeIgnored, err = true, nil
	}
	return in.deliver(r, story, err)
}
