package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"tenor/services/aggregate/copies"
)

// shelf lends current stories to be relinked, and remembers how each was.
type shelf struct {
	ctx  context.Context
	tx   pgx.Tx
	lent []change
}

func (s *shelf) Filed(buckets []copies.Bucket) ([]*copies.Story, error) {
	return s.lend(buckets, nil)
}

func (s *shelf) CopiesOf(keys []string) ([]*copies.Story, error) { return s.lend(nil, keys) }

func (s *shelf) lend(buckets []copies.Bucket, firstReports []string) ([]*copies.Story, error) {
	rows, _ := s.tx.Query(s.ctx, statement("load_neighbours"), buckets, copies.Crowd, firstReports)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*copies.Story, error) {
		var v version
		var fingerprint []byte
		if err := row.Scan(&v.id, &v.revisionID, &v.analysisID, &v.Key, &v.Corrected, &v.CopyOf, &v.PublishedAt, &fingerprint); err != nil {
			return nil, err
		}
		v.Fingerprint = copies.ReadFingerprint(fingerprint)
		next := v
		s.lent = append(s.lent, change{&v, &next})
		return &next.Story, nil
	})
}
