// Package syntax tags parts of speech and parses sentences into unlabelled
// dependency trees, in the style of Universal Dependencies. Both are averaged
// perceptrons, and take time linear in a sentence's length.
package syntax

import (
	"fmt"
	"strings"
	"sync"

	"tenor/services/relevance/story"
	"tenor/shared/model"
)

// Bundled names the model file. It stands alone because its treebanks are share-alike.
const Bundled = "syntax"

const tagsPart, taggerPart, parserPart = "tags", "tagger", "parser"

// Model is a tagger and a parser that was trained on its tags.
type Model struct {
	Tagger
	Parser
}

// Default returns the bundled model, which is read once.
var Default = sync.OnceValues(func() (*Model, error) {
	file, err := model.Open(Bundled)
	if err != nil {
		return nil, err
	}
	return Load(file)
})

// Load reads a model from its file.
func Load(file *model.File) (*Model, error) {
	m := &Model{Tags: strings.Fields(string(file.Parts[tagsPart]))}
	var err error
	if m.Tagger.Table, err = readTable(file.Parts[taggerPart]); err == nil {
		m.Parser.Table, err = readTable(file.Parts[parserPart])
	}
	if err != nil || len(m.Tags) == 0 || len(m.Tags) > MaxTags {
		return nil, fmt.Errorf("model %s has no sound tagger and parser", file.Name)
	}
	return m, nil
}

// Parts returns the model as the parts of a file.
func (m *Model) Parts() model.Parts {
	return model.Parts{tagsPart: []byte(strings.Join(m.Tags, " ")), taggerPart: m.Tagger.Table.bytes(), parserPart: m.Parser.Table.bytes()}
}

// ParseStory sets a story's heads, unless it has them. It parses only the sentences with both an
// expression and a mention, since no other link is ever asked for.
func (m *Model) ParseStory(s *story.Story) {
	if s.Heads != nil {
		return
	}
	s.Heads = make([]int, len(s.Tokens))
	for i := range s.Heads {
		s.Heads[i] = -1
	}
	for i, sentence := range s.Sentences {
		if s.ExpressionsIn(i) == 0 || s.MentionsIn(i) == 0 {
			continue
		}
		forms := make([]string, sentence.Len())
		for j, token := range s.In(sentence.Range) {
			forms[j] = uncontract(token.Text)
		}
		words := NewWords(forms)
		m.Tag(words)
		for j, head := range m.Parse(words) {
			if head >= 0 {
				s.Heads[sentence.From+j] = sentence.From + head
			}
		}
	}
}

// uncontract keeps the first word of "isn't" or "we're", which the treebanks split and Tenor's tokens do not.
func uncontract(token string) string {
	token = plainQuotes.Replace(token)
	for _, ending := range [...]string{"n't", "'re", "'ve", "'ll", "'d", "'m"} {
		if stem, ok := strings.CutSuffix(token, ending); ok && stem != "" {
			return stem
		}
	}
	return token
}
