package corpus

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tenor/shared/message"
	"tenor/shared/model"
)

// looseTypes gives the types that a label of a name-recognition set may stand
// for. A label that stands for none, such as a place, marks no entity.
var looseTypes = map[message.Type][]message.Type{
	"":    {message.Company, message.Organization, message.Asset},
	"org": {message.Company, message.Organization},
	"per": {message.Person}, "chemical": {message.Drug},
	"loc": nil, "misc": nil,
}

// Read reads a labelled file, plain or gzipped. Rows that name their text's
// file with text_from find it under dataDir.
func Read(path, dataDir string) (*Set, error) {
	stories, source, err := Rows[Story](path)
	if err != nil {
		return nil, err
	}
	set := &Set{Source: source, Stories: stories}
	texts := map[string]map[string]Story{}
	for i := range stories {
		story := &stories[i]
		if story.TextFrom != "" {
			err = borrowText(story, dataDir, texts)
		}
		if err == nil {
			err = set.settle(story)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: row %d (id %q): %w", path, i+1, story.ID, err)
		}
	}
	slices.Sort(set.Types)
	return set, nil
}

// Bytes returns what a file holds, plain or gzipped, and describes it for a model's record.
func Bytes(path string) ([]byte, model.Source, error) {
	data, err := os.ReadFile(path)
	source := Describe(path, data, 0)
	if err == nil && strings.HasSuffix(path, ".gz") {
		var r io.Reader
		if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(r)
		}
	}
	return data, source, err
}

// Rows decodes each line of a file, and describes the file for a model's record.
func Rows[T any](path string) ([]T, model.Source, error) {
	data, source, err := Bytes(path)
	if err != nil {
		return nil, source, err
	}
	var rows []T
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		row, err := message.Decode[T](line)
		if err != nil {
			return nil, source, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		rows = append(rows, row)
	}
	if source.Rows = len(rows); len(rows) == 0 {
		return nil, source, fmt.Errorf("%s has no rows", path)
	}
	return rows, source, nil
}

// Describe returns a model's record of a file, which names only its own folder.
func Describe(path string, data []byte, rows int) model.Source {
	name := filepath.ToSlash(filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path)))
	return model.Source{File: name, Rows: rows, SHA256: fmt.Sprintf("%x", sha256.Sum256(data))}
}

func borrowText(story *Story, dataDir string, texts map[string]map[string]Story) error {
	if texts[story.TextFrom] == nil {
		rows, _, err := Rows[Story](filepath.Join(dataDir, story.TextFrom))
		if err != nil {
			return fmt.Errorf("its text is in another file, which --data-dir must lead to: %w", err)
		}
		texts[story.TextFrom] = map[string]Story{}
		for _, row := range rows {
			texts[story.TextFrom][row.ID] = row
		}
	}
	row, ok := texts[story.TextFrom][story.ID]
	if !ok {
		return fmt.Errorf("%s has no such id", story.TextFrom)
	}
	story.Title, story.Text = row.Title, row.Text
	return nil
}

// settle checks a story's labels, puts them in one form, and notes what the set labels.
func (s *Set) settle(story *Story) error {
	words := map[message.Field][]rune{message.Title: []rune(story.Title), message.Text: []rune(story.Text)}
	faults := []error{settleSentiment(&story.Sentiment)}
	titleLabelled := false
	for i := range story.Entities {
		e := &story.Entities[i]
		faults = append(faults, settleSentiment(&e.Sentiment))
		s.Whole = s.Whole || e.Focus != ""
		if e.Mentions == nil {
			e.Mentions = []Mention{{e.Span, e.Sentiment}}
		}
		for j := range e.Mentions {
			faults = append(faults, settleSpan(&e.Mentions[j].Span, words), settleSentiment(&e.Mentions[j].Sentiment))
			titleLabelled = titleLabelled || e.Mentions[j].Field == message.Title
		}
		s.settleType(e)
	}
	for i := range story.Expressions {
		x := &story.Expressions[i]
		s.Expressions = true
		faults = append(faults, settleSpan(&x.Span, words), settleSentiment(&x.Sentiment))
		titleLabelled = titleLabelled || x.Field == message.Title
		if slices.ContainsFunc(x.Targets, func(t int) bool { return t < 0 || t >= len(story.Entities) }) {
			faults = append(faults, fmt.Errorf("expression %q has a target that is not among the entities", x.Text))
		}
	}
	if !titleLabelled && strings.HasPrefix(story.Text, story.Title) {
		story.Title = "" // its names are labelled in the text, and here would be learned as no names
	}
	return errors.Join(faults...)
}

func (s *Set) settleType(e *Entity) {
	label := message.Type(strings.ToLower(string(e.Type)))
	types, loose := looseTypes[label]
	if !loose {
		types = []message.Type{label}
	}
	if e.Type, e.Types = "", types; len(types) == 1 {
		e.Type = types[0]
	}
	for _, t := range types {
		if !slices.Contains(s.Types, t) {
			s.Types = append(s.Types, t)
		}
	}
}

func settleSpan(span *message.Span, words map[message.Field][]rune) error {
	span.Field = cmp.Or(span.Field, message.Text)
	field := words[span.Field]
	if span.Start < 0 || span.End <= span.Start || span.End > len(field) {
		return fmt.Errorf("span %d-%d lies outside the %s", span.Start, span.End, span.Field)
	}
	found := string(field[span.Start:span.End])
	if span.Text != "" && span.Text != found {
		return fmt.Errorf("span %d-%d holds %q, not %q; offsets count code points", span.Start, span.End, found, span.Text)
	}
	span.Text = found
	return nil
}

func settleSentiment(s *message.Sentiment) error {
	*s = message.Sentiment(strings.ToLower(string(*s)))
	if *s != "" && !slices.Contains(message.Sentiments[:], *s) {
		return fmt.Errorf("sentiment %q is not positive, neutral or negative", *s)
	}
	return nil
}
