// Package mentions is the ner-scope stage as a function: from a story to its
// entities, their mentions with sentiment and scope, and its expressions.
package mentions

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/entities"
	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Finder analyses stories. It is deterministic and safe for concurrent use.
type Finder struct {
	id              string
	settings        Settings
	directory       *companies.Directory
	lexicon         *lexicon.Lexicon
	scorer          Scorer
	scopes          scope.Decoder
	expressionJumps []float32
}

var buffers = sync.Pool{New: func() any { return new([]float32) }}

// Find scores each token once and decodes twice: first for the names, and again for their
// sentiments and scopes once the whole story has had its say on which names there are.
func (f *Finder) Find(story message.Story) message.Mentions {
	out := message.Mentions{Story: story, Model: f.id}
	if story.Retracted {
		return out
	}
	doc := text.Split(story.Title, story.Text)
	if out.UnknownLanguage = f.lexicon.Foreign(doc); out.UnknownLanguage {
		return out
	}
	buffer := buffers.Get().(*[]float32)
	defer buffers.Put(buffer)
	*buffer = learn.Resize(*buffer, len(doc.Tokens)*f.scopes.Width)
	rows := *buffer
	matches := f.directory.Scan(doc)
	f.scorer.Score(rows, doc, Marks(doc, matches))

	var names []entities.Name
	for _, sentence := range doc.Sentences {
		rows := f.rowsOf(rows, sentence)
		for _, name := range f.scopes.Names(rows) {
			names = append(names, entities.Name{Range: shift(name.Range, sentence.From), Type: f.settings.Types[name.Type]})
		}
		for _, x := range expression.Find(rows, f.scopes.Width, f.expressionJumps) {
			if span := doc.Span(shift(x.Range, sentence.From)); strings.TrimFunc(span.Text, unicode.IsPunct) != "" {
				out.Expressions = append(out.Expressions, message.Expression{Span: span, Sentiment: x.Sentiment, Confidence: learn.Round(x.Confidence)})
			}
		}
	}
	var published time.Time // the time received would make the answer depend on the clock
	if !story.TimeMissing {
		published = story.PublishedAt
	}
	found := entities.Resolve(f.directory, doc, published, matches, names)
	entities.Corefer(f.directory, doc, found)
	out.Entities = f.judge(doc, rows, found)
	return out
}

func (f *Finder) rowsOf(rows []float32, s text.Sentence) []float32 {
	return rows[s.From*f.scopes.Width : s.To*f.scopes.Width]
}

func shift(r text.Range, by int) text.Range { return text.Range{From: r.From + by, To: r.To + by} }

// target is a mention that has a scope of its own.
type target struct {
	text.Range
	mention *message.Mention
}

// judge gives the entities' names their sentiment and scope. A ticker
// gets them only where it stands in for a name that its sentence lacks.
func (f *Finder) judge(doc *text.Document, rows []float32, found []entities.Entity) []message.Mentioned {
	out := make([]message.Mentioned, len(found))
	var targets []target
	named := make([]int, len(doc.Sentences)) // the last entity, counting from 1, that each one names
	for i, e := range found {
		out[i] = message.Mentioned{Identity: e.Identity, Mentions: make([]message.Mention, len(e.Mentions))}
		for _, m := range e.Mentions {
			if m.Kind == message.Name {
				named[doc.Tokens[m.From].Sentence] = i + 1
			}
		}
		for j, m := range e.Mentions {
			out[i].Mentions[j] = message.Mention{Span: doc.Span(m.Range), Kind: m.Kind}
			if m.Kind == message.Name || m.Kind == message.Ticker && named[doc.Tokens[m.From].Sentence] != i+1 {
				targets = append(targets, target{m.Range, &out[i].Mentions[j]})
			}
		}
	}
	slices.SortFunc(targets, func(a, b target) int { return cmp.Compare(a.From, b.From) })
	var known []text.Range
	for ; len(targets) > 0; targets = targets[len(known):] {
		sentence := doc.SentenceOf(targets[0].From)
		for known = known[:0]; len(known) < len(targets) && targets[len(known)].From < sentence.To; {
			known = append(known, shift(targets[len(known)].Range, -sentence.From))
		}
		for i, name := range f.scopes.Given(f.rowsOf(rows, sentence), known) {
			m, words, p := targets[i].mention, doc.Span(shift(name.Scope, sentence.From)), name.Probabilities
			m.Sentiment, m.Scope = message.Sentiments[name.Sentiment], message.Scope{Start: words.Start, End: words.End}
			m.Probabilities = f.settings.Calibrate(message.Probabilities{Positive: float64(p[0]), Neutral: float64(p[1]), Negative: float64(p[2])})
		}
	}
	return out
}

// Calibrate returns the probabilities that a message gives for the lattice's.
func (s Settings) Calibrate(p message.Probabilities) message.Probabilities {
	positive, neutral, negative := math.Pow(p.Positive, s.Sharpness), math.Pow(p.Neutral, s.Sharpness), math.Pow(p.Negative, s.Sharpness)
	sum := positive + neutral + negative
	return message.Probabilities{Positive: learn.Round(positive / sum), Neutral: learn.Round(neutral / sum), Negative: learn.Round(negative / sum)}
}
