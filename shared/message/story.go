package message

import "time"

// Story is one revision of a news story: a message on the stories topic, and
// the first fields of every later message about it.
type Story struct {
	Schema   int    `json:"schema"`
	Key      string `json:"key"`
	Revision string `json:"revision"`

	ID     string `json:"id,omitempty"`
	Source string `json:"source,omitempty"`
	URL    string `json:"url,omitempty"`

	PublishedAt time.Time `json:"published_at,omitzero"`
	UpdatedAt   time.Time `json:"updated_at,omitzero"`
	ReceivedAt  time.Time `json:"received_at,omitzero"`
	// DateOnly marks a PublishedAt that was a bare date, kept as midnight UTC.
	DateOnly bool `json:"date_only,omitzero"`
	// TimeMissing marks a PublishedAt that is really the time received.
	TimeMissing bool `json:"time_missing,omitzero"`

	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty"`
	// CutShort marks text that its vendor truncated.
	CutShort  bool `json:"cut_short,omitzero"`
	Retracted bool `json:"retracted,omitzero"`
}

// Field names the part of a story that a span lies in.
type Field string

// The fields that are analysed.
const (
	Title Field = "title"
	Text  Field = "text"
)
