package message

// Sentiment is what a text means for an entity, not the writer's tone.
type Sentiment string

// The sentiments.
const (
	Positive Sentiment = "positive"
	Neutral  Sentiment = "neutral"
	Negative Sentiment = "negative"
)

// Sentiments lists them in the order that every model numbers them.
var Sentiments = [3]Sentiment{Positive, Neutral, Negative}

// Probabilities is a distribution over the sentiments.
type Probabilities struct {
	Positive float64 `json:"positive"`
	Neutral  float64 `json:"neutral"`
	Negative float64 `json:"negative"`
}

// Of returns the probability of a sentiment.
func (p Probabilities) Of(s Sentiment) float64 {
	switch s {
	case Positive:
		return p.Positive
	case Negative:
		return p.Negative
	}
	return p.Neutral
}

// Type is the kind of thing that an entity is. A user's model may add others.
type Type string

// The types of the bundled models.
const (
	Company      Type = "company"
	Organization Type = "organization"
	Person       Type = "person"
	Asset        Type = "asset" // index, sector, commodity or currency
	Drug         Type = "drug"
	Disease      Type = "disease"
)

// Kind is how a mention refers to its entity.
type Kind string

// The kinds of mention.
const (
	Name    Kind = "name"
	Ticker  Kind = "ticker"
	Nominal Kind = "nominal"
	Pronoun Kind = "pronoun"
)

// Focus is a story's type with respect to one entity (Ben-Ami et al., section III-A).
type Focus string

// The foci.
const (
	Main    Focus = "main"
	Related Focus = "related"
	Few     Focus = "few"
	Minor   Focus = "minor"
)

// Role is why an entity appears in a story.
type Role string

// The roles.
const (
	Subject     Role = "subject"
	Source      Role = "source"
	Boilerplate Role = "boilerplate"
)
