package main

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"tenor/services/aggregate/store"
	"tenor/shared/message"
	"tenor/shared/stage"
)

// trace says where the story with an id or key is. It looks in the order that
// stories travel, so one that moves meanwhile may be seen twice but not missed.
func trace(ctx context.Context, where settings, p *stage.Pipeline, id string) error {
	found := false
	say := func(format string, args ...any) {
		found = true
		fmt.Println(printable(fmt.Sprintf(format, args...)))
	}
	for _, s := range stage.Stages {
		positions, err := p.Positions(ctx, s)
		if err != nil {
			return err
		}
		err = p.Unread(ctx, s, positions, func(r stage.Record) error {
			if story, err := message.DecodeStory(r.Value, r.Time); err == nil && (story.ID == id || story.Key == id) {
				say("waiting for %s: revision %.8s has %d records before it in partition %d, and has waited %s",
					s.Name, story.Revision, r.Offset-positions[r.Partition].Next, r.Partition, time.Since(r.Time).Round(time.Second))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}

	waiting, err := findLetters(ctx, p)
	if err != nil {
		return err
	}
	// A refused record need not parse, so its bytes are searched for the id as a whole field.
	field := regexp.MustCompile(`(^|[\s",;|:>])` + regexp.QuoteMeta(strings.ToValidUTF8(id, "")) + `($|[\r\n\t",;|}<])`)
	err = waiting.each(ctx, func(letter message.DeadLetter) error {
		if string(letter.Key) == id || bytes.Contains(letter.Value, []byte(id)) && field.Match(letter.Value) {
			say("named in a dead letter: %s", describeLetter(letter))
		}
		return nil
	})
	if err != nil {
		return err
	}

	db, err := where.database()
	if err != nil {
		return fmt.Errorf("cannot look in Postgres: %w", err)
	}
	defer db.Close()
	revisions, err := db.Find(ctx, id)
	if err != nil {
		return fmt.Errorf("cannot look in Postgres: %w", err)
	}
	for _, r := range revisions {
		say("stored: revision %.8s of %s, received %s, %s", r.Revision, r.StoryKey, r.ReceivedAt.UTC().Format(time.DateTime), describeStored(r))
	}
	if !found {
		return fmt.Errorf("no story with the id or key %q is waiting, dead-lettered or stored", id)
	}
	return nil
}

func describeStored(r store.Stored) string {
	switch {
	case r.Retraction:
		return "a retraction"
	case !r.Current:
		return "replaced or retracted"
	case r.CopyOf != "":
		return fmt.Sprintf("current, a copy of %s: %s", r.CopyOf, shorten(r.Title, 60))
	}
	return fmt.Sprintf("current, with %d entities: %s", r.Entities, shorten(r.Title, 60))
}
