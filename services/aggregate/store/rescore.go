package store

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"golang.org/x/sync/errgroup"

	"tenor/shared/message"
)

// rescoreBatch is small enough that live writers barely wait for their turn.
const rescoreBatch = 100

// Pass says what to do with each current story that does not show Model.
type Pass struct {
	Model string
	// Analyse, if set, scores the stories that have no analysis by Model. It runs on all cores at once.
	Analyse func(message.Story) message.StorySentiment
	// Switch shows Model's analysis wherever there is one.
	Switch bool
	// Progress, if set, gets the tally after each batch.
	Progress func(Tally)
}

// Tally counts the stories that a pass has met.
type Tally struct {
	Scored, Switched int
	// TextGone counts the stories that could not be scored, and keep their old answer.
	TextGone int
}

// Rescore goes once through the current stories, ending with those that arrive
// meanwhile. It commits as it goes, so after an interruption it can be run again.
func (s *Store) Rescore(ctx context.Context, pass Pass) (tally Tally, err error) {
	for after := int64(0); ; {
		batch, err := s.unshown(ctx, pass.Model, after)
		if err != nil {
			return tally, err
		}
		var unscored []message.Story
		var keys []string
		for _, u := range batch {
			switch after = u.versionID; {
			case u.scored:
			case pass.Analyse == nil:
				continue
			case u.hasText:
				unscored = append(unscored, u.Story)
			default:
				tally.TextGone++
				continue
			}
			keys = append(keys, u.Key)
		}
		if err := s.score(ctx, unscored, pass.Analyse); err != nil {
			return tally, err
		}
		tally.Scored += len(unscored)
		if pass.Switch && len(keys) > 0 {
			if err := s.change(ctx, keys, pass.Model, nil); err != nil {
				return tally, err
			}
			tally.Switched += len(keys)
		}
		if pass.Progress != nil {
			pass.Progress(tally)
		}
		// A switch can relink a story not yet met, which moves it to the end.
		if len(batch) == 0 || len(batch) < rescoreBatch && !pass.Switch {
			return tally, nil
		}
	}
}

type unshown struct {
	message.Story
	versionID       int64
	scored, hasText bool
}

func (s *Store) unshown(ctx context.Context, model string, after int64) (batch []unshown, err error) {
	err = s.transact(ctx, "", func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, statement("unshown"), model, after, rescoreBatch)
		batch, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (u unshown, err error) {
			var updatedAt pgtype.Timestamptz
			err = row.Scan(&u.versionID, &u.Key, &u.Revision, &u.ID, &u.Source, &u.URL, &u.PublishedAt, &updatedAt, &u.ReceivedAt,
				&u.DateOnly, &u.TimeMissing, &u.CutShort, &u.scored, &u.hasText, &u.Title, &u.Text)
			u.Schema, u.UpdatedAt = message.Schema, updatedAt.Time
			return u, err
		})
		return err
	})
	return batch, err
}

func (s *Store) score(ctx context.Context, stories []message.Story, analyse func(message.Story) message.StorySentiment) error {
	analysed := make([]*message.StorySentiment, len(stories))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, story := range stories {
		group.Go(func() error {
			result := analyse(story)
			analysed[i] = &result
			return nil
		})
	}
	_ = group.Wait() // none fails
	refusals, err := s.Write(ctx, analysed)
	if i := slices.IndexFunc(refusals, func(e error) bool { return e != nil }); err == nil && i >= 0 {
		return fmt.Errorf("story %s: %w", stories[i].Key, refusals[i])
	}
	return err
}

// ModelUse counts the current stories that a model has analysed, and those that show its analysis.
type ModelUse struct {
	Model         string
	Scored, Shown int
}

// Models lists the models that have analysed current stories, oldest first.
func (s *Store) Models(ctx context.Context) ([]ModelUse, error) {
	rows, _ := s.pool.Query(ctx, statement("models"))
	return pgx.CollectRows(rows, pgx.RowToStructByPos[ModelUse])
}

// FlipCount counts the answers that go from one sentiment to another. An empty one is an entity not found.
type FlipCount struct {
	From, To message.Sentiment
	Answers  int
}

// FlipCounts compares what is shown with a model's stored analyses.
func (s *Store) FlipCounts(ctx context.Context, model string) ([]FlipCount, error) {
	rows, _ := s.pool.Query(ctx, statement("flip_counts"), model)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[FlipCount])
}

// Flip is an answer that a switch would change.
type Flip struct {
	Story, Title, Entity string
	From, To             message.Sentiment
}

// Flips returns the n changes of sentiment that would move the rollups most.
func (s *Store) Flips(ctx context.Context, model string, n int) ([]Flip, error) {
	rows, _ := s.pool.Query(ctx, statement("flips"), model, n)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Flip])
}
