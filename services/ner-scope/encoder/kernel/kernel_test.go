package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func floats(r *rand.Rand, n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64() * spread)
	}
	return x
}

// check runs a seeded case on every set. Each must be near the exact answer,
// and all must give the same bits.
func check(t *testing.T, tolerance float64, run func(*Set, *rand.Rand) (got []float32, exact []float64)) {
	t.Helper()
	for seed := range uint64(8) {
		want, exact := run(&portable, rand.New(rand.NewPCG(seed, 0)))
		for i := range exact {
			if !(math.Abs(float64(want[i])-exact[i]) <= tolerance) {
				t.Fatalf("seed %d: value %d is %v, want about %v", seed, i, want[i], exact[i])
			}
		}
		for _, set := range vectorSets() {
			got, _ := run(&set, rand.New(rand.NewPCG(seed, 0)))
			for i := range want {
				if got[i] != want[i] {
					t.Fatalf("seed %d: %s gives %v for value %d, and portable %v", seed, set.Name, got[i], i, want[i])
				}
			}
		}
	}
}

func TestProduct(t *testing.T) {
	check(t, 1e-3, func(s *Set, r *rand.Rand) ([]float32, []float64) {
		const stride = TileColumns + 8
		depth, n := []int{64, 384, 1536}[r.IntN(3)], 1+r.IntN(80)
		x, weights := make([]byte, (n+SpareRows)*depth), make([]byte, TileColumns*depth)
		rows := make([]Scale, n, n+SpareRows)
		var panels [4]Panel
		for i := range x {
			x[i] = byte(r.IntN(256))
			if i < depth {
				x[i] = 255 // with the first two columns, the largest sums there can be
			}
		}
		for i := range rows {
			rows[i] = Scale{-r.Float32(), r.Float32() / 100}
		}
		got, exact := make([]float32, (n+SpareRows)*stride), make([]float64, n*stride)
		for column := range TileColumns {
			p, c := column/PanelColumns, column%PanelColumns
			panels[p].Scale[c], panels[p].Bias[c] = r.Float32()/1000, r.Float32()
			for k := range depth {
				w := r.IntN(2*MaxWeight+1) - MaxWeight
				if column < 2 {
					w = MaxWeight * (2*column - 1)
				}
				weights[(p*depth+k/4*4)*PanelColumns+4*c+k%4] = byte(w)
				panels[p].Sum[c] += float32(w)
				for i, row := range rows {
					value := float64(row.Low) + float64(row.Step)*float64(x[i*depth+k])
					exact[i*stride+column] += value * float64(w) * float64(panels[p].Scale[c])
				}
			}
			for i := range rows {
				exact[i*stride+column] += float64(panels[p].Bias[c])
			}
		}
		s.Product(got, stride, x, rows, weights, &panels)
		return got[:n*stride], exact
	})
}

func TestMix(t *testing.T) {
	check(t, 1e-4, func(s *Set, r *rand.Rand) ([]float32, []float64) {
		depth, aRow, aStep, bRow, dstRow := 1+r.IntN(40), 1+r.IntN(9), 1+r.IntN(9), Lanes+r.IntN(9), Lanes+r.IntN(9)
		a, b := floats(r, MixRows*aRow+depth*aStep, 1), floats(r, depth*bRow, 1)
		got, exact := make([]float32, MixRows*dstRow), make([]float64, MixRows*dstRow)
		for row := range MixRows {
			for k := range depth {
				for i := range Lanes {
					exact[row*dstRow+i] += float64(a[row*aRow+k*aStep]) * float64(b[k*bRow+i])
				}
			}
		}
		s.Mix(got, dstRow, a, aRow, aStep, b, bRow, depth)
		return got, exact
	})
}

func TestSoftmax(t *testing.T) {
	check(t, 1e-4, func(s *Set, r *rand.Rand) ([]float32, []float64) {
		x := floats(r, Lanes*(1+r.IntN(40)), []float64{1, 60}[r.IntN(2)])
		exact := make([]float64, len(x))
		var totals [Lanes]float64
		for i, v := range x {
			totals[i%Lanes] += math.Exp2(float64(v))
		}
		for i, v := range x {
			exact[i] = math.Exp2(float64(v)) / totals[i%Lanes]
		}
		s.Softmax(x)
		return x, exact
	})
}

func TestGELU(t *testing.T) {
	check(t, 1e-3, func(s *Set, r *rand.Rand) ([]float32, []float64) {
		x := floats(r, 512, []float64{2, 30}[r.IntN(2)])
		exact := make([]float64, len(x))
		for i, v := range x {
			exact[i] = float64(v) * math.Erfc(float64(-v)/math.Sqrt2) / 2
		}
		s.GELU(x)
		return x, exact
	})
}

func TestQuantiseIsWithinHalfAStep(t *testing.T) {
	check(t, 0.501, func(s *Set, r *rand.Rand) ([]float32, []float64) {
		x := floats(r, 64*(1+r.IntN(6)), []float64{0, 1, 100}[r.IntN(3)])
		bytes := make([]byte, len(x))
		scale := s.Quantise(bytes, x)
		got, exact := make([]float32, len(x)), make([]float64, len(x))
		for i, v := range x {
			got[i], exact[i] = float32(bytes[i]), float64((v-scale.Low)/scale.Step)
		}
		return append(got, scale.Low, scale.Step), exact
	})
}

func TestAddAndNormalise(t *testing.T) {
	check(t, 1e-4, func(s *Set, r *rand.Rand) ([]float32, []float64) {
		n := 64 * (1 + r.IntN(6))
		x, y, gain, bias := floats(r, n, 3), floats(r, n, 1), floats(r, n, 1), floats(r, n, 1)
		exact := make([]float64, n)
		var mean, variance float64
		for i := range x {
			exact[i] = float64(x[i] + y[i])
			mean += exact[i] / float64(n)
		}
		for _, v := range exact {
			variance += (v - mean) * (v - mean) / float64(n)
		}
		for i, v := range exact {
			exact[i] = (v-mean)/math.Sqrt(variance)*float64(gain[i]) + float64(bias[i])
		}
		s.AddAndNormalise(x, y, gain, bias)
		return x, exact
	})
}
