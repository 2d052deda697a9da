// Package copies links syndicated stories to their first report.
//
// Taking the current stories in order of (publication, key), each is a copy of
// the first original that it repeats, or else an original itself. That depends
// only on which stories there are, never on the order in which they came, and
// one more copy is compared with originals only, however many copies there are.
package copies

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

const (
	// window is the longest wait between a report and its copy. It is under a
	// week, so that a weekly notice is news each time.
	window = 5 * 24 * time.Hour
	// bucketShingles is how many of its smallest shingles file a story, for each of its leads.
	bucketShingles = 4
)

// Story is a current story.
type Story struct {
	Key         string
	PublishedAt time.Time
	Corrected   bool
	Fingerprint Fingerprint
	// CopyOf is the key of its first report, or empty for an original.
	CopyOf string
}

func byPublication(a, b *Story) int {
	return cmp.Or(a.PublishedAt.Compare(b.PublishedAt), cmp.Compare(a.Key, b.Key))
}

// repeats says whether s is a copy of a story that it shares a bucket with. A
// correction is news, so only the same correction can have come before it.
func (s *Story) repeats(first *Story) bool {
	return byPublication(first, s) < 0 && s.PublishedAt.Sub(first.PublishedAt) <= window &&
		(first.Corrected || !s.Corrected) && s.Fingerprint.resembles(&first.Fingerprint)
}

// Bucket is a place where stories that may be alike are filed. Its top bits are a
// period of twelve days, which keeps the busy part of an index small, and its
// lowest bit is set for copies.
type Bucket = int64

// Buckets returns where the story is to be filed.
func (s *Story) Buckets() []Bucket {
	if s.CopyOf == "" {
		return s.buckets(0)
	}
	return forCopies(s.buckets(0))
}

// buckets returns the buckets of originals like s, published up to reach away from it.
func (s *Story) buckets(reach time.Duration) (buckets []Bucket) {
	f := &s.Fingerprint
	for _, period := range slices.Compact([]int64{s.PublishedAt.Unix() >> 20, s.PublishedAt.Add(reach).Unix() >> 20}) {
		for _, lead := range f.leads {
			for _, shingle := range f.shingles[:min(bucketShingles, len(f.shingles))] {
				buckets = append(buckets, period<<44|int64(mix64(lead, shingle)>>21<<1))
			}
		}
	}
	return buckets
}

func forCopies(buckets []Bucket) []Bucket {
	copies := make([]Bucket, len(buckets))
	for i, b := range buckets {
		copies[i] = b | 1
	}
	return copies
}

// Shelf returns the stories filed in any of the buckets, as they were before the change.
type Shelf func([]Bucket) ([]*Story, error)

// Relink works out a change to the current stories; a revised story is both
// removed and added. It sets CopyOf in the added stories, and in any story from
// the shelf whose link must change.
func Relink(removed, added []*Story, shelf Shelf) error {
	n := neighbours{shelf: shelf, known: map[string]bool{}, fetched: map[Bucket]bool{}, filed: map[Bucket][]*Story{}}
	var shifted []*Story // have become originals, or have stopped being so
	for _, s := range removed {
		n.known[s.Key] = true
		if s.CopyOf == "" {
			shifted = append(shifted, s)
		}
	}
	doubtful := map[*Story]bool{}
	for _, s := range added {
		s.CopyOf = s.Key // neither an original nor linked, until it is judged
		n.file(s)
		doubtful[s] = true
	}
	// Each round settles its earliest story for good, and casts doubt only on later ones.
	for len(doubtful)+len(shifted) > 0 {
		round := slices.SortedFunc(maps.Keys(doubtful), byPublication)
		clear(doubtful)
		if err := n.fetch(round, func(s *Story) []Bucket { return s.buckets(-window) }); err != nil {
			return err
		}
		for _, s := range round {
			was := s.CopyOf
			if s.CopyOf = n.firstReport(s); (was == "") != (s.CopyOf == "") {
				shifted = append(shifted, s)
			}
		}
		err := n.fetch(shifted, func(s *Story) []Bucket {
			later := s.buckets(window)
			return append(later, forCopies(later)...)
		})
		if err != nil {
			return err
		}
		for _, s := range shifted {
			for _, b := range s.buckets(window) {
				for _, other := range n.filed[b] {
					if !doubtful[other] && other.repeats(s) {
						doubtful[other] = true
					}
				}
			}
		}
		shifted = nil
	}
	return nil
}

// neighbours is the part of the shelf that has been read, with the change applied.
type neighbours struct {
	shelf   Shelf
	known   map[string]bool
	fetched map[Bucket]bool
	filed   map[Bucket][]*Story // originals and copies together
}

func (n *neighbours) file(s *Story) {
	n.known[s.Key] = true
	for _, b := range s.buckets(0) {
		n.filed[b] = append(n.filed[b], s)
	}
}

func (n *neighbours) fetch(stories []*Story, buckets func(*Story) []Bucket) error {
	var wanted []Bucket
	for _, s := range stories {
		for _, b := range buckets(s) {
			if !n.fetched[b] {
				n.fetched[b], wanted = true, append(wanted, b)
			}
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	found, err := n.shelf(wanted)
	for _, s := range found {
		if !n.known[s.Key] {
			n.file(s)
		}
	}
	return err
}

func (n *neighbours) firstReport(s *Story) string {
	var first *Story
	for _, b := range s.buckets(-window) {
		for _, other := range n.filed[b] {
			if other.CopyOf == "" && (first == nil || byPublication(other, first) < 0) && s.repeats(other) {
				first = other
			}
		}
	}
	if first == nil {
		return ""
	}
	return first.Key
}
