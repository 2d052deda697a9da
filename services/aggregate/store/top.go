package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Standing is an entity's rollups, added up over all time.
type Standing struct {
	Name, Ticker                         string
	Stories, Positive, Neutral, Negative int
	Score                                float64
}

// Top returns the n entities that the news is most about.
func (s *Store) Top(ctx context.Context, n int) ([]Standing, error) {
	rows, _ := s.pool.Query(ctx, statement("top"), n)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Standing])
}
