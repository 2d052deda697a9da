package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"tenor/services/aggregate/copies"
	"tenor/services/aggregate/revisions"
)

// ledger is what is stored under the keys that a write touches.
type ledger struct {
	entries map[string]*entry
	lastID  int64
}

func (l *ledger) newID() int64 {
	l.lastID++
	return l.lastID
}

// entry is what is stored under one key.
type entry struct {
	revisions map[string]*revision // by hash: the earliest receipt of each
	shown     map[string]*version  // by story key
}

type revision struct {
	revisions.Revision
	id, textID int64
	analyses   []*analysis // oldest first
}

type analysis struct {
	id          int64
	model       string
	fingerprint []byte
}

// version is a story as it is shown.
type version struct {
	copies.Story
	id, revisionID, analysisID int64
}

func loadLedger(ctx context.Context, tx pgx.Tx, keys []string) (*ledger, error) {
	l := &ledger{entries: make(map[string]*entry, len(keys))}
	for _, key := range keys {
		l.entries[key] = &entry{map[string]*revision{}, map[string]*version{}}
	}
	batch := &pgx.Batch{}
	batch.Queue(statement("last_id")).QueryRow(func(row pgx.Row) error { return row.Scan(&l.lastID) })
	batch.Queue(statement("load_keys"), keys).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			if err := l.scan(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	return l, tx.SendBatch(ctx, batch).Close()
}

// scan reads a revision with one of its analyses, and the version that shows that, if any.
func (l *ledger) scan(row pgx.Row) error {
	var (
		key                   string
		r                     = &revision{}
		updatedAt             pgtype.Timestamptz
		wording, fingerprint  []byte
		analysisID, versionID pgtype.Int8
		model, story, copyOf  pgtype.Text
		corrected             pgtype.Bool
	)
	err := row.Scan(&key, &r.id, &r.textID, &r.Hash, &r.PublishedAt, &updatedAt, &r.ReceivedAt,
		&r.TimeMissing, &r.Retracted, &wording, &analysisID, &model, &fingerprint,
		&versionID, &story, &corrected, &copyOf)
	if err != nil {
		return err
	}
	e := l.entries[key]
	if known := e.revisions[r.Hash]; known != nil && known.id == r.id {
		r = known
	} else { // a later row of the same revision is an earlier receipt
		r.UpdatedAt, r.Wording = updatedAt.Time, revisions.ReadWording(wording)
		e.revisions[r.Hash] = r
	}
	if analysisID.Valid {
		r.analyses = append(r.analyses, &analysis{analysisID.Int64, model.String, fingerprint})
	}
	if versionID.Valid {
		e.shown[story.String] = &version{id: versionID.Int64, revisionID: r.id, analysisID: analysisID.Int64, Story: copies.Story{
			Key: story.String, PublishedAt: r.PublishedAt, Corrected: corrected.Bool,
			Fingerprint: copies.ReadFingerprint(fingerprint), CopyOf: copyOf.String,
		}}
	}
	return nil
}
