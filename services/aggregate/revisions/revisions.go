// Package revisions decides, from everything received under one key, which
// stories there are and which revision of each stands. The answer depends only
// on the set of revisions, so neither order of arrival nor a replay changes it.
package revisions

import (
	"cmp"
	"slices"
	"time"
)

// Revision is what the decision needs of one revision.
type Revision struct {
	Hash        string
	PublishedAt time.Time
	UpdatedAt   time.Time // zero, which is older than any time, if not stated
	ReceivedAt  time.Time // when this content was first received
	TimeMissing bool
	Retracted   bool
	Wording     Wording
}

// Standing is a story that has not been retracted.
type Standing struct {
	// StoryKey is the key itself for the first story received under it. Any
	// unrelated story adds a tilde and the hash of its first revision.
	StoryKey string
	Revision *Revision
	// Corrected says that the story has had other words, or calls itself a correction.
	Corrected bool
}

type story struct {
	Standing
	first     *Revision
	retracted bool
}

// Resolve returns the stories that stand under a key. The revisions' hashes are distinct.
func Resolve(key string, revisions []*Revision) []Standing {
	var stories []*story
	var retractions []*Revision
	for _, r := range slices.SortedFunc(slices.Values(revisions), byReceipt) {
		if r.Retracted {
			retractions = append(retractions, r)
			continue
		}
		s := storyRevisedBy(r, stories)
		if s == nil {
			s = &story{StoryKey: key, Revision: r, first: r}
			if len(stories) > 0 {
				s.StoryKey += "~" + r.Hash
			}
			stories = append(stories, s)
		}
		if !r.UpdatedAt.Before(s.Revision.UpdatedAt) {
			s.Revision = r
		}
		s.Corrected = s.Corrected || len(r.Wording.notice) > 0 || !slices.Equal(r.Wording.whole, s.first.Wording.whole)
	}
	for _, r := range retractions {
		for _, s := range storiesNamedBy(r, stories) {
			s.retracted = s.retracted || retracts(r, s.Revision)
		}
	}
	var standing []Standing
	for _, s := range stories {
		if !s.retracted {
			standing = append(standing, s.Standing)
		}
	}
	return standing
}

func byReceipt(a, b *Revision) int {
	return cmp.Or(a.ReceivedAt.Compare(b.ReceivedAt), cmp.Compare(a.Hash, b.Hash))
}

// storiesNamedBy tells unrelated stories apart by a retraction's words, or else by
// its time of publication. An identity alone names every story that has it.
func storiesNamedBy(retraction *Revision, stories []*story) []*story {
	if s := closest(retraction, stories); s != nil {
		return []*story{s}
	}
	dated := slices.DeleteFunc(slices.Clone(stories), func(s *story) bool { return !samePublication(retraction, s.Revision) })
	if len(dated) > 0 {
		return dated
	}
	return stories
}

// retracts says whether a retraction outranks a story's best revision. One that
// states no time withdraws whatever had been received by then.
func retracts(retraction, best *Revision) bool {
	if retraction.UpdatedAt.IsZero() || retraction.UpdatedAt.Equal(best.UpdatedAt) {
		return !retraction.ReceivedAt.Before(best.ReceivedAt)
	}
	return retraction.UpdatedAt.After(best.UpdatedAt)
}

// storyRevisedBy returns nil for a revision that is unrelated to all the stories
// so far. A newer updated_at is the publisher's word that it is a correction.
func storyRevisedBy(r *Revision, stories []*story) *story {
	if s := closest(r, stories); s != nil {
		return s
	}
	for _, s := range stories {
		if r.UpdatedAt.After(s.Revision.UpdatedAt) {
			return s
		}
	}
	return nil
}

func closest(r *Revision, stories []*story) (best *story) {
	most := 0.0
	for _, s := range stories {
		k := kinship(r, s.first)
		if s.Revision != s.first {
			k = max(k, kinship(r, s.Revision))
		}
		if k > most {
			best, most = s, k
		}
	}
	return best
}

// kinship is the share of the shorter opening's words that two revisions have in
// common, or 0 if they are unrelated. Unrelated stories often share a few, so the
// less their times of publication agree, the more words must.
func kinship(a, b *Revision) float64 {
	shared := a.Wording.opening.Shared(b.Wording.opening)
	if shared == 0 {
		if slices.Equal(a.Wording.whole, b.Wording.whole) {
			return 1 // the same words, none of them telling
		}
		return 0
	}
	share := float64(shared) / float64(min(len(a.Wording.opening), len(b.Wording.opening)))
	headlinesMeet := a.Wording.headline.Shared(b.Wording.headline) > 0
	var related bool
	switch same := samePublication(a, b); {
	case same && !a.UpdatedAt.Equal(b.UpdatedAt): // in the other order, updated_at would settle it
		related = true
	case same && !a.PublishedAt.Equal(a.PublishedAt.Truncate(24*time.Hour)):
		related = headlinesMeet || share >= 0.4
	case same || a.TimeMissing || b.TimeMissing:
		related = headlinesMeet && share >= 0.25 || share >= 0.5
	default: // the texts may be one paywall's notice
		related = headlinesMeet && share >= 0.5
	}
	if !related {
		return 0
	}
	return share
}

func samePublication(a, b *Revision) bool {
	return !a.TimeMissing && !b.TimeMissing && a.PublishedAt.Equal(b.PublishedAt)
}
