// Package treebank trains and scores the tagger and parser of package syntax on
// CoNLL-U files.
package treebank

import (
	"fmt"
	"strconv"
	"strings"

	"tenor/shared/model"
	"tenor/training/corpus"
)

// Sentence is a sentence with its true tags and heads. The root's head is -1.
type Sentence struct {
	Forms, Tags []string
	Heads       []int
}

// Read reads a CoNLL-U file, plain or gzipped.
func Read(path string) ([]Sentence, model.Source, error) {
	data, source, err := corpus.Bytes(path)
	if err != nil {
		return nil, source, err
	}
	var sentences []Sentence
	var s Sentence
	for i, line := range strings.Split(string(data)+"\n", "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "" && len(s.Forms) > 0:
			if !s.isTree() {
				return nil, source, fmt.Errorf("%s:%d: the heads of the sentence before do not form a tree", path, i+1)
			}
			sentences, s = append(sentences, s), Sentence{}
		case line != "" && line[0] != '#':
			if err := s.add(strings.Split(line, "\t")); err != nil {
				return nil, source, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
		}
	}
	if source.Rows = len(sentences); source.Rows == 0 {
		return nil, source, fmt.Errorf("%s has no sentences", path)
	}
	return sentences, source, nil
}

// isTree reports whether every word's heads lead to a root.
func (s *Sentence) isTree() bool {
	for word := range s.Heads {
		for steps := 0; word != -1; steps++ {
			if word < 0 || word >= len(s.Heads) || steps == len(s.Heads) {
				return false
			}
			word = s.Heads[word]
		}
	}
	return true
}

func (s *Sentence) add(cells []string) error {
	const id, form, universalTag, pennTag, head, columns = 0, 1, 3, 4, 6, 10
	if len(cells) != columns || cells[form] == "" {
		return fmt.Errorf("not a word with CoNLL-U's %d columns", columns)
	}
	if strings.ContainsAny(cells[id], "-.") { // a contraction or an empty node
		return nil
	}
	number, err := strconv.Atoi(cells[head])
	if err != nil {
		return fmt.Errorf("head: %w", err)
	}
	// Penn tags lack the two distinctions that most decide a Universal Dependencies head.
	tag := cells[pennTag]
	if cells[universalTag] == "AUX" || cells[universalTag] == "SCONJ" {
		tag += "/" + cells[universalTag]
	}
	s.Forms, s.Tags, s.Heads = append(s.Forms, cells[form]), append(s.Tags, tag), append(s.Heads, number-1)
	return nil
}
