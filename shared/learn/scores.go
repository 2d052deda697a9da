package learn

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// Never is the score of something that is not allowed.
var Never = float32(math.Inf(-1))

// ArgMax returns the index of the first highest score.
func ArgMax[T float32 | float64](scores []T) int {
	best := 0
	for i, score := range scores {
		if score > scores[best] {
			best = i
		}
	}
	return best
}

// highest is slices.Max without its care for NaN, which costs as much as the lattice's sums.
func highest(scores []float32) float32 {
	top := scores[0]
	for _, score := range scores {
		if score > top {
			top = score
		}
	}
	return top
}

// Softmax turns scores into probabilities in place, and returns the log of the
// sum of their exponentials. If all are Never, so is the result, and all become 0.
func Softmax(scores []float32) float32 {
	top := highest(scores)
	if top == Never {
		clear(scores)
		return Never
	}
	if len(scores) == 1 {
		scores[0] = 1
		return top
	}
	var sum float32
	for i, score := range scores {
		scores[i] = float32(exp(score - top))
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return top + float32(math.Log(float64(sum)))
}

// Largest returns the greatest magnitude among some values.
func Largest(values []float32) float32 {
	var largest float32
	for _, v := range values {
		largest = max(largest, v, -v)
	}
	return largest
}

// Round keeps the three decimals of a probability that messages carry.
func Round[T float32 | float64](p T) float64 { return math.Round(float64(p)*1000) / 1000 }

// AddTo adds values to sums, as far as the shorter of the two goes.
func AddTo(sums, values []float32) {
	n := min(len(sums), len(values))
	gonum.Implementation{}.Saxpy(n, 1, values, 1, sums, 1)
}
