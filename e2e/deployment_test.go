package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
)

var serviceNames = []string{stage.Ingest, stage.NerScope.Name, stage.Relevance.Name, stage.Aggregate.Name}

// deployment is a pipeline's topics and database, and the test's own way into them.
type deployment struct {
	*stage.Pipeline
	t   *testing.T
	env []string
	db  storetest.DB
}

func deploy(t *testing.T) *deployment { return deployOn(t, kafkatest.Env(t), pgtest.New(t)) }

func deployOn(t *testing.T, kafka []string, database string) *deployment {
	env := slices.Concat(kafka, []string{"DATABASE_URL=" + database})
	return &deployment{kafkatest.Connect(t, kafka...), t, env, storetest.Connect(t, database)}
}

// service is one copy of a stage.
type service struct {
	*child.Process
	ops, ingest string
}

func (d *deployment) start(name string, env ...string) service {
	return d.startProgram(program(name), env...)
}

func (d *deployment) startProgram(path string, env ...string) service {
	s := service{ops: child.FreeAddr(), ingest: child.FreeAddr()}
	s.Process = child.Start(d.t, slices.Concat(d.env, []string{"TENOR_OPS_ADDR=" + s.ops, "INGEST_ADDR=" + s.ingest}, env), path)
	return s
}

func (d *deployment) startStages() {
	for _, s := range []service{d.start(stage.NerScope.Name), d.start(stage.Relevance.Name), d.start(stage.Aggregate.Name)} {
		s.awaitReady(d.t)
	}
}

// drain waits until all that was sent is stored and on the entity topic.
func (d *deployment) drain() {
	d.t.Helper()
	// Patience is for a stage that has stopped moving, not for one with much to do.
	for _, s := range stage.Stages {
		for left := int64(-1); left != 0; {
			child.Await(d.t, s.Name+" moves on", func() bool {
				positions, err := d.Positions(d.t.Context(), s)
				if err != nil || positions.Behind() == left {
					return false
				}
				left = positions.Behind()
				return true
			})
		}
	}
	child.Await(d.t, "the outbox is empty", func() bool { return len(d.db.Rows("SELECT FROM tenor.outbox LIMIT 1")) == 0 })
}

func (d *deployment) checkDerived() {
	d.t.Helper()
	d.db.CheckRollups()
	d.db.CheckTopic(kafkatest.Read(d.t, d.Pipeline, message.TopicEntitySentiment))
}

// views returns every row of the public views, without some columns.
func views(db storetest.DB, without ...string) (rows []string) {
	for _, view := range []string{"stories", "story_revisions", "entities", "story_sentiment", "mentions", "evidence", "sentiment_hourly", "sentiment_daily"} {
		rows = append(rows, db.Rows(fmt.Sprintf("SELECT '%s', to_jsonb(v) - '{%s}'::text[] FROM tenor.%[1]s v", view, strings.Join(without, ",")))...)
	}
	return rows
}

// differ describes how two bags of rows differ, or returns nil.
func differ(got, want []string) error {
	counts := map[string]int{}
	for _, row := range got {
		counts[row]++
	}
	for _, row := range want {
		counts[row]--
	}
	var extra, missing []string
	for row, n := range counts {
		if n > 0 {
			extra = append(extra, row)
		} else if n < 0 {
			missing = append(missing, row)
		}
	}
	if len(extra)+len(missing) == 0 {
		return nil
	}
	slices.Sort(extra)
	slices.Sort(missing)
	return fmt.Errorf("%d rows are missing and %d are extra, such as\nmissing %s\nextra   %s",
		len(missing), len(extra), missing[:min(2, len(missing))], extra[:min(2, len(extra))])
}
