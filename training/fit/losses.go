package fit

import "tenor/shared/learn"

// Logistic is the negative log probability of a label under the softmax of one row.
func Logistic(label int) Loss {
	return func(_, row, _, dRow []float32) float64 {
		copy(dRow, row)
		logZ := learn.Softmax(dRow)
		dRow[label]--
		return float64(logZ - row[label])
	}
}

// LargeMargin is the squared hinge loss: it asks that a label outscore each other one by 1.
func LargeMargin(label int) Loss {
	return func(_, row, _, dRow []float32) (loss float64) {
		for other, score := range row {
			if short := 1 + score - row[label]; other != label && short > 0 {
				loss += float64(short * short)
				dRow[other] += 2 * short
				dRow[label] -= 2 * short
			}
		}
		return loss
	}
}

// Path is the loss of a CRF whose rows hold a score for each arc: the negative
// log probability of the path that takes the given arcs.
func Path(lattice *learn.Lattice, arcs []int) Loss {
	width := len(lattice.Arcs)
	return func(jumps, rows, dJumps, dRows []float32) float64 {
		for i := range dRows {
			dRows[i] = learn.Never
		}
		for i, arc := range arcs {
			dRows[i*width+arc] = rows[i*width+arc]
		}
		labelled := lattice.Marginals(dRows, jumps, dJumps, -1)
		copy(dRows, rows)
		all := lattice.Marginals(dRows, jumps, dJumps, 1)
		for i, arc := range arcs {
			dRows[i*width+arc]--
		}
		return all - labelled
	}
}

// Weighted makes an example count more or less than the others.
func Weighted(weight float32, loss Loss) Loss {
	return func(jumps, rows, dJumps, dRows []float32) float64 {
		value := loss(jumps, rows, dJumps, dRows)
		for i := range dJumps {
			dJumps[i] *= weight
		}
		for i := range dRows {
			dRows[i] *= weight
		}
		return float64(weight) * value
	}
}
