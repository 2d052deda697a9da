// Package message defines what travels on Tenor's topics. Each type is one JSON
// document, published as a JSON Schema in docs/schemas.
//
// Offsets count Unicode code points, end exclusive, as Python slices do.
package message

import "encoding/json/v2"

// Schema is the version of the message formats, carried in every message.
const Schema = 1

// MaxBytes is the largest message that topics and writers allow.
const MaxBytes = 8 << 20

// Topic names, after the pipeline's prefix and a dot.
const (
	TopicStories         = "stories"
	TopicMentions        = "mentions"
	TopicStorySentiment  = "story-sentiment"
	TopicEntitySentiment = "entity-sentiment"
	TopicDeadLetters     = "dead-letters"
)

// Encode returns a message's bytes.
func Encode(v any) ([]byte, error) { return json.Marshal(v) }

// Decode reads a message. It ignores unknown fields and refuses invalid UTF-8.
func Decode[T any](data []byte) (T, error) {
	var v T
	err := json.Unmarshal(data, &v)
	return v, err
}
