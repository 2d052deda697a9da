package learn

import (
	"math"
	"testing"
)

func TestExpIsAsPreciseAsAScore(t *testing.T) {
	for x := float32(-700); x < 700; x += 0.0137 {
		if got, want := exp(x), math.Exp(float64(x)); math.Abs(got/want-1) > 1e-7 {
			t.Fatalf("exp(%g) = %g, want %g", x, got, want)
		}
	}
	if exp(0) != 1 || exp(Never) != 0 {
		t.Errorf("exp(0) = %g and exp(Never) = %g", exp(0), exp(Never))
	}
}
