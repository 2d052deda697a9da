package experiment

import (
	"maps"
	"slices"

	"tenor/shared/learn"
	"tenor/training/score"
)

// confusion counts, for each class, how often it was labelled, chosen, or both.
type confusion[C ~string] map[C]score.Counts

func (c confusion[C]) add(wanted, given C) {
	for _, class := range slices.Compact([]C{wanted, given}) {
		counts := c[class]
		counts.Add(class == wanted, class == given)
		c[class] = counts
	}
}

func (c confusion[C]) accuracy() float64 {
	var all score.Counts
	for _, counts := range c {
		all.Hits, all.Wanted = all.Hits+counts.Hits, all.Wanted+counts.Wanted
	}
	return learn.Round(all.Recall())
}

// macroF1 is the mean over the classes that are labelled.
func (c confusion[C]) macroF1() float64 {
	var sum, classes float64
	for _, class := range slices.Sorted(maps.Keys(c)) {
		if c[class].Wanted > 0 {
			sum, classes = sum+c[class].F1(), classes+1
		}
	}
	return learn.Round(sum / max(classes, 1))
}
