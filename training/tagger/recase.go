package tagger

import (
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"

	"tenor/shared/message"
	"tenor/shared/text"
	"tenor/training/corpus"
)

// Recase returns, for a few stories with a headline, a copy of just that headline in Title Case or
// capitals, with its labels, so that a tagger cannot rely on capitals there. For the others it returns nil.
func Recase(story *corpus.Story, random *rand.Rand) *corpus.Story {
	const titleCased, inCapitals, longestHeadline = 0.25, 0.04, 140
	field, headline := message.Title, story.Title
	if headline == "" && len(story.Text) <= longestHeadline && !strings.HasSuffix(strings.TrimSpace(story.Text), ".") {
		field, headline = message.Text, story.Text
	}
	chance := random.Float64()
	if headline == "" || chance >= titleCased+inCapitals {
		return nil
	}
	letters := []rune(headline)
	for _, token := range text.Split(headline, "").Tokens {
		to := token.End
		if chance < titleCased {
			if utf8.RuneCountInString(token.Text) <= 3 && random.IntN(2) == 0 {
				continue
			}
			to = token.Start + 1
		}
		for i := token.Start; i < to; i++ {
			letters[i] = unicode.ToUpper(letters[i])
		}
	}
	recased := corpus.Story{ID: story.ID, Sentiment: story.Sentiment, Entities: story.Entities, Expressions: story.Expressions}
	if field == message.Title {
		recased.Title = string(letters)
	} else {
		recased.Text = string(letters)
	}
	return &recased
}
