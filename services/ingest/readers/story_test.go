package readers

import (
	"strings"
	"testing"
	"time"
)

func TestTheFullestTextWinsAndTruncationIsMarked(t *testing.T) {
	o := readPipe(t, `{"Summary":"Short.","Content":"Longer than that… [+5809 chars]"}
{"summary":"A summary that outlasts it.","content":"Cut [+12 chars]"}
{"summary":"Whole.","title":"Up [3 charts]"}`, Options{})
	o.want(t, "||Longer than that", "||A summary that outlasts it.", "|Up [3 charts]|Whole.")
	want := "3 read: 3 accepted, 0 refused\n  fields: title from title; text from Content or summary\n" +
		"  2 cut short by the vendor\n  3 with no time, given the time received"
	if got := o.summary.String(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestMapSettlesTheRest(t *testing.T) {
	const content = "Kopf;Inhalt;Tag;Uhr;summary\nUp;Sales rose.;15.03.2024;15:02;Not this far longer one.\n"
	readFile(t, "a.csv", content, Settings{Map: []string{"title=Kopf", "text=inhalt", "published_at=Tag+Uhr"}, Timezone: "Europe/Berlin"}).
		want(t, "2024-03-15T14:02:00Z|Up|Sales rose.")
	if o := readFile(t, "a.csv", content, Settings{Map: []string{"text=Inhlat"}}); len(o.stories) > 0 || !strings.Contains(o.refusals[0], `"Inhlat"`) {
		t.Errorf("a misspelt name gave %q", o.lines())
	}
}

func TestBadSettingsNameTheirFlag(t *testing.T) {
	for flag, settings := range map[string]Settings{
		"--map": {Map: []string{"body=Text"}}, "--timezone": {Timezone: "IST"}, "--date-order": {DateOrder: "us"}, "--encoding": {Encoding: "ansi"},
	} {
		if _, err := settings.Apply(Options{}); err == nil || !strings.HasPrefix(err.Error(), flag) {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}

func TestALaterDateSettlesDayAndMonth(t *testing.T) {
	const open = "title,date\nA,2024-01-20\nB,01/02/2024\n"
	const refusal = `stdin:3: record 2: date: "01/02/2024": day and month could be either way round: set --date-order to dmy or mdy`
	readPipe(t, open+"C,13/02/2024\n", Options{}).want(t, "2024-01-20|A|", "2024-02-01|B|", "2024-02-13|C|")
	readPipe(t, open+"C,02/13/2024\n", Options{}).want(t, "2024-01-20|A|", "2024-01-02|B|", "2024-02-13|C|")
	readPipe(t, open, Options{}).want(t, "2024-01-20|A|", refusal)
	readPipe(t, open+"C,02/13/2024\nD,14/02/2024\n", Options{}).want(t, "2024-01-20|A|", "2024-02-13|C|", "2024-02-14|D|", refusal)
	readFile(t, "a.csv", open, Settings{DateOrder: "dmy", Timezone: "Asia/Tokyo"}).want(t, "2024-01-20|A|", "2024-02-01|B|")
}

func TestAnalysisGoesOnWithoutATimeThatIngestRefuses(t *testing.T) {
	content := "title,date\nA,2024-01-20 10:00\nB,01/02/2024\nC,soon\nD," + time.Now().AddDate(0, 0, 3).Format(time.RFC3339) + "\nE,\n"
	o := readPipe(t, content, Options{})
	for i, cause := range []string{"--timezone", "--date-order", "not a time", "future"} {
		if !strings.Contains(o.refusals[i], cause) {
			t.Errorf("got %q, want %q", o.refusals[i], cause)
		}
	}
	if s := o.stories[0]; len(o.stories) != 1 || !s.TimeMissing || !s.PublishedAt.Equal(s.ReceivedAt) {
		t.Errorf("got %+v", o.stories)
	}
	o = readPipe(t, content, Options{TimeOptional: true})
	o.want(t, "|A|", "|B|", "|C|", "|D|", "|E|")
	if o.summary.TimeIgnored != 4 {
		t.Errorf("got %s", o.summary)
	}
}

func TestIdentityComesFromTheRecordAlone(t *testing.T) {
	first := readFile(t, "a.jsonl", `{"id":17,"source":"wire","title":"Up"}`, Settings{}).stories[0]
	later := readFile(t, "b.csv", "ID,Source,Headline,Retracted\n17.0,Wire,Up,\n17,wire,Down,no\n17,wire,,TRUE\n17,other,Up,\n", Settings{}).stories
	for i, want := range []struct{ key, revision, retracted bool }{{true, true, false}, {true, false, false}, {true, false, true}, {false, false, false}} {
		if s := later[i]; (s.Key == first.Key) != want.key || (s.Revision == first.Revision) != want.revision || s.Retracted != want.retracted {
			t.Errorf("row %d: got %+v beside %+v", i+1, s, first)
		}
	}
	if !later[1].ReceivedAt.After(later[0].ReceivedAt) {
		t.Error("a correction was not received after its story")
	}
}
