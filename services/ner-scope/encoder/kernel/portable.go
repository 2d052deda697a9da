package kernel

import "math"

var portable = Set{
	Name: "portable", Product: byTiles(product), Mix: mix, Softmax: softmax, GELU: gelu,
	bounds: bounds, toBytes: toBytes, addUp: addUp, standard: standard,
}

// The assembly reads these tables too.
var (
	// Past ±geluLimit the normal distribution is 0 or 1. Within, it is 1/2 + x·P(x²).
	geluLimit float32 = 3.5
	geluTerms         = [6]float32{-3.2755826e-07, 2.1283009e-05, -0.00054591726, 0.0074369144, -0.061565491, 0.39566499}
	// 2^x for x within ±1/2.
	powerTerms = [4]float32{0.05502838, 0.24226078, 0.69325345, 0.99995116}
	// Smaller powers add nothing, and would lead to slow subnormal numbers.
	leastPower float32 = -40
	// Adding this leaves a float's nearest integer in its lowest bits.
	rounder float32 = 3 << 22
	half    float32 = 0.5
)

// product keeps two rows in each 64-bit word, which halves the multiplications.
func product(dst []float32, stride int, x []byte, rows *[tileRows]Scale, weights []byte, panels *[4]Panel) {
	depth := len(x) / tileRows
	var sums [TileColumns][tileRows / 2]int64
	for k := 0; k < depth; k += 4 {
		var pairs [tileRows / 2][4]int64
		for r := range pairs {
			for i := range 4 {
				pairs[r][i] = int64(x[2*r*depth+k+i]) | int64(x[(2*r+1)*depth+k+i])<<32
			}
		}
		for p := range panels {
			group := (*[4 * PanelColumns]byte)(weights[(p*depth+k)*PanelColumns:])
			for c := range PanelColumns {
				w, sum := group[4*c:4*c+4], &sums[p*PanelColumns+c]
				w0, w1, w2, w3 := int64(int8(w[0])), int64(int8(w[1])), int64(int8(w[2])), int64(int8(w[3]))
				sum[0] += w0*pairs[0][0] + w1*pairs[0][1] + w2*pairs[0][2] + w3*pairs[0][3]
				sum[1] += w0*pairs[1][0] + w1*pairs[1][1] + w2*pairs[1][2] + w3*pairs[1][3]
				sum[2] += w0*pairs[2][0] + w1*pairs[2][1] + w2*pairs[2][2] + w3*pairs[2][3]
			}
		}
	}
	for r, row := range rows {
		for column := range sums {
			sum := sums[column][r/2]
			if r%2 == 1 {
				sum = (sum - int64(int32(sum))) >> 32
			}
			dst[r*stride+column] = panels[column/PanelColumns].finish(column%PanelColumns, int32(sum), row)
		}
	}
}

// finish turns the product of a row's bytes and a column's integers into the real one.
func (p *Panel) finish(column int, sum int32, row Scale) float32 {
	whole := float32(float32(sum)*row.Step) + float32(row.Low*p.Sum[column])
	return float32(whole*p.Scale[column]) + p.Bias[column]
}

func mix(dst []float32, dstRow int, a []float32, aRow, aStep int, b []float32, bRow, depth int) {
	for r := range MixRows {
		var sums [Lanes]float32
		for k := range depth {
			share := a[r*aRow+k*aStep]
			for i, v := range (*[Lanes]float32)(b[k*bRow:]) {
				sums[i] += float32(share * v)
			}
		}
		copy(dst[r*dstRow:], sums[:])
	}
}

func softmax(x []float32) {
	for column := range Lanes {
		top, total := x[column], float32(0)
		for i := column; i < len(x); i += Lanes {
			top = max(top, x[i])
		}
		for i := column; i < len(x); i += Lanes {
			power := max(x[i]-top, leastPower)
			rounded := power + rounder
			fraction := polynomial(powerTerms[:], power-(rounded-rounder))
			x[i] = math.Float32frombits(math.Float32bits(fraction) + math.Float32bits(rounded)<<23)
			total += x[i]
		}
		for i := column; i < len(x); i += Lanes {
			x[i] /= total
		}
	}
}

func gelu(x []float32) {
	for i, v := range x {
		t := min(max(v, -geluLimit), geluLimit)
		x[i] = v * (float32(t*polynomial(geluTerms[:], t*t)) + half)
	}
}

func polynomial(terms []float32, x float32) float32 {
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = float32(sum*x) + term
	}
	return sum
}

func bounds(x []float32) (low, high float32) {
	low, high = x[0], x[0]
	for _, v := range x {
		low, high = min(low, v), max(high, v)
	}
	return low, high
}

func toBytes(dst []byte, x []float32, low, perStep float32) {
	for i, v := range x {
		dst[i] = byte(int32(float32((v-low)*perStep) + half))
	}
}

func addUp(x, y []float32) (sums, squares [8]float32) {
	for i := range x {
		x[i] += y[i]
		sums[i%8] += x[i]
		squares[i%8] += float32(x[i] * x[i])
	}
	return sums, squares
}

func standard(x, gain, bias []float32, mean, perDeviation float32) {
	for i, v := range x {
		x[i] = float32(float32((v-mean)*perDeviation)*gain[i]) + bias[i]
	}
}
