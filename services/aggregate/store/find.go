package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Stored is a revision in the database.
type Stored struct {
	StoryKey, Revision, ID, Source, Title string
	ReceivedAt                            time.Time
	// Retraction says that this revision withdraws the story, and Current that it is the one shown.
	Retraction, Current bool

	// The rest is set only for the current revision.
	AvailableAt   *time.Time
	CopyOf, Model string
	Entities      int
}

// Find returns every revision of the stories with this id or key, by story and then by time received.
func (s *Store) Find(ctx context.Context, idOrKey string) ([]Stored, error) {
	rows, _ := s.pool.Query(ctx, statement("find"), idOrKey)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Stored])
}
