package kernel

import "math"

// Quantise spreads a row over the range of a byte.
func (s *Set) Quantise(dst []byte, x []float32) Scale {
	low, high := s.bounds(x)
	step := max(high-low, 1e-12) / 255
	s.toBytes(dst[:len(x)], x, low, 1/step)
	return Scale{low, step}
}

// AddAndNormalise adds y to x and applies layer normalisation.
func (s *Set) AddAndNormalise(x, y, gain, bias []float32) {
	sums, squares := s.addUp(x, y[:len(x)])
	var sum, square float64
	for i := range sums {
		sum += float64(sums[i])
		square += float64(squares[i])
	}
	n := float64(len(x))
	mean := sum / n
	variance := max(square/n-float64(mean*mean), 1e-12)
	s.standard(x, gain[:len(x)], bias[:len(x)], float32(mean), float32(1/math.Sqrt(variance)))
}
