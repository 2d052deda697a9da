package readers

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"tenor/shared/message"
)

func TestBadInputIsNamedAndSparesItsNeighbours(t *testing.T) {
	const good = `{"title":"Good"}` + "\n"
	between := func(line string) string { return good + line + "\n" + good }
	text := func(size int) string { return `{"text":"` + strings.Repeat("a", size) + `"}` }
	many := zipped(strings.Repeat(good, 3))
	for _, c := range []struct {
		name, content string
		accepted      int
		refusal       string
	}{
		{"nul.jsonl", between(`{"title":"a\u0000"}`), 2, ":2: record 2: title holds a NUL byte"},
		{"raw-nul.jsonl", between("{\"title\":\"a\x00\"}"), 2, ":2: record 2: invalid JSON: it holds a NUL byte"},
		{"utf8.jsonl", between("{\"title\":\"a\xff\"}"), 2, `:2: record 2: "title" holds invalid UTF-8`},
		{"surrogate.jsonl", between(`{"title":"a\ud83d"}`), 2, `:2: record 2: "title" holds invalid UTF-8`},
		{"cut.jsonl", between(`{"title":"a`), 2, ":2: record 2: invalid JSON: it is cut off"},
		{"first.jsonl", `{"title":` + "\n" + good + good, 2, ":1: record 1: invalid JSON"},
		{"number.jsonl", between(`{"title":"a","text":5}`), 2, `:2: record 2: "text" is not a string`},
		{"wordless.jsonl", between(`{"blurb":"a"}`), 2, `:2: record 2: the story has no title or text; if one of "blurb"`},
		{"mark.jsonl", between(`{"title":"a","retracted":"maybe"}`), 2, ":2: record 2: \"retracted\" is \"maybe\""},
		{"deep.jsonl", between(strings.Repeat(`{"a":`, 100_000)), 2, ":2: record 2: JSON nested more than 64"},
		{"large.jsonl", between(text(message.MaxStoryBytes+1)) + text(message.MaxStoryBytes), 3, ":2: record 2: the story is too large"},
		{"huge.jsonl", between(text(MaxRecordBytes)), 2, ":2: record 2: the record is too large"},
		{"huge-first.jsonl", text(2*MaxRecordBytes) + "\n" + good, 1, ":1: record 1: the record is too large"},
		{"deep.json", strings.Repeat("[", 1_000_000), 0, ":1: record 1: JSON nested more than 64"},
		{"cut.json", "{\"articles\":[\n" + good + ",{\"title\":", 1, ":3: record 2: invalid JSON: it is cut off; nothing after it was read"},
		{"comment.json", "// news\n{\n\"news\":[\n]\n}", 0, ":1: record 1: invalid JSON"},
		{"error.json", `{"status":"error","message":"Over the limit"}`, 0, ":1: record 1: the story has no title or text"},
		{"login.json", samplePage, 0, ": a web page under the name of another format"},
		{"cut.jsonl.gz", many[:len(many)-4], 3, ":4: record 4: the gzip stream is truncated"},
		{"start.gz", many[:11], 0, ": the gzip stream is truncated"},
		{"cut.txt.gz", zipped(paragraph)[:50], 0, ":1: record 1: the gzip stream is truncated"},
		{"bomb.jsonl.gz", strings.Repeat(zipped(strings.Repeat("a", 1<<20)), 1000), 0, ":1: record 1: a gzip bomb"},
		{"nul.csv", "title,id\nGood,1\nB\x00ad,2\nGood,3\n", 2, ":3: record 2: title holds a NUL byte"},
		{"wide.csv", "title,id\nGood,1\nBad, very,2\nGood,3\n", 2, ":3: record 2: the row has 3 cells and the header 2"},
		{"quote.csv", "title,id\nA 5\" screen,1\n\"Bad,2\nLost,3\n", 1, ":3: record 2: a quote is left open, and takes in lines 3 to 4"},
		{"columns.csv", "a,b\n1,2\n", 0, `: no column is a title or a text; if one of "a", "b"`},
		{"book.xlsx", "PK\x03\x04\x00\x00", 0, ": not text"},
		{"cut.rss", "<rss><item><title>Good</title></item>\n<item><title>Ba", 1, ":2: record 2: invalid XML"},
		{"deep.rss", "<rss><item>" + strings.Repeat("<a>", 100_000), 0, ":1: record 1: XML nested more than 64"},
		{"deep.html", "<html>" + strings.Repeat("<div>", 100_000), 0, ":1: record 1: unreadable HTML"},
		{"nul.html", "<html><p>a\x00b", 0, ":1: record 1: the page holds a NUL byte"},
		{"utf8.html", "<html><meta charset=utf-8><p>a\xffb", 0, `:1: record 1: "page" holds invalid UTF-8`},
		{"utf8.txt", "a\xffb", 0, `:1: record 1: "the whole input" holds invalid UTF-8`},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := readFile(t, c.name, c.content, Settings{})
			if len(o.stories) != c.accepted || len(o.refusals) != 1 || !strings.Contains(o.refusals[0], c.name+c.refusal) {
				t.Errorf("got %.250q, want %d stories and %q", o.lines(), c.accepted, c.refusal)
			}
		})
	}
}

func TestARefusalCannotDriveATerminal(t *testing.T) {
	if o := readFile(t, "a\x1b[2J.jsonl", "{}", Settings{}); strings.Contains(o.refusals[0], "\x1b") {
		t.Errorf("got %q", o.refusals[0])
	}
}

func TestLargeInputsStream(t *testing.T) {
	const records, maxHeld = 12_000, 3 * MaxRecordBytes
	text := strings.Repeat(paragraph, 12) // 50 MB in all
	for name, f := range map[string]struct{ start, record, end string }{
		"lines": {"", `{"text":"` + text + `"}` + "\n", ""},
		"array": {"[", `{"text":"` + text + `"},`, `{"text":"Last"}]`},
		"reply": {`{"status":"ok","articles":[`, `{"text":"` + text + `"},`, `{"text":"Last"}]}`},
		"table": {"date,text\n", `01/02/2024,"` + text + "\"\n", "13/02/2024,Last"},
		"feed":  {"<rss><channel>", "<item><description>" + text + "</description></item>", "</channel></rss>"},
	} {
		parts := []io.Reader{strings.NewReader(f.start)}
		for range records {
			parts = append(parts, strings.NewReader(f.record))
		}
		r := New(Options{})
		for _, err := range r.Stream(t.Context(), name, "", io.MultiReader(append(parts, strings.NewReader(f.end))...)) {
			if err != nil {
				t.Fatal(err)
			}
			if r.Summary().Read%(records/3) == 1 {
				var memory runtime.MemStats
				runtime.GC()
				if runtime.ReadMemStats(&memory); memory.HeapAlloc > maxHeld {
					t.Fatalf("%s: %d bytes are held", name, memory.HeapAlloc)
				}
			}
		}
		if r.Summary().Accepted < records {
			t.Errorf("%s: %s", name, r.Summary())
		}
	}
}

// Whatever is read, the counts add up and each story reaches the next stage unchanged.
func FuzzRead(f *testing.F) {
	for name, content := range samples {
		f.Add([]byte(content), uint8(formatOfName(name)))
	}
	f.Add([]byte(samplePage), uint8(pageFormat))
	f.Add([]byte(zipped(table(","))), uint8(unknownFormat))
	f.Fuzz(func(t *testing.T, content []byte, hint uint8) {
		r := New(Options{})
		for _, story := range collect(t, r, r.stream(t.Context(), "input", format(hint)%(onlyFeedFormat+1), bytes.NewReader(content))).stories {
			encoded, err := message.Encode(story)
			if err != nil {
				t.Fatal(err)
			}
			if decoded, err := message.DecodeStory(encoded, story.ReceivedAt); decoded != story {
				t.Errorf("%+v came back as %+v, %v", story, decoded, err)
			}
		}
	})
}

func BenchmarkJSONLines(b *testing.B) {
	var content bytes.Buffer
	const stories = 1000
	for i := range stories {
		fmt.Fprintf(&content, `{"id":"%d","source":"wire","published_at":"2024-03-15T14:02:00Z","title":"Up","text":%q}`+"\n", i, strings.Repeat(paragraph+" “S&P.”\n\n", 9))
	}
	b.SetBytes(int64(content.Len()))
	for b.Loop() {
		for _, err := range New(Options{}).Stream(b.Context(), "input", "", bytes.NewReader(content.Bytes())) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*stories), "µs/story")
}
