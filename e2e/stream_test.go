package e2e

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"tenor/docs/schemas"
	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/sharedtest"
)

func TestExamplesPassThroughFourProcesses(t *testing.T) {
	t.Parallel()
	passThrough(t, examples, 23)
}

func TestRealNewsPassesThroughFourProcesses(t *testing.T) {
	t.Parallel()
	passThrough(t, sharedtest.Path(t, "data/research/stories/stream.jsonl.gz"), 3408)
}

func passThrough(t *testing.T, file string, stories int) {
	d := deploy(t)
	d.startStages()
	send := func() []string {
		execute(exec.Command(program(stage.Ingest), file), d.env...).succeeds(t)
		d.drain()
		return views(d.db)
	}
	first := send()
	d.db.Expect("SELECT count(*) FROM tenor.stories", strconv.Itoa(stories))
	checkAgainstAnalyze(t, d.db, file)
	d.checkDerived()

	t.Run("a stock client reads messages that fit the schema", func(t *testing.T) {
		needs(t, "kcat")
		brokers := must(stage.Load[stage.Config](d.env...)).Brokers
		read := execute(exec.Command("kcat", "-C", "-e", "-q", "-b", strings.Join(brokers, ","), "-t", d.Name(message.TopicStorySentiment))).succeeds(t)
		validate, keys := must(schemas.Validator(message.TopicStorySentiment)), map[string]bool{}
		for line := range strings.Lines(read) {
			if err := validate([]byte(line)); err != nil {
				t.Fatal(err)
			}
			keys[must(message.Decode[message.Story]([]byte(line))).Key] = true
		}
		if len(keys) != stories {
			t.Errorf("kcat read %d stories, want %d", len(keys), stories)
		}
	})

	if err := differ(send(), first); err != nil {
		t.Errorf("after sending again, %v", err)
	}
}

// checkAgainstAnalyze requires story_sentiment to hold exactly what tenor analyze prints for the latest revisions in a file.
func checkAgainstAnalyze(t *testing.T, db storetest.DB, file string) {
	t.Helper()
	type row struct {
		Key, Revision, Model                          string
		ID, Type, Name, Ticker, Role, Focus, Label    string
		Relevance, Score, Positive, Neutral, Negative float64
	}
	current := map[string]message.StorySentiment{}
	for line := range strings.Lines(tenor(nil, "analyze", file).succeeds(t)) {
		if s := must(message.Decode[message.StorySentiment]([]byte(line))); !s.UpdatedAt.Before(current[s.Key].UpdatedAt) {
			current[s.Key] = s
		}
	}
	var got, want []string
	for _, s := range current {
		for _, e := range s.Entities {
			want = append(want, fmt.Sprint(row{
				s.Key, s.Revision, s.Model, e.ID, string(e.Type), e.Name, e.Ticker, string(e.Role), string(e.Focus), string(e.Sentiment),
				e.Relevance, e.Score, e.Probabilities.Positive, e.Probabilities.Neutral, e.Probabilities.Negative,
			}))
		}
	}
	rows, _ := db.Query(t.Context(), `
		SELECT story_key, revision, model, entity_id, type, name, coalesce(ticker, ''), role, focus, sentiment,
		       relevance, score, p_positive, p_neutral, p_negative
		FROM tenor.story_sentiment`)
	for _, r := range must(pgx.CollectRows(rows, pgx.RowToStructByPos[row])) {
		got = append(got, fmt.Sprint(r))
	}
	if err := differ(got, want); err != nil || len(want) == 0 {
		t.Errorf("against the %d rows of tenor analyze: %v", len(want), err)
	}
	t.Logf("%d rows of story_sentiment", len(got))
}
