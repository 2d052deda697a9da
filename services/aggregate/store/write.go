package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"tenor/services/aggregate/copies"
	"tenor/services/aggregate/revisions"
	"tenor/shared/message"
)

const (
	// maxRevisions bounds the work of a write, which reads all of a key's revisions.
	maxRevisions = 1000
	// turnStories bounds one transaction, and so the wait of the other writers.
	turnStories = 200
)

var errTooManyRevisions = fmt.Errorf("its key already has %d revisions: do the stories lack distinct ids?", maxRevisions)

// Write stores the stories and returns, for each, nil or why it was refused. After
// an error, which is an outage, the same call can safely be made again.
func (s *Store) Write(ctx context.Context, stories []*message.StorySentiment) (refusals []error, err error) {
	refusals = make([]error, len(stories))
	arrivals := make([]arrival, 0, len(stories))
	for i, story := range stories {
		if refusals[i] = check(story); refusals[i] == nil {
			arrivals = append(arrivals, arrival{story, revisions.NewWording(story.Title, story.Text),
				copies.NewFingerprint(story).Bytes(), &refusals[i]})
		}
	}
	for turn := range slices.Chunk(arrivals, turnStories) {
		if err := s.writeAround(ctx, turn); err != nil {
			return nil, err
		}
	}
	return refusals, nil
}

// arrival is a message with all that can be worked out before the writer's turn.
type arrival struct {
	*message.StorySentiment
	wording     revisions.Wording
	fingerprint []byte
	refusal     *error
}

// writeAround halves a batch that fails on its data, until the bad record is alone.
func (s *Store) writeAround(ctx context.Context, arrivals []arrival) error {
	keys := make([]string, len(arrivals))
	for i, a := range arrivals {
		keys[i] = a.Key
	}
	err := s.change(ctx, keys, "", arrivals)
	switch half := len(arrivals) / 2; {
	case !isBadData(err):
		return err
	case half == 0:
		*arrivals[0].refusal = err
		return nil
	default:
		if err := s.writeAround(ctx, arrivals[:half]); err != nil {
			return err
		}
		return s.writeAround(ctx, arrivals[half:])
	}
}

func isBadData(err error) bool {
	const dataException, limitExceeded = "22", "54000"
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (refusal.Code[:2] == dataException || refusal.Code == limitExceeded && refusal.TableName != "" ||
		refusal.Routine == "index_form_tuple_context" || refusal.Routine == "index_form_tuple")
}

// change appends the arrivals and settles their keys. With a model, stories that
// have an analysis by it switch to that.
func (s *Store) change(ctx context.Context, keys []string, model string, arrivals []arrival) error {
	return s.transact(ctx, "SELECT tenor.take_turn()", func(tx pgx.Tx) error {
		l, err := loadLedger(ctx, tx, keys)
		if err != nil {
			return err
		}
		var added additions
		for _, a := range arrivals {
			*a.refusal = added.add(l, a)
		}
		changes, err := l.settle(ctx, tx, model)
		if err != nil {
			return err
		}
		batch := &pgx.Batch{}
		added.revisions.queue(batch, statement("insert_revisions"))
		added.texts.queue(batch, statement("insert_texts"))
		added.analyses.queue(batch, statement("insert_analyses"))
		added.facts.queue(batch, statement("insert_facts"))
		queueChanges(batch, changes)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// additions are the rows that a write appends.
type additions struct {
	revisions, texts, analyses, facts columns
}

// add enters in the ledger, and among the rows, whatever is new in an arrival.
func (rows *additions) add(l *ledger, a arrival) error {
	entry := l.entries[a.Key]
	r := entry.revisions[a.Revision]
	if r == nil && len(entry.revisions) >= maxRevisions && !a.Retracted {
		return errTooManyRevisions
	}
	if r == nil || asStored(a.ReceivedAt).Before(r.ReceivedAt) {
		r = rows.addRevision(l.newID(), a, r)
		entry.revisions[a.Revision] = r
	}
	if a.Retracted || slices.ContainsFunc(r.analyses, func(x *analysis) bool { return x.model == a.Model }) {
		return nil
	}
	id := l.newID()
	r.analyses = append(r.analyses, &analysis{id, a.Model, a.fingerprint})
	rows.analyses.add(id, r.id, a.Model, a.UnknownLanguage, a.fingerprint)
	for _, e := range a.Entities {
		p := e.Probabilities
		rows.facts.add(id, r.PublishedAt, e.ID, string(e.Type), e.Name, orNull(e.Ticker), orNull(e.Sector),
			string(e.Role), string(e.Focus), string(e.Sentiment), e.Relevance, e.Score, p.Positive, p.Neutral, p.Negative,
			mentionRows(e.Mentions), expressionRows(e.Expressions))
	}
	return nil
}

// addRevision reuses the text of a later receipt, if there is one, so that purged text stays purged.
func (rows *additions) addRevision(id int64, a arrival, later *revision) *revision {
	r := &revision{id: id, textID: id, Revision: revisions.Revision{
		Hash: a.Revision, PublishedAt: asStored(a.PublishedAt), UpdatedAt: asStored(a.UpdatedAt), ReceivedAt: asStored(a.ReceivedAt),
		TimeMissing: a.TimeMissing, Retracted: a.Retracted, Wording: a.wording,
	}}
	if later != nil {
		r.textID = later.textID
	} else if a.Title != "" || a.Text != "" {
		rows.texts.add(id, orNull(a.Title), orNull(a.Text))
	}
	rows.revisions.add(id, r.textID, a.Key, a.Revision, orNull(a.ID), orNull(a.Source), orNull(a.URL),
		r.PublishedAt, orNull(r.UpdatedAt), r.ReceivedAt, a.DateOnly, a.TimeMissing, a.CutShort, a.Retracted, a.wording.Bytes())
	return r
}

// asStored returns a time as it will come back from Postgres, so that comparisons do not depend on where it is from.
func asStored(t time.Time) time.Time { return t.Truncate(time.Microsecond).UTC() }
