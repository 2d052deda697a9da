// Package lexicon holds what a model knows of words apart from its weights:
// tags from word lists, how each word is usually capitalised, and so which
// language the model reads. It is used in place, with no parsing.
package lexicon

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"sort"

	"tenor/shared/learn"
)

// Part is the lexicon's name in a model file.
const Part = "lexicon"

// Cue is a word's part in saying good or bad news.
type Cue uint8

// The cues. A direction takes its sign from its measure: "sales fell", "costs fell".
const (
	NoCue Cue = iota
	Up
	Down
	GoodMeasure
	BadMeasure
	Good
	Bad
	Negation
	Contrast
)

// Cues gives the tag that marks each cue in a word list.
var Cues = map[string]Cue{
	"up": Up, "down": Down, "good-measure": GoodMeasure, "bad-measure": BadMeasure,
	"good": Good, "bad": Bad, "negation": Negation, "contrast": Contrast,
}

// Casing is how a word is written in the middle of a sentence.
type Casing uint8

// The casings.
const (
	Unseen Casing = iota
	Lower
	MostlyLower
	MostlyUpper
	Upper
)

// Entry is what is known of a word.
type Entry struct {
	Cue    Cue
	Casing Casing
	// Tags identify the lists and clusters that hold the word.
	Tags []uint16
}

// Lexicon is safe for concurrent use.
type Lexicon struct {
	coverage float32
	records  []byte
}

// A record is a word's key, its cue, its casing and one of its tags, or 0.
const recordSize = 8

// Encode returns the lexicon of some lower-case words. Coverage is the share of
// the letters in new text of the language that are expected to be in those words.
func Encode(entries map[string]Entry, coverage float32) []byte {
	var records []uint64
	for word, e := range entries {
		record := uint64(learn.Name(word).Key())<<32 | uint64(e.Cue)<<24 | uint64(e.Casing)<<16
		if len(e.Tags) == 0 {
			records = append(records, record)
		}
		for _, tag := range e.Tags {
			records = append(records, record|uint64(tag))
		}
	}
	slices.Sort(records)
	data := binary.BigEndian.AppendUint32(nil, math.Float32bits(coverage))
	for _, record := range slices.Compact(records) {
		data = binary.BigEndian.AppendUint64(data, record)
	}
	return data
}

// Read returns the lexicon that Encode wrote.
func Read(data []byte) (*Lexicon, error) {
	if len(data)%recordSize != 4 {
		return nil, errors.New("the lexicon is missing or damaged")
	}
	return &Lexicon{math.Float32frombits(binary.BigEndian.Uint32(data)), data[4:]}, nil
}

// Find looks up a word, given the feature of its lower-case spelling.
func (l *Lexicon) Find(word learn.Feature) (e Entry) {
	for record := l.seek(word); l.holds(record, word); record += recordSize {
		e.Cue, e.Casing = Cue(l.records[record+4]), Casing(l.records[record+5])
		if tag := binary.BigEndian.Uint16(l.records[record+6:]); tag != 0 {
			e.Tags = append(e.Tags, tag)
		}
	}
	return e
}

func (l *Lexicon) seek(word learn.Feature) int {
	return recordSize * sort.Search(len(l.records)/recordSize, func(i int) bool {
		return binary.BigEndian.Uint32(l.records[i*recordSize:]) >= word.Key()
	})
}

func (l *Lexicon) holds(record int, word learn.Feature) bool {
	return record < len(l.records) && binary.BigEndian.Uint32(l.records[record:]) == word.Key()
}
