package message

import "time"

// DeadLetter is a message on the dead-letters topic: something that a stage refused, and why.
type DeadLetter struct {
	Schema int    `json:"schema"`
	Stage  string `json:"stage"`
	Reason string `json:"reason"`
	// Origin is a file and record, or "topic/partition@offset".
	Origin   string    `json:"origin"`
	FailedAt time.Time `json:"failed_at"`

	// Topic, without the pipeline's prefix, is where the record can be tried
	// again. It is empty for what never was a record, or is not kept whole.
	Topic string `json:"topic,omitempty"`
	// WrittenAt is the record's timestamp on that topic.
	WrittenAt time.Time `json:"written_at,omitzero"`

	Key []byte `json:"key,omitempty"`
	// Value is the refused bytes, or their start when Size is greater than its length.
	Value  []byte `json:"value,omitempty"`
	Size   int    `json:"size"`
	SHA256 string `json:"sha256"`
}
