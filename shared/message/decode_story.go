package message

import (
	"fmt"
	"strings"
	"time"

	"encoding/json/jsontext"
	"encoding/json/v2"
)

// DecodeStory reads a record of the stories topic, which any client may have
// written, and puts it through Accept. stamped is the record's Kafka timestamp.
// The result depends on the record alone, so a replay gives the same story, and
// a story that ingest wrote comes back unchanged.
func DecodeStory(data []byte, stamped time.Time) (Story, error) {
	// The outer fields hide the story's own, to take the looser forms that clients send.
	sent, err := Decode[struct {
		Story
		Key         jsontext.Value `json:"key"`
		Revision    jsontext.Value `json:"revision"`
		ID          sentID         `json:"id"`
		PublishedAt sentTime       `json:"published_at"`
		UpdatedAt   sentTime       `json:"updated_at"`
		ReceivedAt  sentTime       `json:"received_at"`
	}](data)
	if err != nil {
		return Story{}, fmt.Errorf("not a story: %w", err)
	}
	if sent.Schema > Schema {
		return Story{}, fmt.Errorf("the story has schema %d, and this version reads up to %d", sent.Schema, Schema)
	}
	s := sent.Story
	s.ID = string(sent.ID)
	s.PublishedAt, s.UpdatedAt = sent.PublishedAt.at, sent.UpdatedAt.at
	s.DateOnly = s.DateOnly || sent.PublishedAt.dateOnly

	received := sent.ReceivedAt.at
	if received.IsZero() || CheckTime("received_at", received, stamped) != nil {
		received = stamped
	}
	return Accept(s, received)
}

// sentID is a string, or a number kept digit for digit.
type sentID string

func (id *sentID) UnmarshalJSON(data []byte) error {
	if jsontext.Value(data).Kind() == '0' {
		*id = sentID(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(id))
}

// sentTime is an RFC 3339 time, with a T or a space, or a bare date.
type sentTime struct {
	at       time.Time
	dateOnly bool
}

func (t *sentTime) UnmarshalText(text []byte) (err error) {
	layout := time.RFC3339
	switch len(text) {
	case 0:
		return nil
	case len(time.DateOnly):
		layout, t.dateOnly = time.DateOnly, true
	}
	if t.at, err = time.Parse(layout, strings.Replace(string(text), " ", "T", 1)); err != nil {
		return fmt.Errorf("%.60q is neither an RFC 3339 time with a zone nor a date", text)
	}
	return nil
}
