package message

// Span is a run of a story's words.
type Span struct {
	Field Field  `json:"field"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Scope is the run of words, in a mention's field, that decided its sentiment.
type Scope struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Mention is one reference to an entity. Only a mention that went through the
// scope model has a sentiment, its probabilities and a scope.
type Mention struct {
	Span
	Kind          Kind          `json:"kind"`
	Sentiment     Sentiment     `json:"sentiment,omitempty"`
	Probabilities Probabilities `json:"probabilities,omitzero"`
	Scope         Scope         `json:"scope,omitzero"`
}

// Expression is a run of words that carries good or bad news. Under an entity,
// its sentiment is the one that it has for that entity.
type Expression struct {
	Span
	Sentiment Sentiment `json:"sentiment"`
	// Confidence is the probability that the words carry this sentiment.
	Confidence float64 `json:"confidence,omitzero"`
}

// Identity says who an entity is. Its ID outlives renames and ticker changes.
type Identity struct {
	ID     string `json:"id"`
	Type   Type   `json:"type"`
	Name   string `json:"name"`
	Ticker string `json:"ticker,omitempty"`
	Sector string `json:"sector,omitempty"`
}

// Analysed is a story and what analysed it.
type Analysed struct {
	Story
	// Model names the versions of everything that decided the analysis.
	Model string `json:"model"`
	// UnknownLanguage marks a story that is not in the model's language. It has no entities.
	UnknownLanguage bool `json:"unknown_language,omitzero"`
}

// Mentioned is an entity and its mentions, in reading order.
type Mentioned struct {
	Identity
	Mentions []Mention `json:"mentions"`
}

// Mentions is a message on the mentions topic: who is in a story, and every
// sentiment expression, not yet bound to anyone.
type Mentions struct {
	Analysed
	Entities    []Mentioned  `json:"entities"`
	Expressions []Expression `json:"expressions"`
}

// Verdict is what a story means for one entity.
type Verdict struct {
	Role  Role  `json:"role"`
	Focus Focus `json:"focus"`
	// Relevance is the probability that the entity is a subject and not minor.
	Relevance float64   `json:"relevance"`
	Sentiment Sentiment `json:"sentiment"`
	// Score is P(positive) - P(negative).
	Score         float64       `json:"score"`
	Probabilities Probabilities `json:"probabilities"`
}

// Entity is a verdict with its evidence.
type Entity struct {
	Identity
	Verdict
	Mentions    []Mention    `json:"mentions"`
	Expressions []Expression `json:"expressions"`
}

// StorySentiment is a message on the story-sentiment topic: one for each story
// revision, even one with no entities. An entity's ID appears once in it.
type StorySentiment struct {
	Analysed
	Entities []Entity `json:"entities"`
}
