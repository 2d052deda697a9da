package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"tenor/shared/message"
)

const (
	relayBatch = 250 // stories
	// PublishLimit is how long Relay's caller has to publish. After it, Postgres
	// gives the records to another relay, in case this one is frozen.
	PublishLimit = 30 * time.Second
)

// Relay hands the oldest unpublished changes to publish, and forgets them if it
// succeeds. It says whether more may be waiting. Any number of relays may run.
func (s *Store) Relay(ctx context.Context, publish func([]message.EntitySentiment) error) (more bool, err error) {
	// A commit lost in a crash only repeats records, so it need not wait for the disk.
	setup := fmt.Sprintf("SET LOCAL synchronous_commit = off; SET LOCAL idle_in_transaction_session_timeout = %d", PublishLimit.Milliseconds())
	err = s.transact(ctx, setup, func(tx pgx.Tx) error {
		var closed, opened []pgtype.Int8
		if err := tx.QueryRow(ctx, statement("claim_outbox"), relayBatch).Scan(&closed, &opened); err != nil || len(closed) == 0 {
			return err
		}
		more = len(closed) == relayBatch
		rows, _ := tx.Query(ctx, statement("outbox_records"), closed, opened)
		records, err := pgx.CollectRows(rows, scanRecord)
		if err != nil || len(records) == 0 {
			return err
		}
		return publish(records)
	})
	return more, err
}

func scanRecord(row pgx.CollectableRow) (message.EntitySentiment, error) {
	r := message.EntitySentiment{Schema: message.Schema}
	var updatedAt pgtype.Timestamptz
	err := row.Scan(&r.Retracted, &r.StoryKey, &r.StoryID, &r.EntityID, &r.Type, &r.Name, &r.Ticker, &r.Sector,
		&r.Role, &r.Focus, &r.Relevance, &r.Sentiment, &r.Score, &r.PPositive, &r.PNeutral, &r.PNegative,
		&r.IsCopy, &r.CopyOf, &r.Source, &r.Revision, &r.Model,
		&r.PublishedAt, &r.DateOnly, &r.TimeMissing, &updatedAt, &r.ReceivedAt, &r.AvailableAt)
	r.PublishedAt, r.UpdatedAt, r.ReceivedAt, r.AvailableAt = r.PublishedAt.UTC(), updatedAt.Time.UTC(), r.ReceivedAt.UTC(), r.AvailableAt.UTC()
	r.Version = r.AvailableAt.UnixMicro()
	return r, err
}

// Unpublished counts the changes of stories that are not yet on the entity topic.
func (s *Store) Unpublished(ctx context.Context) (n int64, err error) {
	err = s.pool.QueryRow(ctx, "SELECT count(*) FROM tenor.outbox").Scan(&n)
	return n, err
}
