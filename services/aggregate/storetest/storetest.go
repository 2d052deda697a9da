// Package storetest makes analysed stories for tests, and checks a database against its promises.
package storetest

import (
	"context"
	_ "embed"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"tenor/shared/message"
	"tenor/shared/stage"
)

// DB is a test's own connection to a database, in UTC.
type DB struct {
	*pgxpool.Pool
	t testing.TB
}

// Connect opens the database until the test ends.
func Connect(t testing.TB, url string) DB {
	t.Helper()
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		t.Fatal(err)
	}
	config.ConnConfig.RuntimeParams["timezone"] = "UTC"
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeSimpleProtocol // all values come as text
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return DB{pool, t}
}

// Rows returns a query's rows as psql's unaligned output has them: "a|b", with NULL empty.
func (db DB) Rows(sql string, args ...any) []string {
	db.t.Helper()
	rows, _ := db.Query(context.Background(), sql, args...) // so that a cleanup may call it
	lines, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (string, error) {
		var cells []string
		for _, cell := range row.RawValues() {
			cells = append(cells, string(cell))
		}
		return strings.Join(cells, "|"), nil
	})
	if err != nil {
		db.t.Fatalf("%s: %v", sql, err)
	}
	return lines
}

// Expect fails the test unless a query's rows are exactly these.
func (db DB) Expect(sql string, want ...string) {
	db.t.Helper()
	if got := db.Rows(sql); len(got) != len(want) || strings.Join(got, "\n") != strings.Join(want, "\n") {
		db.t.Errorf("%s\n got %q\nwant %q", sql, got, want)
	}
}

//go:embed audit.sql
var audit string

// CheckRollups fails the test unless the rollups and entities equal a recomputation from story_sentiment.
func (db DB) CheckRollups() {
	db.t.Helper()
	if wrong := db.Rows(audit); len(wrong) > 0 {
		db.t.Errorf("%d rows differ from a recomputation, such as recomputed|stored: %s", len(wrong), wrong[0])
	}
}

// CheckTopic fails the test unless the records of the entity-sentiment topic,
// read by the documented rule, leave exactly story_sentiment.
func (db DB) CheckTopic(records []stage.Record) {
	db.t.Helper()
	latest := map[[2]string]message.EntitySentiment{}
	for _, record := range records {
		r, err := message.Decode[message.EntitySentiment](record.Value)
		if err != nil || string(record.Key) != r.EntityID {
			db.t.Fatalf("record %s under the key %s: %v", record.Value, record.Key, err)
		}
		if key := [2]string{r.StoryKey, r.EntityID}; r.Version > latest[key].Version {
			latest[key] = r
		}
	}
	for _, row := range db.Rows("SELECT replace(to_json(s)::text, '+00:00\"', 'Z\"') FROM tenor.story_sentiment s") {
		var want message.EntitySentiment
		if err := json.Unmarshal([]byte(row), &want); err != nil {
			db.t.Fatal(err)
		}
		key := [2]string{want.StoryKey, want.EntityID}
		want.Schema, want.Version = message.Schema, latest[key].Version
		if !reflect.DeepEqual(latest[key], want) {
			db.t.Fatalf("the topic has %+v\nthe view has  %+v", latest[key], want)
		}
		delete(latest, key)
	}
	for _, r := range latest {
		if !r.Retracted {
			db.t.Fatalf("only the topic has %+v", r)
		}
	}
}
