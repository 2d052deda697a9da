package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tenor/shared/message"
)

func TestACorrectionReplacesTheStoryEverywhere(t *testing.T) {
	f := newFixture(t)
	old := tell(story{ID: "1", Title: "Acme and Bolt recall anvils"}, company("Acme", -0.5, "recall anvils"), company("Bolt", -0.25, "recall anvils"))
	f.write(old)
	f.check()
	f.write(tell(story{ID: "1", Title: "Acme denies it will recall anvils", PublishedAt: at(24)}, company("Acme", 0.25, "denies")))
	f.Expect("SELECT title, is_correction, is_copy FROM tenor.stories", "Acme denies it will recall anvils|t|f")
	f.Expect("SELECT name, score FROM tenor.story_sentiment", "Acme|0.25")
	f.Expect("SELECT name FROM tenor.entities", "Acme")
	f.Expect("SELECT name, text FROM tenor.evidence", "Acme|denies")
	f.Expect("SELECT name, day, stories, positive, negative FROM tenor.sentiment_daily", "Acme|2026-03-04|1|1|0")
	f.Expect("SELECT is_current FROM tenor.story_revisions ORDER BY received_at", "f", "t")

	const written = "SELECT * FROM tenor.story_sentiment_history ORDER BY version_id, entity_id"
	before := f.Rows(written)
	old.ReceivedAt = at(48)
	f.write(old)
	f.Expect(written, before...)
}

func TestWhichRevisionsStand(t *testing.T) {
	const (
		rises, falls = "Acme profit rises", "Acme profit falls"
		unrelated    = "Bolt hires a treasurer"
	)
	f := newFixture(t)
	// Each list is in order of receipt, and is stored forwards and backwards.
	for name, c := range map[string]struct {
		sent []story
		want []string
	}{
		"later words win":                 {[]story{{Title: rises}, {Title: falls}}, []string{falls}},
		"an old file undoes nothing":      {[]story{{Title: rises}, {Title: falls}, {Title: rises}}, []string{falls}},
		"going back takes updated_at":     {[]story{{Title: rises}, {Title: falls}, {Title: rises, UpdatedAt: at(1)}}, []string{rises}},
		"a late old revision loses":       {[]story{{Title: falls, UpdatedAt: at(2)}, {Title: rises, UpdatedAt: at(1)}, {Title: rises}}, []string{falls}},
		"even one worded otherwise":       {[]story{{Title: "Loss widens", Text: "Acme lost money", UpdatedAt: at(2)}, {Title: "Record year", Text: "Acme earned plenty"}}, []string{"Loss widens"}},
		"a retraction":                    {[]story{{Title: rises, UpdatedAt: at(1)}, {Retracted: true}}, nil},
		"a replay after it":               {[]story{{Title: rises}, {Retracted: true}, {Title: rises}}, nil},
		"a retraction that came first":    {[]story{{Retracted: true, UpdatedAt: at(1)}, {Title: rises}}, nil},
		"a late old retraction":           {[]story{{Title: rises, UpdatedAt: at(2)}, {Retracted: true, UpdatedAt: at(1)}}, []string{rises}},
		"reinstated":                      {[]story{{Title: rises}, {Retracted: true, UpdatedAt: at(1)}, {Title: falls, UpdatedAt: at(2)}}, []string{falls}},
		"unrelated stories share an id":   {[]story{{Title: rises}, {Title: unrelated}}, []string{rises, unrelated}},
		"with an older updated_at":        {[]story{{Title: rises, UpdatedAt: at(2)}, {Title: unrelated, UpdatedAt: at(1)}}, []string{rises, unrelated}},
		"a newer updated_at corrects":     {[]story{{Title: rises}, {Title: unrelated, UpdatedAt: at(1)}}, []string{unrelated}},
		"each is corrected alone":         {[]story{{Title: unrelated}, {Title: rises}, {Title: falls}}, []string{falls, unrelated}},
		"each is retracted by its words":  {[]story{{Title: rises}, {Title: unrelated}, {Title: rises, Retracted: true}}, []string{unrelated}},
		"or by its time":                  {[]story{{Title: rises}, {Title: unrelated, PublishedAt: at(-9)}, {Retracted: true, PublishedAt: at(-9)}}, []string{rises}},
		"a name in common is not enough":  {[]story{{Title: "Acme hires a treasurer from a bank"}, {Title: "Acme opens two plants near Leeds", PublishedAt: at(-99)}}, []string{"Acme hires a treasurer from a bank", "Acme opens two plants near Leeds"}},
		"nor when no time is given":       {[]story{{Title: "Acme hires Dutch bank's treasurer", TimeMissing: true}, {Title: "Acme opens two plants near Leeds", TimeMissing: true}}, []string{"Acme hires Dutch bank's treasurer", "Acme opens two plants near Leeds"}},
		"nor is a paywall's notice":       {[]story{{Title: rises, Text: report("It", "5")}, {Title: unrelated, Text: report("It", "5"), PublishedAt: at(-99)}}, []string{rises, unrelated}},
		"a correction with no time given": {[]story{{Title: rises, TimeMissing: true}, {Title: falls, TimeMissing: true}}, []string{falls}},
	} {
		for _, order := range []string{"forwards", "backwards"} {
			var sent []analysed
			for i, s := range c.sent {
				s.ID, s.ReceivedAt = name+", "+order, at(float64(10+i))
				sent = append(sent, tell(s, company("Acme", 0.5)))
			}
			if order == "backwards" {
				slices.Reverse(sent)
			}
			for _, s := range sent {
				f.write(s)
			}
			f.Expect("SELECT title FROM tenor.stories s JOIN tenor.story_sentiment USING (story_key) WHERE s.story_id = $$"+sent[0].ID+"$$ ORDER BY 1", c.want...)
		}
	}
}

func TestPurgedTextStaysGoneAndTheNumbersStay(t *testing.T) {
	f := newFixture(t)
	first := tell(story{ID: "1", Title: "Acme hid losses", Text: "A secret."}, company("Acme", -1, "hid losses"))
	f.write(first, tell(story{ID: "1", Title: "Acme hid big losses", ReceivedAt: at(1)}, company("Acme", -1, "hid")))
	f.write(tell(story{ID: "1", Title: "Bolt hires a treasurer", ReceivedAt: at(2)}, company("Bolt", 0.5, "hires")))
	numbers := f.Rows("SELECT * FROM tenor.story_sentiment ORDER BY name")

	for name, want := range map[string]string{"1": "2 stories have the id", "9": "no stored story"} {
		if _, err := f.store.Purge(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("purging %s: %v", name, err)
		}
	}
	purged, err := f.store.Purge(t.Context(), first.Key)
	equal(t, err, nil)
	equal(t, purged, 2)
	f.write(first)
	f.Expect("SELECT title, text FROM tenor.story_revisions ORDER BY received_at", "|", "|", "Bolt hires a treasurer|")
	f.Expect("SELECT name, text FROM tenor.evidence ORDER BY 1", "Acme|", "Bolt|hires")
	f.Expect("SELECT * FROM tenor.story_sentiment ORDER BY name", numbers...)
	for _, table := range f.Rows("SELECT tablename FROM pg_tables WHERE schemaname = 'tenor'") {
		f.Expect("SELECT t FROM tenor." + table + " t WHERE t::text ~ 'secret|losses'")
	}
}

func TestOldTextExpiresAndTheNumbersStay(t *testing.T) {
	f := newFixture(t)
	f.write(tell(story{ID: "old", Title: "Acme falls"}, company("Acme", -1)), tell(story{ID: "new", Title: "Bolt rises"}, company("Bolt", 1)))
	f.Rows("UPDATE tenor.texts SET stored_at = now() - interval '31 days' WHERE title = 'Acme falls'")
	if err := f.store.ExpireTexts(t.Context(), at(30*24).Sub(at(0))); err != nil {
		t.Fatal(err)
	}
	f.Expect("SELECT story_id, title, score FROM tenor.stories JOIN tenor.story_sentiment USING (story_id) ORDER BY 1", "new|Bolt rises|1", "old||-1")
}

func TestABadMessageIsRefusedAlone(t *testing.T) {
	f := newFixture(t)
	var incompressible strings.Builder
	for i := range 200 {
		incompressible.WriteString(tell(story{ID: fmt.Sprint(i), Title: "x"}).Key)
	}
	spoil := map[string]func(analysed){
		"schema":        func(s analysed) { s.Schema = 2 },
		"model":         func(s analysed) { s.Model = "" },
		"future":        func(s analysed) { s.PublishedAt = s.PublishedAt.AddDate(8000, 0, 0) },
		"0x00":          func(s analysed) { s.Text = "\x00" },
		"repeats an id": func(s analysed) { s.Entities = append(s.Entities, s.Entities[0]) },
		"sentiment":     func(s analysed) { s.Entities[0].Sentiment = "" },
		"range":         func(s analysed) { s.Entities[0].Score = 2 },
		"span":          func(s analysed) { s.Entities[0].Mentions[0].Start = -1 },
		"come to over":  func(s analysed) { s.Entities[0].Name = strings.Repeat("x", message.MaxBytes/2) },
		"index row":     func(s analysed) { s.Entities[0].ID = incompressible.String() },
	}
	var batch []analysed
	for reason, spoil := range spoil {
		bad := tell(story{ID: reason, Title: "Acme falls"}, company("Acme", -1))
		spoil(bad)
		batch = append(batch, bad, tell(story{ID: "good " + reason, Title: "Bolt rises"}, company("Bolt", 1)))
	}
	refusals, err := f.store.Write(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range batch {
		if good := i%2 == 1; good != (refusals[i] == nil) || !good && !strings.Contains(refusals[i].Error(), s.ID) {
			t.Errorf("%s: %v", s.ID, refusals[i])
		}
	}
	f.Expect("SELECT name, count(*) FROM tenor.story_sentiment GROUP BY 1", fmt.Sprint("Bolt|", len(spoil)))
}
