package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tenor/shared/message"
)

func read(t *testing.T, rows string) (*Set, error) {
	dir := t.TempDir()
	for name, contents := range map[string]string{"rows.jsonl": rows, "texts.jsonl": `{"id":"a","text":"Él compró Acme"}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Read(filepath.Join(dir, "rows.jsonl"), dir)
}

func TestLabelsMayBorrowTheirText(t *testing.T) {
	set, err := read(t, "\ufeff\r\n"+`{"id":"a","text_from":"texts.jsonl","entities":[{"start":10,"end":14,"type":"ORG","sentiment":"Positive"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := set.Stories[0].SentimentAt(message.Span{Field: message.Text, Start: 10, End: 14, Text: "Acme"}); got != message.Positive {
		t.Errorf("Acme is %q", got)
	}
	if want := []message.Type{message.Company, message.Organization}; !slices.Equal(set.Types, want) || set.Whole || set.Expressions {
		t.Errorf("the set labels %+v", set)
	}
}

func TestATitleThatOnlyTheTextLabelsIsLeftOut(t *testing.T) {
	const row = `{"title":"Acme up","text":"Acme up. Again.","entities":[{"mentions":[{"start":0,"end":4}`
	set, err := read(t, row+"]}]}\n"+row+`,{"field":"title","start":0,"end":4}]}]}`)
	if err != nil {
		t.Fatal(err)
	}
	if unlabelled, labelled := set.Stories[0].Title, set.Stories[1].Title; unlabelled != "" || labelled != "Acme up" {
		t.Errorf("the titles are %q and %q", unlabelled, labelled)
	}
}

func TestBadLabelsAreRefusedWithTheirCause(t *testing.T) {
	for rows, cause := range map[string]string{
		"":      "no rows",
		"{}\n{": "rows.jsonl:2",
		`{"text":"Acme","entities":[{"start":0,"end":5}]}`:                                       "outside the text",
		`{"text":"Acme","entities":[{"start":0,"end":4,"sentiment":"good"}]}`:                    `"good" is not`,
		`{"text":"é Acme up","entities":[{"mentions":[{"start":3,"end":7,"text":"Acme"}]}]}`:     "code points",
		`{"text":"é Acme up","entities":[{"start":3,"end":7,"text":"Acme"}]}`:                    "code points",
		`{"text":"up","expressions":[{"start":0,"end":2,"sentiment":"positive","targets":[0]}]}`: "not among the entities",
		`{"id":"b","text_from":"texts.jsonl"}`:                                                   "no such id",
	} {
		if _, err := read(t, rows); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", rows, err, cause)
		}
	}
}
