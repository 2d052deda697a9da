package service_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tenor/services/aggregate/service"
	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
	"tenor/testbed/sharedtest"
)

func TestThePythonConsumerEndsWithStorySentimentAfterACrash(t *testing.T) {
	if exec.Command("python3", "-c", "import confluent_kafka").Run() != nil {
		t.Skip("needs python3 with confluent-kafka")
	}
	env, url, file := kafkatest.Env(t), pgtest.New(t), filepath.Join(t.TempDir(), "copy.db")
	p, db := kafkatest.Connect(t, env...), storetest.Connect(t, url)
	script := filepath.Join(sharedtest.Root(t), "examples", "consumer.py")
	copied := func() []stage.Record {
		const dump = "import sqlite3, sys\nfor r in sqlite3.connect(sys.argv[1]).execute('SELECT entity_id, record FROM story_sentiment'): print(*r)"
		out, _ := exec.Command("python3", "-c", dump, file).Output() // it fails until the view is there
		var records []stage.Record
		for line := range strings.Lines(string(out)) {
			key, value, _ := strings.Cut(line, " ")
			records = append(records, stage.Record{Key: []byte(key), Value: []byte(value)})
		}
		return records
	}

	var first, later []*message.StorySentiment
	for i := range 30 {
		s := message.Story{ID: fmt.Sprint(i), Title: fmt.Sprint("Acme and Bolt recall model ", i%20)}
		first = append(first, storetest.Story(s, storetest.Company("Acme", -0.5), storetest.Company("Bolt", -0.25)))
		s.ReceivedAt = storetest.Noon.Add(time.Hour)
		switch s.Title += " again"; i % 3 {
		case 0:
			later = append(later, storetest.Story(s, storetest.Company("Acme", -1)))
		case 1:
			later = append(later, storetest.Story(message.Story{ID: s.ID, ReceivedAt: s.ReceivedAt, Retracted: true}))
		}
	}
	stop := start(t, env, service.Config{DatabaseURL: url})
	consumer := child.Start(t, env, "python3", script, file)
	send(t, p, first...)
	child.Await(t, "the consumer's first rows", func() bool { return len(copied()) > 0 || !consumer.Running() })
	consumer.Stop(syscall.SIGKILL)
	send(t, p, later...)
	kafkatest.Drain(t, p, stage.Aggregate)
	stop()

	// A relay that was frozen may publish old records last.
	stale := kafkatest.Read(t, p, message.TopicEntitySentiment)
	slices.Reverse(stale)
	if err := p.Write(kafkatest.Context(t), message.TopicEntitySentiment, stale...); err != nil {
		t.Fatal(err)
	}
	if state := child.Start(t, env, "python3", script, file, "--once").Wait(); !state.Success() {
		t.Fatal(state)
	}
	db.Expect("SELECT count(*) FROM tenor.story_sentiment", fmt.Sprint(len(copied())))
	db.Expect("SELECT count(*) FROM tenor.story_sentiment", "30")
	db.CheckTopic(copied())
}
