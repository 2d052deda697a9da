package readers

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tenor/shared/message"
	"tenor/testbed/sharedtest"
)

type outcome struct {
	stories  []message.Story
	refusals []string
	summary  Summary
}

func collect(t testing.TB, r *Reader, stories Stories) outcome {
	t.Helper()
	var o outcome
	for story, err := range stories {
		if err != nil {
			o.refusals = append(o.refusals, err.Error())
		} else {
			o.stories = append(o.stories, story)
		}
	}
	o.summary = r.Summary()
	if s := o.summary; s.Accepted != len(o.stories) || s.Refused != len(o.refusals) || s.Read != s.Accepted+s.Refused || (s.Err() != nil) != (s.Refused > 0) {
		t.Errorf("%d stories and %d refusals are summed up as %s", len(o.stories), len(o.refusals), s)
	}
	return o
}

func newReader(t testing.TB, settings Settings) *Reader {
	t.Helper()
	options, err := settings.Apply(Options{})
	if err != nil {
		t.Fatal(err)
	}
	return New(options)
}

func readFile(t *testing.T, name, content string, settings Settings) outcome {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	r := newReader(t, settings)
	return collect(t, r, r.Files(t.Context(), []string{path}))
}

func readPipe(t *testing.T, content string, options Options) outcome {
	t.Helper()
	r := New(options)
	return collect(t, r, r.stream(t.Context(), "stdin", unknownFormat, strings.NewReader(content)))
}

// lines spells each story as "time|title|text", and then each refusal.
func (o outcome) lines() []string {
	var lines []string
	for _, s := range o.stories {
		at := s.PublishedAt.Format(time.RFC3339)
		if s.DateOnly {
			at = s.PublishedAt.Format(time.DateOnly)
		} else if s.TimeMissing {
			at = ""
		}
		lines = append(lines, at+"|"+s.Title+"|"+s.Text)
	}
	return append(lines, o.refusals...)
}

func (o outcome) want(t *testing.T, lines ...string) {
	t.Helper()
	if got := o.lines(); !slices.Equal(got, lines) {
		t.Fatalf("got  %.300q\nwant %.300q", got, lines)
	}
}

func zipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.String()
}

// Every sample holds these two stories.
var sampleStories = []string{
	"2024-03-15T14:02:00Z|Nestlé lifts its outlook|Sales rose 4%, \"a record\".\n\nShares gained.",
	"2024-03-16T09:30:00Z|AT&T cuts jobs|Costs are too high.",
}

const (
	firstJSON = `"Sales rose 4%, \"a record\".\n\nShares gained."`
	firstCSV  = "\"Sales rose 4%, \"\"a record\"\".\n\nShares gained.\""
	firstHTML = `<p>Sales rose 4%, &quot;a record&quot;.</p><p>Shares gained.</p>`
	tableRows = "Nestlé lifts its outlook¦" + firstCSV + "¦2024-03-15 14:02:00 UTC\nAT&T cuts jobs¦Costs are too high.¦2024-03-16 09:30:00 UTC\n"
)

func table(separator string) string {
	return strings.ReplaceAll("Headline¦BODY¦Datetime\n"+tableRows, "¦", separator)
}

var samples = map[string]string{
	"lines.jsonl": `{"title":"Nestlé lifts its outlook","text":` + firstJSON + `,"published_at":"2024-03-15T14:02:00Z","labels":[{"text":"rose"}]}

{"title":"AT&T cuts jobs","text":"Costs are too high.","published_at":"2024-03-16T09:30:00Z"}`,
	"newsapi.json": `{"status":"ok","totalResults":2,"articles":[
{"source":{"id":null,"name":"Wire"},"title":"Nestlé lifts its outlook","description":"Sales rose.","content":` + firstJSON + `,"publishedAt":"2024-03-15T14:02:00Z"},
{"source":{"id":null,"name":"Wire"},"title":"AT&T cuts jobs","description":"Costs are too high.","content":null,"publishedAt":"2024-03-16T09:30:00Z"}]}`,
	"alpaca.json": `{"news":[{"id":1,"headline":"Nestlé lifts its outlook","summary":"","content":"` + firstHTML + `","created_at":"2024-03-15T14:02:00Z","images":[{"url":"a.png"}]},` +
		`{"id":2,"headline":"AT&amp;T cuts jobs","summary":"Costs are too high.","content":"","created_at":"2024-03-16T09:30:00Z"}],"next_page_token":null}`,
	"polygon.json": `{
 "results": [
  {"id":"a","publisher":{"name":"Wire"},"title":"Nestlé lifts its outlook","published_utc":"2024-03-15T14:02:00Z","description":` + firstJSON + `,"insights":[{"ticker":"X"}]},
  {"id":"b","publisher":{"name":"Wire"},"title":"AT&T cuts jobs","published_utc":"2024-03-16 09:30:00","description":"Costs are too high."}
 ],
 "count": 2
}`,
	"finnhub.json": `[{"category":"company","datetime":1710511320,"headline":"Nestlé lifts its outlook","id":1,"summary":` + firstJSON + `},
{"category":"company","datetime":1710581400000,"headline":"AT&T cuts jobs","id":2,"summary":"Costs are too high."}]`,
	"alphavantage.json": `{"items":"2","feed":[{"title":"Nestlé lifts its outlook","time_published":"20240315T140200Z","summary":` + firstJSON + `,"topics":[{"topic":"Earnings"}]},
{"title":"AT&T cuts jobs","time_published":"20240316T093000Z","summary":"Costs are too high."}]}`,
	"search.json": `{"hits":{"hits":[{"_source":{"title":"Nestlé lifts its outlook","body":["Sales rose 4%, \"a record\".","Shares gained."],"date":"2024-03-15T14:02:00Z"}},
{"_source":{"title":"AT&T cuts jobs","body":"Costs are too high.","date":"2024-03-16T09:30:00Z"}}]}}`,
	"commas.csv":     table(","),
	"semicolons.csv": table(";"),
	"padded.csv":     table(", "),
	"tabs.tsv":       table("\t"),
	"titled.csv":     "News export,,\nDate:,2024-03-17,\n\n" + strings.Replace(table(","), "\nAT&T", "\n,,\n\nHeadline,BODY,Datetime\nAT&T", 1) + ",,\n",
	"two-columns.csv": ",Date,Day,Time (ET),Title,Text\n0,03/15/2024,Friday,10:02 AM,Nestlé lifts its outlook," + firstCSV +
		"\n1,03/16/2024,Saturday,5:30 AM,AT&T cuts jobs,Costs are too high.\n",
	"feed.rss": `<?xml version="1.0"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:media="http://search.yahoo.com/mrss/">
<channel><title>Wire</title><link>https://wire.example/</link>
<item><title>Nestlé lifts its outlook</title><description>Sales rose.</description><content:encoded><![CDATA[` + firstHTML + `]]></content:encoded>
<pubDate>Fri, 15 Mar 2024 10:02:00 EDT</pubDate></item>
<item><media:title>A picture</media:title><title>AT&amp;T cuts jobs</title><description>Costs are too high.</description><pubDate>Sat, 16 Mar 2024 09:30 GMT</pubDate></item>
</channel></rss>`,
	"feed.atom": `<feed xmlns="http://www.w3.org/2005/Atom"><title>Wire</title>
<entry><title>Nestlé lifts its outlook</title><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">` + firstHTML + `</div></content>
<updated>2024-03-20T00:00:00Z</updated><published>2024-03-15T14:02:00Z</published></entry>
<entry><title>AT&amp;T cuts jobs</title><summary>Costs are too high.</summary><updated>2024-03-16T09:30:00Z</updated></entry></feed>`,
}

func inUTF16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
}

func TestEveryFormatInEveryVariant(t *testing.T) {
	for variant, change := range map[string]func(string) string{
		"plain":    func(s string) string { return s },
		"BOM":      func(s string) string { return "\ufeff" + s },
		"CRLF":     func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":       func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"blank":    func(s string) string { return "\n\n" + s + "\n\n" },
		"UTF-16LE": inUTF16(unicode.LittleEndian),
		"UTF-16BE": inUTF16(unicode.BigEndian),
		"gzip":     zipped,
	} {
		for name, content := range samples {
			t.Run(name+"/"+variant, func(t *testing.T) {
				readFile(t, name, change(content), Settings{}).want(t, sampleStories...)
				readPipe(t, change(content), Options{}).want(t, sampleStories...)
			})
		}
	}
}

func TestAnotherEncodingIsRefusedUntilNamed(t *testing.T) {
	content, _ := charmap.Windows1252.NewEncoder().String(table(";"))
	if o := readFile(t, "a.csv", content, Settings{}); len(o.refusals) != 1 || !strings.Contains(o.refusals[0], "--encoding") {
		t.Errorf("got %q", o.lines())
	}
	readFile(t, "a.csv", content, Settings{Encoding: "windows-1252"}).want(t, sampleStories...)
}

func TestPlainTextIsNotAltered(t *testing.T) {
	for _, text := range []string{
		"  Boeing <BA.N> fell; S&P rose.\r\n\r\nMore.\n", "Apple, Intel rise\nBoeing, Airbus fall\n", "[Wire] Ford gains", "One\rTwo",
	} {
		readPipe(t, text, Options{}).want(t, "||"+text)
	}
}

var (
	paragraph  = strings.TrimSpace(strings.Repeat("The company said that sales rose, and that it would hire. ", 6))
	samplePage = `<!doctype html><html><head><title>Nestlé lifts its outlook for the year - Wire</title>
<meta property="article:published_time" content="2024-03-15T15:02:00+01:00"><link rel="canonical" href="https://www.wire.example/1"></head>
<body><nav><a href="/">Home</a> <a href="/2">Boeing falls</a></nav><article><h1>Nestlé lifts its outlook for the year</h1>
<figure><img src="a.png"><figcaption>Traders at the exchange.</figcaption></figure>
<p>` + paragraph + `</p><p>` + paragraph + `</p></article><footer>Subscribe</footer><script>track()</script></body></html>`
)

func TestAPageIsReducedToItsArticle(t *testing.T) {
	words := "|Nestlé lifts its outlook for the year|" + paragraph + "\n\n" + paragraph
	o := readPipe(t, samplePage, Options{})
	o.want(t, "2024-03-15T14:02:00Z"+words)
	if s := o.stories[0]; s.URL != "https://www.wire.example/1" || s.Source != "wire.example" {
		t.Errorf("got url %q, source %q", s.URL, s.Source)
	}
	readFile(t, "a.html", samplePage, Settings{Map: []string{"published_at="}}).want(t, words)
}

func TestFoldersAreReadInOrderWithoutHiddenFiles(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"b/2.txt.gz": zipped("Two"), "a.txt": "One", ".git/x": "No", "b/.DS_Store": "No", "c.csv": "title,text\n"} {
		path := filepath.Join(dir, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r, missing := New(Options{}), filepath.Join(dir, "missing")
	o := collect(t, r, r.Files(t.Context(), []string{missing, dir}))
	o.want(t, "||One", "||Two", missing+": no such file or directory")
	if !strings.Contains(o.summary.String(), "c.csv: it holds no stories") {
		t.Errorf("the summary is silent on the empty table: %s", o.summary)
	}
	if done, total := r.Progress(); done != total || done == 0 {
		t.Errorf("progress ended at %d of %d", done, total)
	}
}

func TestRealExports(t *testing.T) {
	for name, want := range map[string]string{
		"alpaca_benzinga.json":             "2 accepted, 0 refused, 0 cut short, first at 2025-07-01T01:14:41Z",
		"alphavantage_news_sentiment.json": "25 accepted, 0 refused, 0 cut short, first at 2024-12-31T10:15:00Z",
		"cnbc_finance.rss":                 "30 accepted, 0 refused, 0 cut short, first at 2019-07-29T13:55:00Z",
		"finnhub_export.csv":               "82 accepted, 0 refused, 0 cut short, first at 2025-01-09T13:00:00Z",
		"nasdaq_fulltext.csv":              "24 accepted, 1 refused, 0 cut short, first at 2024-01-25T08:33:00Z", // one row's date is "2"
		"newsapi_everything.json":          "100 accepted, 0 refused, 99 cut short, first at 2023-07-10T19:42:53Z",
		"reuters_article.html":             "1 accepted, 0 refused, 0 cut short, first at 2019-11-19T21:57:01Z",
	} {
		r := New(Options{Timezone: time.UTC})
		o := collect(t, r, r.Files(t.Context(), []string{sharedtest.Path(t, "data/research/exports/"+name)}))
		first, _, _ := strings.Cut(o.lines()[0], "|")
		if got := fmt.Sprintf("%d accepted, %d refused, %d cut short, first at %s", o.summary.Accepted, o.summary.Refused, o.summary.CutShort, first); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
