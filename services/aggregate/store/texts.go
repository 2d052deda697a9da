package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Purge deletes the title and text of every revision of the one story with this id
// or story key, and counts those that still had any.
func (s *Store) Purge(ctx context.Context, idOrKey string) (revisions int, err error) {
	found, err := s.Find(ctx, idOrKey)
	if err != nil {
		return 0, err
	}
	found = slices.CompactFunc(found, func(a, b Stored) bool { return a.StoryKey == b.StoryKey })
	if i := slices.IndexFunc(found, func(r Stored) bool { return r.StoryKey == idOrKey }); i >= 0 {
		found = found[i : i+1]
	}
	switch len(found) {
	case 0:
		return 0, fmt.Errorf("no stored story has the id or key %q", idOrKey)
	case 1:
		err = s.pool.QueryRow(ctx, "SELECT tenor.purge_text($1)", found[0].StoryKey).Scan(&revisions)
		return revisions, err
	}
	var choices strings.Builder
	for _, r := range found {
		fmt.Fprintf(&choices, "\n%s  %.30q  %.60q", r.StoryKey, r.Source, r.Title)
	}
	return 0, fmt.Errorf("%d stories have the id %q; give the key of one:%s", len(found), idOrKey, &choices)
}

// ExpireTexts deletes the titles and texts that were stored more than age ago.
func (s *Store) ExpireTexts(ctx context.Context, age time.Duration) error {
	for {
		deleted, err := s.pool.Exec(ctx, statement("expire_texts"), age)
		if err != nil || deleted.RowsAffected() == 0 {
			return err
		}
	}
}
