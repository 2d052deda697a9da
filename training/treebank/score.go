package treebank

import "tenor/services/relevance/syntax"

// Score returns the shares of words, punctuation included, that get the right
// tag and the right head (UAS). The parser is given the tagger's own tags.
func Score(m *syntax.Model, sentences []Sentence) (tags, heads float64) {
	total := 0.0
	for _, s := range sentences {
		words := syntax.NewWords(s.Forms)
		m.Tag(words)
		for i, head := range m.Parse(words) {
			total++
			if m.Tags[words[i].Tag] == s.Tags[i] {
				tags++
			}
			if head == s.Heads[i] {
				heads++
			}
		}
	}
	return tags / total, heads / total
}
