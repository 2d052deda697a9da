package boosting

import "tenor/services/relevance/boost"

// sampled is a row drawn to choose a tree's questions.
type sampled struct {
	slope
	row  int32
	leaf uint8
}

// grow returns the tree that best follows the slopes, and adds it to the scores.
func (t *trainer) grow(slopes []slope, scores []float32) boost.Tree {
	sample := make([]sampled, 0, len(slopes))
	for i, s := range slopes {
		if t.random.Float64() < rowShare {
			sample = append(sample, sampled{slope: s, row: int32(i)})
		}
	}
	var tree boost.Tree
	leaves := make([]uint8, len(slopes))
	for depth := range boost.Depth {
		q := t.bestQuestion(sample, 1<<depth)
		tree.Questions[depth] = q
		for i, level := range t.columns[q.Measure] {
			leaves[i] |= boost.Flag(level >= q.Level) << depth
		}
		for i := range sample {
			sample[i].leaf = leaves[sample[i].row]
		}
	}
	var sums [boost.Leaves]slope
	for i, leaf := range leaves {
		sums[leaf].add(slopes[i])
	}
	for leaf, sum := range sums {
		tree.Values[leaf] = -t.Rate * sum.first / (sum.second + t.LeafPenalty)
	}
	for i, leaf := range leaves {
		scores[i] += tree.Values[leaf]
	}
	return tree
}

// bestQuestion returns the question that lowers the loss most when asked in every leaf so far.
func (t *trainer) bestQuestion(sample []sampled, leaves int) (best boost.Question) {
	penalty, most := t.LeafPenalty, float32(0)
	gain := func(s slope) float32 { return s.first * s.first / (s.second + penalty) }
	for measure, column := range t.columns {
		if t.random.Float64() >= measureShare {
			continue
		}
		var histogram [boost.Leaves / 2][boost.Levels]slope
		var levels uint8 // no level seen is higher
		for i := range sample {
			s := &sample[i]
			level := column[s.row] % boost.Levels
			histogram[s.leaf%(boost.Leaves/2)][level].add(s.slope)
			levels |= level
		}
		var gains [boost.Levels]float32
		for leaf := range leaves {
			var all, below slope
			for _, s := range histogram[leaf][:levels+1] {
				all.add(s)
			}
			for level, s := range histogram[leaf][:levels] {
				below.add(s)
				gains[level+1] += gain(below) + gain(slope{all.first - below.first, all.second - below.second})
			}
		}
		for level, g := range gains {
			if g > most {
				most, best = g, boost.Question{Measure: uint8(measure), Level: uint8(level)}
			}
		}
	}
	return best
}
