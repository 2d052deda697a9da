package mentions

import (
	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/scope"
	"tenor/shared/text"
)

// Marks returns what the taggers are told of the directory: for each token 0, or a
// number up to 24 for its place in a match and that match's ambiguity and prominence.
func Marks(doc *text.Document, matches []companies.Match) []uint8 {
	const places = 4
	marks := make([]uint8, len(doc.Tokens))
	for _, match := range matches {
		class := 2 * uint8(match.Prominence)
		if match.Ambiguous {
			class++
		}
		for i := range match.Len() {
			marks[match.From+i] = places*class + uint8(scope.PartOf(i, match.Len()))
		}
	}
	return marks
}
