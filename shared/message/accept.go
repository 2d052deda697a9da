package message

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// MaxStoryBytes limits a story's title and text together, in UTF-8. It leaves
// analysis room to grow sixteenfold under MaxBytes.
const MaxStoryBytes = 512 << 10

const (
	maxLabelBytes = 8 << 10 // of an id, a source or a URL

	// maxAhead allows for a slow clock, and for a bare date from east of UTC.
	maxAhead  = 24 * time.Hour
	firstYear = 1800
)

// Accept checks a story as it was sent and completes it with its key, revision,
// time received and marks. It ignores any key or revision already there. Given
// the same time, accepting its result again changes nothing.
func Accept(s Story, received time.Time) (Story, error) {
	s.Schema = Schema
	s.ReceivedAt = storedTime(received)
	s.PublishedAt = storedTime(s.PublishedAt)
	s.UpdatedAt = storedTime(s.UpdatedAt)
	if s.TimeMissing || s.PublishedAt.IsZero() {
		s.PublishedAt, s.TimeMissing = s.ReceivedAt, true
	}
	s.DateOnly = s.DateOnly && !s.TimeMissing && s.PublishedAt.Equal(s.PublishedAt.Truncate(24*time.Hour))

	if err := cmp.Or(s.checkStrings(), CheckTime("published_at", s.PublishedAt, received), CheckTime("updated_at", s.UpdatedAt, received)); err != nil {
		return Story{}, err
	}
	key, named := s.key()
	if blank(s.Title) && blank(s.Text) {
		if !s.Retracted {
			return Story{}, ErrNoWords
		}
		if !named {
			return Story{}, errors.New("a retraction needs the story's source and id, its url, its id and published_at, or its words")
		}
	}
	s.Key = key
	s.Revision = s.revision()
	return s, nil
}

// ErrNoWords refuses a story that has nothing to analyse.
var ErrNoWords = errors.New("the story has no title or text")

// CheckTime refuses a time that no story received at that moment can have.
func CheckTime(field string, t, received time.Time) error {
	switch {
	case t.IsZero():
		return nil
	case t.After(received.Add(maxAhead)):
		return fmt.Errorf("%s %s is more than a day in the future", field, t.Format(time.RFC3339))
	case t.Year() < firstYear:
		return fmt.Errorf("%s %s is before the year %d", field, t.Format(time.RFC3339), firstYear)
	}
	return nil
}

func (s *Story) checkStrings() error {
	if size := len(s.Title) + len(s.Text); size > MaxStoryBytes {
		return fmt.Errorf("the story is too large: %d bytes of title and text, over the limit of %d", size, MaxStoryBytes)
	}
	for _, f := range [...]struct {
		name, value string
		limit       int
	}{
		{"id", s.ID, maxLabelBytes},
		{"source", s.Source, maxLabelBytes},
		{"url", s.URL, maxLabelBytes},
		{"title", s.Title, MaxStoryBytes},
		{"text", s.Text, MaxStoryBytes},
	} {
		switch {
		case len(f.value) > f.limit:
			return fmt.Errorf("%s is too long: %d bytes, over the limit of %d", f.name, len(f.value), f.limit)
		case strings.IndexByte(f.value, 0) >= 0:
			return fmt.Errorf("%s holds a NUL byte", f.name)
		case !utf8.ValidString(f.value):
			return fmt.Errorf("%s holds invalid UTF-8", f.name)
		}
	}
	return nil
}

// storedTime is t as Postgres will return it.
func storedTime(t time.Time) time.Time { return t.UTC().Truncate(time.Microsecond) }

func blank(s string) bool { return strings.TrimSpace(s) == "" }
