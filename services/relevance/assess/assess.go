// Package assess is the relevance stage as a function: from a story's mentions
// and expressions to a verdict on each entity, with the words behind it.
package assess

import (
	"slices"
	"strings"

	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/services/relevance/story"
	"tenor/services/relevance/verdict"
	"tenor/shared/learn"
	"tenor/shared/message"
)

// Assessor judges stories. It is deterministic and safe for concurrent use.
type Assessor struct {
	model   string // the file's ID
	binder  *Binder
	verdict *learn.Weights
}

// Assess is Try for a message straight from ner-scope, whose spans cannot be wrong. It panics if one is.
func (a *Assessor) Assess(m message.Mentions) message.StorySentiment {
	out, err := a.Try(m)
	if err != nil {
		panic(err)
	}
	return out
}

// Try judges a story's entities. It refuses a message whose spans do not lie in its text.
func (a *Assessor) Try(m message.Mentions) (message.StorySentiment, error) {
	out := message.StorySentiment{Analysed: m.Analysed, Entities: make([]message.Entity, len(m.Entities))}
	out.Model = a.sign(m.Model)
	if len(m.Entities) == 0 {
		return out, nil
	}
	s, err := story.New(&m)
	if err != nil {
		return message.StorySentiment{}, err
	}
	known := a.binder.Know(s)
	links := a.binder.Bind(s, known)
	evidence := verdict.Gather(s, known, links)
	for i, e := range m.Entities {
		p := verdict.Probabilities(a.verdict, s, &evidence[i])
		out.Entities[i] = message.Entity{Identity: e.Identity, Verdict: conclude(known.Roles[i], known.Foci[i], p), Mentions: e.Mentions}
	}
	for _, link := range links {
		if e := &out.Entities[link.Entity.Index]; link.Bound() && e.Role == message.Subject {
			e.Expressions = append(e.Expressions, link.Quote())
		}
	}
	return out, nil
}

// sign adds to ner-scope's account of a story's models whatever this stage did that it does not already say.
func (a *Assessor) sign(models string) string {
	if !slices.Contains(strings.Split(models, "+"), a.model) {
		models += "+" + a.model
	}
	if method := a.binder.method; method.Name != Best {
		models += "+" + method.String()
	}
	return models
}

// conclude puts the estimates together. The sentiment's are given that the entity is a subject: any other is neutral.
func conclude(r role.Estimate, f focus.Estimate, sentiment [3]float32) message.Verdict {
	good, bad := learn.Round(sentiment[0]*r.Subject()), learn.Round(sentiment[2]*r.Subject())
	p := message.Probabilities{Positive: good, Neutral: learn.Round(max(0, 1-good-bad)), Negative: bad}
	v := message.Verdict{
		Role: r.Role(), Focus: f.Focus, Relevance: learn.Round(min(r.Subject(), f.Topic())),
		Sentiment: message.Neutral, Score: learn.Round(good - bad), Probabilities: p,
	}
	if v.Role != message.Subject {
		v.Focus = message.Minor
	}
	for _, s := range message.Sentiments {
		if p.Of(s) > p.Of(v.Sentiment) {
			v.Sentiment = s
		}
	}
	return v
}
