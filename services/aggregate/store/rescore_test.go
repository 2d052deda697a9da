package store_test

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"tenor/services/aggregate/store"
	"tenor/shared/message"
)

// gloomy is a second model, for which a story is bad news for its first word.
func gloomy(s story) message.StorySentiment {
	result := tell(s, company(strings.Fields(s.Title + " " + s.Text)[0], -0.25))
	result.Model = "second"
	return *result
}

func (f *fixture) rescore(pass store.Pass) store.Tally {
	f.t.Helper()
	tally, err := f.store.Rescore(f.t.Context(), pass)
	if err != nil {
		f.t.Fatal(err)
	}
	return tally
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRescoreComparesThenSwitchesOverAndBack(t *testing.T) {
	f := newFixture(t)
	sent := []analysed{
		tell(story{ID: "flips", Title: "Acme gains on Bolt"}, company("Acme", 0.5), company("Bolt", 0)),
		tell(story{ID: "stays", Title: "Crane falls"}, company("Crane", -0.5)),
		tell(story{ID: "purged", Title: "Dyno rises"}, company("Dyno", 0.5)),
	}
	f.write(sent...)
	f.Rows("SELECT tenor.purge_text($1)", sent[2].Key)
	first := f.snapshot()

	equal(t, f.rescore(store.Pass{Model: "second", Analyse: gloomy}), store.Tally{Scored: 2, TextGone: 1})
	equal(t, f.snapshot(), first)
	counts, err := f.store.FlipCounts(t.Context(), "second")
	equal(t, err, nil)
	equal(t, counts, []store.FlipCount{{From: "negative", To: "negative", Answers: 1}, {From: "neutral", Answers: 1}, {From: "positive", To: "negative", Answers: 1}})
	flips, err := f.store.Flips(t.Context(), "second", 5)
	equal(t, err, nil)
	equal(t, flips, []store.Flip{{Story: "flips", Title: "Acme gains on Bolt", Entity: "Acme", From: "positive", To: "negative"}})

	equal(t, f.rescore(store.Pass{Model: "second", Analyse: gloomy, Switch: true}), store.Tally{Switched: 2, TextGone: 1})
	f.write(sent...)
	f.Expect("SELECT name, model, score FROM tenor.story_sentiment ORDER BY 1", "Acme|second|-0.25", "Crane|second|-0.25", "Dyno|first|0.5")
	models, err := f.store.Models(t.Context())
	equal(t, err, nil)
	equal(t, models, []store.ModelUse{{Model: "first", Scored: 3, Shown: 1}, {Model: "second", Scored: 2, Shown: 2}})
	f.check()

	equal(t, f.rescore(store.Pass{Model: "first", Switch: true}), store.Tally{Switched: 2})
	equal(t, f.snapshot(), first)
}

func TestASwitchCatchesUpWithLiveTraffic(t *testing.T) {
	f := newFixture(t)
	item := func(i int, hours float64, words string) analysed {
		return tell(story{ID: fmt.Sprint(i), Title: fmt.Sprintf("Acme %s order %d", words, i), ReceivedAt: at(hours)}, company("Acme", 0.5))
	}
	var stored []analysed
	for i := range 250 {
		stored = append(stored, item(i, 0, "wins"))
	}
	f.write(stored...)
	var live sync.Once
	f.rescore(store.Pass{Model: "second", Switch: true, Analyse: func(s story) message.StorySentiment {
		live.Do(func() { // while its batch is being scored
			f.write(item(250, 1, "wins"), item(0, 1, "loses"), tell(story{ID: "1", Retracted: true, ReceivedAt: at(1)}))
		})
		return gloomy(s)
	}})
	f.Expect("SELECT model, count(*) FROM tenor.story_sentiment GROUP BY 1", "second|250")
	f.Expect("SELECT title FROM tenor.stories WHERE story_id IN ('0', '1')", "Acme loses order 0")
}
