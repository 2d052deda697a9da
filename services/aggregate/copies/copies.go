// Package copies links syndicated stories to their first report.
//
// Taking the current stories in order of (publication, key), each is a copy of
// the first original that it repeats, or else an original itself. That depends
// only on which stories there are, never on the order in which they came, and
// one more copy is compared with originals only, however many copies there are.
// The one exception keeps the cost of a story bounded: see Crowd.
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
	// Crowd is how many of a bucket's stories, the last filed, are read. Only a template used
	// that often for one company fills a bucket. A copy of an older one can then be missed,
	// if neither its words nor its figures are just the same.
	Crowd = 100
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
// correction never is: what it changes may be one word.
func (s *Story) repeats(first *Story) bool {
	return !s.Corrected && byPublication(first, s) < 0 && s.PublishedAt.Sub(first.PublishedAt) <= window &&
		s.Fingerprint.resembles(&first.Fingerprint)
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
	places := s.Fingerprint.places()
	for _, period := range slices.Compact([]int64{s.PublishedAt.Unix() >> 20, s.PublishedAt.Add(reach).Unix() >> 20}) {
		for _, place := range places {
			buckets = append(buckets, period<<44|int64(place>>21<<1))
		}
	}
	slices.Sort(buckets)
	return slices.Compact(buckets)
}

// around returns the buckets of all that s could repeat, or that could repeat it.
func (s *Story) around() []Bucket {
	later := s.buckets(window)
	return slices.Concat(s.buckets(-window), later, forCopies(later))
}

func forCopies(buckets []Bucket) []Bucket {
	copies := make([]Bucket, len(buckets))
	for i, b := range buckets {
		copies[i] = b | 1
	}
	return copies
}

// Shelf holds the stories as they were before a change.
type Shelf interface {
	// Filed returns the last Crowd stories filed in each of the buckets.
	Filed([]Bucket) ([]*Story, error)
	// CopiesOf returns every copy of the stories with these keys.
	CopiesOf(keys []string) ([]*Story, error)
}

// Relink works out a change to the current stories; a revised story is both
// removed and added. It sets CopyOf in the added stories, and in any story from
// the shelf whose link must change.
func Relink(removed, added []*Story, shelf Shelf) error {
	n := neighbours{shelf: shelf, known: map[string]*Story{}, fetched: map[Bucket]bool{}, filed: map[Bucket][]*Story{}}
	deposed := map[string]bool{} // have stopped being originals
	for _, s := range removed {
		n.known[s.Key] = nil
		if s.CopyOf == "" {
			deposed[s.Key] = true
		}
	}
	doubtful := map[*Story]bool{}
	for _, s := range added {
		s.CopyOf = s.Key // neither an original nor linked, until it is judged
		n.file(s)
		doubtful[s] = true
	}
	// Each round settles its earliest story for good, and casts doubt only on later ones.
	for len(doubtful)+len(deposed) > 0 {
		if err := n.doubtCopies(deposed, doubtful); err != nil {
			return err
		}
		clear(deposed)
		round := slices.SortedFunc(maps.Keys(doubtful), byPublication)
		if err := n.fetch(round); err != nil {
			return err
		}
		for _, s := range round {
			delete(doubtful, s)
			was := s.CopyOf
			switch s.CopyOf = n.firstReport(s); {
			case was == "" && s.CopyOf != "":
				deposed[s.Key] = true
			case was != "" && s.CopyOf == "":
				n.doubtRepeats(s, doubtful)
			}
		}
	}
	return nil
}

// neighbours is the part of the shelf that has been read, with the change applied.
type neighbours struct {
	shelf   Shelf
	known   map[string]*Story // nil for one that is gone
	fetched map[Bucket]bool
	filed   map[Bucket][]*Story // originals and copies together
}

func (n *neighbours) file(s *Story) {
	n.known[s.Key] = s
	for _, b := range s.buckets(0) {
		n.filed[b] = append(n.filed[b], s)
	}
}

func (n *neighbours) take(found []*Story, err error) error {
	for _, s := range found {
		if _, known := n.known[s.Key]; !known {
			n.file(s)
		}
	}
	return err
}

func (n *neighbours) fetch(stories []*Story) error {
	var wanted []Bucket
	for _, s := range stories {
		for _, b := range s.around() {
			if !n.fetched[b] {
				n.fetched[b], wanted = true, append(wanted, b)
			}
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	return n.take(n.shelf.Filed(wanted))
}

func (n *neighbours) doubtCopies(of map[string]bool, doubtful map[*Story]bool) error {
	if len(of) == 0 {
		return nil
	}
	err := n.take(n.shelf.CopiesOf(slices.Collect(maps.Keys(of))))
	for _, s := range n.known {
		if s != nil && of[s.CopyOf] {
			doubtful[s] = true
		}
	}
	return err
}

func (n *neighbours) doubtRepeats(first *Story, doubtful map[*Story]bool) {
	for _, b := range first.buckets(window) {
		for _, s := range n.filed[b] {
			if s.repeats(first) {
				doubtful[s] = true
			}
		}
	}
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
