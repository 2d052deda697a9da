package linear

import (
	"math/bits"

	"tenor/services/ner-scope/lexicon"
	"tenor/shared/learn"
)

// Sentence is a sentence's words and what follows from their order. Its zero value is ready to be Set, many times.
type Sentence struct {
	words    []*Word
	marks    []uint8
	style    int
	headline bool
	tokens   []token
}

type token struct {
	// sign is 1 for good news and -1 for bad, after the word's measure and any negation.
	sign    int8
	negated bool
	// measure is the token that a direction applies to, previous and next are the nearest signed ones; -1 for none.
	measure, previous, next int
	// The run of capitalised words that the token is in.
	runFrom, runTo int
}

// How a sentence is capitalised.
const (
	sentenceCase = iota
	titleCase
	capitals
)

// edge stands before the first word and after the last.
var edge = &Word{form: 1, shape: 1, outline: 1}

// Set makes s a sentence of some words. Marks tell, for each, how it matches the company directory.
func (s *Sentence) Set(words []*Word, marks []uint8) {
	s.words, s.marks, s.tokens = words, marks, learn.Resize(s.tokens, len(words))
	last := words[len(words)-1].lower
	s.headline = last[len(last)-1] != '.' && last != `"`
	s.findStyle()
	s.findRuns()
	s.findSigns()
}

func (s *Sentence) word(i int) *Word {
	if i < 0 || i >= len(s.words) {
		return edge
	}
	return s.words[i]
}

func (s *Sentence) findStyle() {
	var lower, raised, shouted int // of the words that are usually in lower case
	for _, w := range s.words {
		switch {
		case !w.long:
		case !w.capital:
			lower++
		case w.shouted:
			shouted++
		case w.Casing == lexicon.Lower || w.Casing == lexicon.MostlyLower:
			raised++
		}
	}
	switch s.style = sentenceCase; {
	case shouted > 1 && shouted > 2*(lower+raised):
		s.style = capitals
	case raised > 1 && raised > 3*lower:
		s.style = titleCase
	}
}

func (s *Sentence) findRuns() {
	for from := 0; from < len(s.words); {
		to := from + 1
		for s.words[from].capital && (s.word(to).capital || s.word(to).lower == "&") {
			to++
		}
		for i := from; i < to; i++ {
			s.tokens[i] = token{measure: -1, runFrom: from, runTo: to}
		}
		from = to
	}
}

func (s *Sentence) findSigns() {
	const negationReach = 4
	previous, negation := -1, -negationReach-1
	for i, w := range s.words {
		t := &s.tokens[i]
		t.previous, t.negated = previous, i-negation <= negationReach
		switch w.Cue {
		case lexicon.Up, lexicon.Good:
			t.sign = 1
		case lexicon.Down, lexicon.Bad:
			t.sign = -1
		case lexicon.Negation:
			negation = i
		}
		if w.pause {
			negation = -negationReach - 1
		}
		if w.Cue == lexicon.Up || w.Cue == lexicon.Down {
			if t.measure = s.measureOf(i); s.word(t.measure).Cue == lexicon.BadMeasure {
				t.sign = -t.sign
			}
		}
		if t.negated {
			t.sign = -t.sign
		}
		if t.sign != 0 {
			previous = i
		}
	}
	for i, next := len(s.words)-1, -1; i >= 0; i-- {
		if s.tokens[i].next = next; s.tokens[i].sign != 0 {
			next = i
		}
	}
}

// measureOf returns the nearest measure in a direction's clause, or -1.
func (s *Sentence) measureOf(direction int) int {
	const behind, ahead = 7, 4
	open := [2]bool{true, true}
	for distance := 1; distance <= behind; distance++ {
		for side, i := range [2]int{direction - distance, direction + distance} {
			w := s.word(i)
			open[side] = open[side] && !w.pause && (side == 0 || distance <= ahead)
			if open[side] && (w.Cue == lexicon.GoodMeasure || w.Cue == lexicon.BadMeasure) {
				return i
			}
		}
	}
	return -1
}

// toward describes the signed token j as seen from token i.
func (s *Sentence) toward(i, j int) int {
	if j < 0 {
		return 0
	}
	return int(s.tokens[j].sign) * min(bits.Len(uint(max(i-j, j-i))), 4)
}

// The kinds of feature that depend on several words.
const (
	pairBefore = wordKinds + iota
	pairAfter
	shapes
	directory
	styled
	inHeadline
	signsAround
	signed
	measured
	negated
	runEnds
	runBefore
	runAfter
	runPlace
)

// Around appends the inputs of token i that depend on more than one word.
func (f *Features) Around(inputs []learn.Input, s *Sentence, i int) []learn.Input {
	before, w, after, t := s.word(i-1), s.words[i], s.word(i+1), &s.tokens[i]
	style := learn.Feature(s.style)
	inputs = append(inputs,
		pairBefore.And(before.form).And(w.form).On(f.All),
		pairAfter.And(w.form).And(after.form).On(f.All),
		shapes.And(style).And(before.shape).And(w.shape).And(after.shape).On(f.Names),
		signsAround.Is(s.toward(i, t.previous)).Is(int(t.sign)).Is(s.toward(i, t.next)).On(f.All))
	if s.headline {
		inputs = append(inputs, inHeadline.And(w.form).On(f.All))
	}
	if s.marks[i] != 0 {
		inputs = append(inputs, directory.And(style).Is(int(s.marks[i])).On(f.Names))
	}
	if t.sign != 0 {
		inputs = append(inputs, signed.Is(int(t.sign)).Is(int(w.Cue)).Is(int(s.word(t.measure).Cue)).On(f.Feeling))
	}
	if t.measure >= 0 {
		inputs = append(inputs, measured.Is(int(w.Cue)).And(s.words[t.measure].form).On(f.Feeling))
	}
	if t.negated {
		inputs = append(inputs, negated.And(w.form).On(f.Feeling), negated.Is(int(w.Cue)).On(f.Feeling))
	}
	if !w.capital {
		return inputs
	}
	inputs = append(inputs, styled.And(style).Is(min(i, 1)).Is(int(w.Casing)).And(w.shape).On(f.Names))
	if s.style == sentenceCase {
		inputs = append(inputs,
			runEnds.And(s.words[t.runTo-1].form).On(f.Names),
			runBefore.And(s.word(t.runFrom-1).outline).On(f.Names),
			runAfter.And(s.word(t.runTo).outline).On(f.Names),
			runPlace.Is(min(i-t.runFrom, 3)).Is(min(t.runTo-i, 3)).Is(int(s.marks[t.runFrom])).On(f.Names))
	}
	return inputs
}
