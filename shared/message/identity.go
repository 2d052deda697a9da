package message

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
	"sync"
	"time"
)

// key identifies the story from the record alone, so that it is the same from
// any file, feed or client. named is false when only its words identify it.
func (s *Story) key() (key string, named bool) {
	id, source, url := strings.TrimSpace(s.ID), strings.TrimSpace(s.Source), strings.TrimSpace(s.URL)
	if whole, ok := strings.CutSuffix(id, ".0"); ok && strings.Trim(whole, "0123456789") == "" {
		id = whole // pandas writes whole numbers so in a column that has gaps
	}
	switch {
	case id != "" && source != "":
		return digest("source", strings.ToLower(source), id), true
	case strings.Contains(url, ".") || strings.HasPrefix(url, "/"): // not a filler such as "n/a"
		return digest("url", url), true
	case id != "" && !s.TimeMissing:
		return digest("time", id, s.statedTime()), true
	}
	return digest("words", words(s.Title), words(s.Text)), false
}

// revision covers updated_at, so that a return to earlier words under a newer
// updated_at is a revision of its own. It leaves out the time received, so that
// sending a story again is not.
func (s *Story) revision() string {
	return digest(s.Key, s.Title, s.Text, s.statedTime(), s.UpdatedAt.Format(time.RFC3339Nano),
		strconv.FormatBool(s.CutShort), strconv.FormatBool(s.Retracted))
}

func (s *Story) statedTime() string {
	switch {
	case s.TimeMissing:
		return ""
	case s.DateOnly:
		return s.PublishedAt.Format(time.DateOnly)
	}
	return s.PublishedAt.Format(time.RFC3339Nano)
}

func words(s string) string { return strings.Join(strings.Fields(s), " ") }

var digestBuffers = sync.Pool{New: func() any { return new([]byte) }}

// digest is 128 bits of SHA-256, so that no sender can forge a collision.
func digest(parts ...string) string {
	buffer := digestBuffers.Get().(*[]byte)
	defer digestBuffers.Put(buffer)
	b := (*buffer)[:0]
	for _, part := range parts {
		b = append(binary.AppendUvarint(b, uint64(len(part))), part...)
	}
	*buffer = b
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:16])
}
