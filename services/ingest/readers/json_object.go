package readers

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"encoding/json/jsontext"
)

// object is a JSON value being read. Until it ends, it may be a story or a
// vendor's reply with stories inside, so its fields are flattened to dotted names
// and its lists are held back. Once those outgrow any story, they are streamed.
type object struct {
	record
	in     *input
	source *tape // nil for a value in memory
	cut    bool  // the tape no longer has the value's start

	lists     []*list
	held      int // bytes in lists
	size      int // bytes in fields
	container bool
}

type list struct {
	usual    bool // it has a name that lists of stories have
	stories  bool // it is known to hold stories
	elements []element
}

type element struct {
	raw  []byte
	line int
}

const (
	maxNameBytes    = 200
	elementOverhead = 64
	maxUnusedNames  = 30 // enough for advice on --map
)

func (o *object) collect(decoder *jsontext.Decoder, name string) error {
	switch decoder.PeekKind() {
	case '{':
		return o.collectMembers(decoder, name)
	case '[':
		return o.collectElements(decoder, name)
	}
	value, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	if decoder.StackDepth() == 0 {
		return errors.New("not a JSON object")
	}
	return o.add(name, value)
}

func (o *object) collectMembers(decoder *jsontext.Decoder, path string) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	if decoder.StackDepth() > maxDepth {
		return errTooDeep
	}
	before := len(o.Fields)
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		if path != "" {
			name = path + "." + name
		}
		if err := o.collect(decoder, name[:min(len(name), maxNameBytes)]); err != nil {
			return err
		}
	}
	if inner := o.Fields[before:]; len(inner) > 0 && !hasWords(inner) {
		o.wantString(path)
	}
	_, err := decoder.ReadToken()
	return err
}

func (o *object) collectElements(decoder *jsontext.Decoder, name string) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	whole := decoder.StackDepth() == 1
	l := &list{usual: whole || isListName(name), stories: whole}
	o.lists = append(o.lists, l)
	o.held += elementOverhead
	isText := o.in.names.meaning(name).Role == textRole
	var paragraphs []string
	for decoder.PeekKind() != ']' {
		raw, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		if !whole && tooDeep(raw, decoder.StackDepth()) { // a whole array's elements are checked as records
			return errTooDeep
		}
		switch kind := raw.Kind(); {
		case isText && kind == '"':
			paragraphs = append(paragraphs, o.unquote(name, raw))
			if err := o.grow(len(raw)); err != nil {
				return err
			}
		case l.usual || kind == '{':
			o.wantString(name)
			if err := o.hold(l, raw, decoder.InputOffset()); err != nil {
				return err
			}
		}
	}
	if len(paragraphs) > 0 {
		o.Fields = append(o.Fields, o.in.names.field(name, strings.Join(paragraphs, "\n\n")))
	}
	_, err := decoder.ReadToken()
	return err
}

func (o *object) add(name string, value jsontext.Value) error {
	f := o.in.names.field(name, "")
	switch kind := value.Kind(); {
	case f.Meaning.Role == noRole && len(o.Fields) >= maxUnusedNames:
		return nil
	case f.Meaning.Role == noRole, kind == 'n':
	case kind == '"':
		f.Value = o.unquote(name, value)
	case f.Meaning.Role.isWords():
		o.wantString(name)
	default:
		f.Value = string(value)
	}
	o.Fields = append(o.Fields, f)
	return o.grow(len(f.Value))
}

func (o *object) grow(bytes int) error {
	if o.size += bytes + elementOverhead; o.size > MaxRecordBytes {
		return errRecordTooLarge
	}
	return nil
}

func (o *object) unquote(name string, value []byte) string {
	var err error
	if o.in.scratch, err = jsontext.AppendUnquote(o.in.scratch[:0], value); err != nil {
		o.Problem = invalidText(name).Error()
	}
	return string(o.in.scratch)
}

// wantString refuses a story whose title or text is some other JSON value, which
// would otherwise be lost without a word.
func (o *object) wantString(name string) {
	if o.in.names.meaning(name).Strict {
		o.Problem = fmt.Sprintf("%q is not a string", name)
	}
}

// hold keeps an element of a list, which ends at the decoder's offset.
func (o *object) hold(l *list, raw []byte, offset int64) error {
	line := o.Line
	if o.source != nil {
		o.source.cut(offset)
		o.cut, line = true, o.source.line()-countLines(raw)
	}
	l.elements = append(l.elements, element{bytes.Clone(raw), line})
	o.held += len(raw) + elementOverhead
	if o.source != nil && (l.stories || o.held > MaxRecordBytes) {
		if err := o.release(); err != nil {
			return err
		}
		o.lists = append(o.lists[:0], l)
	}
	return nil
}

// release reads the lists that hold stories, and drops the others.
func (o *object) release() error {
	for _, l := range o.lists {
		l.stories = l.stories || o.holdsStories(l)
		if l.stories {
			o.container = true
			for _, e := range l.elements {
				if err := o.in.readValue(e.raw, e.line); err != nil {
					return err
				}
			}
		}
		l.elements = nil
	}
	o.held = 0
	return nil
}

// holdsStories tells stories from the likes of labelled spans, which have a text too.
func (o *object) holdsStories(l *list) bool {
	if l.usual && !hasWords(o.Fields) {
		return true
	}
	return slices.ContainsFunc(l.elements, func(e element) bool {
		inner, err := o.in.parse(e.raw, e.line)
		return err == nil && (hasValue(inner.Fields, titleRole) ||
			hasValue(inner.Fields, textRole) && hasValue(inner.Fields, publishedRole, urlRole))
	})
}

// isStory reports whether the object's own fields make it a story, whatever it
// lists. A feed in JSON has a title and a description too, but nothing more.
func (o *object) isStory() bool {
	if hasValue(o.Fields, retractedRole) {
		return true
	}
	if !hasWords(o.Fields) {
		return false
	}
	return hasValue(o.Fields, idRole, publishedRole) ||
		slices.ContainsFunc(o.Fields, func(f field) bool { return f.Meaning.Strict && f.Meaning.Role == textRole }) ||
		!slices.ContainsFunc(o.lists, func(l *list) bool { return l.usual })
}

func (o *object) finish() error {
	if !o.isStory() {
		if err := o.release(); err != nil {
			return err
		}
	}
	if o.container {
		return nil
	}
	return o.in.emit(o.record)
}

// salvage reads the stories that came before a fault, and returns the fault.
func (o *object) salvage(fault error) error {
	if errors.Is(fault, errStopped) || o.isStory() {
		return fault
	}
	return cmp.Or(o.release(), fault)
}
