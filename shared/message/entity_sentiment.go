package message

import "time"

// EntitySentiment is a message on the entity-sentiment topic: a row of the
// story_sentiment view, under the same names, or the news that one is gone.
type EntitySentiment struct {
	Schema int `json:"schema"`
	// Version rises for each (StoryKey, EntityID), and the highest wins.
	Version int64 `json:"version"`
	// Retracted says that the row is gone. The other fields keep its last values.
	Retracted bool `json:"retracted"`

	StoryKey string `json:"story_key"`
	StoryID  string `json:"story_id,omitempty"`
	EntityID string `json:"entity_id"`
	Type     Type   `json:"type"`
	Name     string `json:"name"`
	Ticker   string `json:"ticker,omitempty"`
	Sector   string `json:"sector,omitempty"`

	Role      Role      `json:"role"`
	Focus     Focus     `json:"focus"`
	Relevance float64   `json:"relevance"`
	Sentiment Sentiment `json:"sentiment"`
	Score     float64   `json:"score"`
	PPositive float64   `json:"p_positive"`
	PNeutral  float64   `json:"p_neutral"`
	PNegative float64   `json:"p_negative"`

	IsCopy   bool   `json:"is_copy"`
	CopyOf   string `json:"copy_of,omitempty"`
	Source   string `json:"source,omitempty"`
	Revision string `json:"revision"`
	Model    string `json:"model"`

	PublishedAt time.Time `json:"published_at"`
	DateOnly    bool      `json:"date_only"`
	TimeMissing bool      `json:"time_missing"`
	UpdatedAt   time.Time `json:"updated_at,omitzero"`
	ReceivedAt  time.Time `json:"received_at"`
	AvailableAt time.Time `json:"available_at"`
}
