package story

import (
	"strings"

	"tenor/shared/text"
)

// Word is a token with letter case ignored.
type Word struct {
	Hash uint32
	Cue  Cue
}

// sentence is what a sentence holds.
type sentence struct {
	cues                            Cue
	capitals, mentions, expressions int
	headings, proseAfter            int
}

func (s *Story) readWords() {
	s.Words = make([]Word, len(s.Tokens))
	s.sentences = make([]sentence, len(s.Sentences))
	for i := range s.Tokens {
		token := &s.Tokens[i]
		hash := hashWord(token.Text)
		cue := cueOf(hash)
		switch first := token.Text[0]; {
		case 'A' <= first && first <= 'Z':
			cue |= Capital
			s.sentences[token.Sentence].capitals++
		case len(token.Text) > 2 && (first == '<' || first == '$' && token.Text[1] > '9'):
			cue |= Code
		case '0' <= first && first <= '9' || first == '$':
			cue |= Number
		}
		s.Words[i] = Word{hash, cue}
		s.sentences[token.Sentence].cues |= cue
	}
}

// findHeadings finds the lines that are not prose: those of the text that are one sentence with no full stop.
func (s *Story) findHeadings() {
	heading := func(i int) bool {
		line := s.Sentences[i]
		last := s.Tokens[line.To-1].Text
		return line.Paragraph > 0 && last != "." && s.Words[line.To-1].Cue&(Quote|Closing) == 0 && (i == 0 || s.Sentences[i-1].Paragraph != line.Paragraph)
	}
	prose := 0
	for end := len(s.Sentences); end > 0; {
		start := end
		for start > 0 && heading(start-1) {
			start--
		}
		for i := start; i < end; i++ {
			s.sentences[i].headings, s.sentences[i].proseAfter = end-start, prose
		}
		if start > 0 {
			s.sentences[start-1].proseAfter = prose
		}
		prose, end = prose+1, start-1
	}
}

// HeadingsAround is the length of the run of lines that a sentence is in, if it
// is no prose, and else 0. A long run is a list of links, or a table.
func (s *Story) HeadingsAround(i int) int { return s.sentences[i].headings }

// ProseAfter counts the sentences of prose after one.
func (s *Story) ProseAfter(i int) int { return s.sentences[i].proseAfter }

// hashWord is FNV-1a over bytes with the bit cleared that tells ASCII's cases apart.
func hashWord(word string) uint32 {
	hash := uint32(2166136261)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i]&^0x20)) * 16777619
	}
	return hash
}

// cueTable is an open-addressed map from a word's hash to its cues, several times quicker than Go's own.
var cueTable = func() (table [4096]Word) {
	for cue, words := range cueWords {
		for word := range strings.FieldsSeq(words) {
			hash := hashWord(word)
			slot := &table[slotOf(&table, hash)]
			slot.Hash = hash
			slot.Cue |= cue
		}
	}
	return table
}()

func slotOf(table *[4096]Word, hash uint32) uint32 {
	slot := (hash ^ hash>>16) % 4096
	for table[slot].Cue != 0 && table[slot].Hash != hash {
		slot = (slot + 1) % 4096
	}
	return slot
}

func cueOf(hash uint32) Cue { return cueTable[slotOf(&cueTable, hash)].Cue }

// CuesIn returns the cues of a range's words, together.
func (s *Story) CuesIn(r text.Range) Cue {
	var cues Cue
	for i := r.From; i < r.To; i++ {
		cues |= s.Words[i].Cue
	}
	return cues
}

// Count returns how many of a range's words have any of some cues.
func (s *Story) Count(r text.Range, cues Cue) int {
	n := 0
	for i := r.From; i < r.To; i++ {
		if s.Words[i].Cue&cues != 0 {
			n++
		}
	}
	return n
}

// SentenceCues returns the cues of a sentence's words, together.
func (s *Story) SentenceCues(i int) Cue { return s.sentences[i].cues }

// MentionsIn counts a sentence's mentions, of every type.
func (s *Story) MentionsIn(i int) int { return s.sentences[i].mentions }

// ExpressionsIn counts a sentence's expressions.
func (s *Story) ExpressionsIn(i int) int { return s.sentences[i].expressions }

// CapitalsIn is the share of a sentence's tokens that start with a capital.
func (s *Story) CapitalsIn(i int) float64 {
	return float64(s.sentences[i].capitals) / float64(s.Sentences[i].Len())
}

// Around returns the tokens of a range's sentence that lie within some distance of it.
func (s *Story) Around(r text.Range, before, after int) text.Range {
	sentence := s.SentenceOf(r.From)
	return text.Range{From: max(sentence.From, r.From-before), To: min(sentence.To, r.To+after)}
}

// HashAt returns the hash of the word some way from a token, or 0 if that is outside the token's sentence.
func (s *Story) HashAt(token, offset int) uint32 {
	if sentence, at := s.SentenceOf(token), token+offset; sentence.From <= at && at < sentence.To {
		return s.Words[at].Hash
	}
	return 0
}
