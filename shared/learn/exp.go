package learn

import "math"

const expSteps = 256

// powers holds the bits of 2^(i/expSteps).
var powers = func() (powers [expSteps]uint64) {
	for i := range powers {
		powers[i] = math.Float64bits(float64(float32(math.Exp2(float64(i) / expSteps))))
	}
	return powers
}()

// exp is e^x to about a float32's precision, for x up to 700. It takes a third of the time of
// math.Exp, which would otherwise be most of forward-backward, and is the same on every processor.
func exp(x float32) float64 {
	if x < -700 {
		return 0
	}
	steps := float64(float64(x) * (expSteps / math.Ln2))
	whole := int64(steps)
	r := (steps - float64(whole)) * (math.Ln2 / expSteps)
	return math.Float64frombits(powers[uint8(whole)]+uint64(whole>>8)<<52) * (1 + float64(r*(1+r/2)))
}
