package message

import (
	"strings"
	"testing"
	"time"
)

var noon = time.Date(2026, 3, 3, 12, 0, 0, 0, time.UTC)

func decoded(t *testing.T, record string) Story {
	t.Helper()
	s, err := DecodeStory([]byte(record), noon)
	if err != nil {
		t.Fatalf("%s: %v", record, err)
	}
	return s
}

func TestIdentity(t *testing.T) {
	const (
		same       = "the same revision"
		correction = "a correction"
		other      = "another story"
	)
	for _, c := range []struct{ a, b, want string }{
		{`{"source":"w","id":"1","text":"a"}`, `{"source":"w","id":1,"text":"a","key":7,"revision":"x","extra":[1]}`, same},
		{`{"source":"w","id":"1","text":"a"}`, `{"source":"w","id":"1","text":"a","received_at":"2026-01-01T00:00:00Z"}`, same},
		{`{"source":"w","id":"1","text":"a"}`, `{"source":"w","id":"1","text":"b","url":"https://w.example/1"}`, correction},
		{`{"source":"w","id":"1","text":"a"}`, `{"source":"w","id":"1","text":"a","updated_at":"2026-03-03T11:00:00Z"}`, correction},
		{`{"source":"w","id":"1","text":"a"}`, `{"source":"w","id":"1","retracted":true}`, correction},
		{`{"source":"w","id":"1","text":"a"}`, `{"source":"v","id":"1","text":"a"}`, other},
		{`{"source":"w1","id":"2","text":"a"}`, `{"source":"w","id":"12","text":"a"}`, other},
		{`{"url":"https://w.example/1","id":"1","text":"a"}`, `{"url":"https://w.example/1","id":"2","text":"a"}`, same},
		{`{"url":"n/a","text":"a"}`, `{"url":"n/a","text":"b"}`, other},
		{`{"id":"1","published_at":"2026-03-03T10:00:00Z","text":"a"}`, `{"id":"1","published_at":"2026-03-03 05:00:00-05:00","text":"b"}`, correction},
		{`{"id":"1","published_at":"2026-03-03T10:00:00Z","text":"a"}`, `{"id":"1","published_at":"2026-03-02T10:00:00Z","text":"a"}`, other},
		{`{"id":"1","text":"a"}`, `{"id":"1","text":"b"}`, other},
		{`{"text":"a\nb"}`, `{"text":"a\r\nb"}`, correction},
	} {
		a, b := decoded(t, c.a), decoded(t, c.b)
		got := other
		if a.Revision == b.Revision {
			got = same
		} else if a.Key == b.Key {
			got = correction
		}
		if got != c.want {
			t.Errorf("after %s, %s is %s, want %s", c.a, c.b, got, c.want)
		}
	}
}

func TestTimeMarks(t *testing.T) {
	if s := decoded(t, `{"text":"a","published_at":null}`); !s.TimeMissing || !s.PublishedAt.Equal(noon) || !s.ReceivedAt.Equal(noon) {
		t.Errorf("no time: %+v", s)
	}
	if s := decoded(t, `{"text":"a","published_at":"2026-03-01"}`); !s.DateOnly || s.TimeMissing || s.PublishedAt.Day() != 1 {
		t.Errorf("bare date: %+v", s)
	}
	if s := decoded(t, `{"text":"a","received_at":"2030-01-01T00:00:00Z"}`); !s.ReceivedAt.Equal(noon) {
		t.Errorf("received after it was written: %+v", s)
	}
}

func TestRefusals(t *testing.T) {
	for record, want := range map[string]string{
		``:                            "not a story",
		`[1]`:                         "not a story",
		`null`:                        "no title or text",
		`{"title":" \n"}`:             "no title or text",
		`{"text":"a\u0000"}`:          "NUL",
		"{\"text\":\"\xff\"}":         "UTF-8",
		`{"text":"a","schema":2}`:     "schema 2",
		`{"id":"1","retracted":true}`: "a retraction needs",
		`{"text":"a","published_at":"2026-03-03T10:00:00"}`:       "zone",
		`{"text":"a","published_at":"2026-03-05T10:00:00Z"}`:      "future",
		`{"text":"a","updated_at":"2099-01-01"}`:                  "future",
		`{"text":"` + strings.Repeat("a", MaxStoryBytes+1) + `"}`: "too large",
	} {
		if _, err := DecodeStory([]byte(record), noon); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", record, err, want)
		}
	}
}

func FuzzDecodeStoryIsIdempotent(f *testing.F) {
	f.Add(`{"text":" a <JNJ.N> "}`)
	f.Add(`{"id":12345678901234567890,"title":"a","published_at":"2026-03-01","cut_short":true}`)
	f.Add(`{"url":"https://w.example/1","retracted":true,"updated_at":"2026-03-01T10:00:00.123456789+02:00"}`)
	f.Fuzz(func(t *testing.T, record string) {
		first, err := DecodeStory([]byte(record), noon)
		if err != nil {
			return
		}
		data, err := Encode(first)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := DecodeStory(data, noon.Add(time.Hour)); err != nil || again != first {
			t.Errorf("%+v became %+v, %v", first, again, err)
		}
	})
}
