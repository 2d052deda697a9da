// Package scopes runs the experiments of Li and Lu, "Learning Latent Sentiment Scopes
// for Entity-Level Sentiment Analysis" (AAAI 2017). Every model in it is a scope.Graph,
// scored by package linear's features and fitted by package fit.
package scopes

import (
	"fmt"
	"slices"
	"unicode"

	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/shared/text"
	"tenor/training/corpus"
)

// tweet is a labelled sentence whose tokens are set apart by spaces. Its columns, which are optional, have a value for each.
type tweet struct {
	corpus.Story
	Fold     int      `json:"fold"`
	Brown3   []string `json:"brown3"`
	Brown5   []string `json:"brown5"`
	Jerboa   []string `json:"jerboa"`
	Lexicon  []string `json:"lexicon"`
	Lexicon2 []string `json:"lexicon2"`
	POS      []string `json:"pos"`

	doc   *text.Document
	names []scope.Name
}

// wordColumns are the columns that follow from a word's spelling, by name.
func (t *tweet) wordColumns() map[string][]string {
	return map[string][]string{"brown3": t.Brown3, "brown5": t.Brown5, "jerboa": t.Jerboa, "lexicon": t.Lexicon, "lexicon2": t.Lexicon2}
}

// readTweets returns a file's rows and its number of entity types.
func readTweets(path string) ([]tweet, int, error) {
	tweets, _, err := corpus.Rows[tweet](path)
	var types []message.Type
	for i := range tweets {
		if err := tweets[i].settle(&types); err != nil {
			return nil, 0, fmt.Errorf("%s: row %d (id %q): %w", path, i+1, tweets[i].ID, err)
		}
	}
	return tweets, len(types), err
}

func (t *tweet) settle(types *[]message.Type) error {
	t.doc = splitAtSpaces(t.Text)
	columns := t.wordColumns()
	columns["pos"] = t.POS
	for name, column := range columns {
		if column != nil && len(column) != len(t.doc.Tokens) {
			return fmt.Errorf("%s has %d values for %d tokens", name, len(column), len(t.doc.Tokens))
		}
	}
	if t.Fold < 1 || len(t.Entities) == 0 {
		return fmt.Errorf("it needs a fold from 1 up and, as the paper's model does, at least one entity")
	}
	slices.SortFunc(t.Entities, func(a, b corpus.Entity) int { return a.Start - b.Start })
	end := 0
	for _, e := range t.Entities {
		if !slices.Contains(*types, e.Type) {
			*types = append(*types, e.Type)
		}
		name := scope.Name{
			Range: t.doc.Locate(message.Span{Field: message.Text, Start: e.Start, End: e.End}),
			Type:  slices.Index(*types, e.Type), Sentiment: slices.Index(message.Sentiments[:], e.Sentiment),
		}
		if name.Len() == 0 || name.From < end || name.Sentiment < 0 || name.Type >= scope.MaxTypes {
			return fmt.Errorf("the entity at %d-%d needs words of its own and a sentiment, and there may be %d types", e.Start, e.End, scope.MaxTypes)
		}
		t.names, end = append(t.names, name), name.To
	}
	return nil
}

// splitAtSpaces keeps the authors' tokens, as one sentence.
func splitAtSpaces(words string) *text.Document {
	doc, letters := &text.Document{}, []rune(words+" ")
	start := 0
	for i, r := range letters {
		if !unicode.IsSpace(r) {
			continue
		}
		if i > start {
			doc.Tokens = append(doc.Tokens, text.Token{Text: string(letters[start:i]), Start: int32(start), End: int32(i)})
		}
		start = i + 1
	}
	doc.Sentences = []text.Sentence{{To: len(doc.Tokens), Field: message.Text}}
	return doc
}
