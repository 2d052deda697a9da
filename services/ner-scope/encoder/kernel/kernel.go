// Package kernel is the encoder's arithmetic, written once in Go and again for
// each family of vector instructions.
//
// Every set of kernels gives the same bits. Integer products are exact, sums of
// floats are taken in one order, and no multiplication is fused with an
// addition, which is why the Go code wraps each product in a conversion.
package kernel

// Product multiplies each row of bytes in x by four panels of signed weights, giving TileColumns of dst.
// A panel holds four weights of each column, then the next four. There must be a row, and past
// the last, x, dst and the capacity of rows must have room for SpareRows more.
type Product func(dst []float32, stride int, x []byte, rows []Scale, weights []byte, panels *[4]Panel)

// The sizes that Product works in.
const (
	TileColumns  = 64
	PanelColumns = 16
	SpareRows    = 32
	tileRows     = 6
)

// byTiles makes a Product from one for a few rows, whose sums fit in registers.
func byTiles(tile func(dst []float32, stride int, x []byte, rows *[tileRows]Scale, weights []byte, panels *[4]Panel)) Product {
	return func(dst []float32, stride int, x []byte, rows []Scale, weights []byte, panels *[4]Panel) {
		depth := len(weights) / TileColumns
		for r := 0; r < len(rows); r += tileRows {
			tile(dst[r*stride:], stride, x[r*depth:][:tileRows*depth], (*[tileRows]Scale)(rows[r:r+tileRows]), weights, panels)
		}
	}
}

// MaxWeight bounds a weight's size, so that AVX2 can add two products with a byte in 16 bits.
const MaxWeight = 63

// Mix and Softmax work on rows of Lanes floats, and Mix on MixRows of them at a time.
const (
	Lanes   = 16
	MixRows = 4
)

// Scale turns a row's byte b back into Low + Step*b.
type Scale struct{ Low, Step float32 }

// Panel describes the columns of one panel of weights.
type Panel struct {
	Sum, Scale, Bias [PanelColumns]float32 // Sum adds up a column's integers
}

// Set is the kernels for one kind of processor. They check no bounds, and
// vectors are a multiple of 64 long.
type Set struct {
	Name    string
	Product Product
	// Mix sets row r of dst, for MixRows rows, to the sum over k < depth of
	// a[r*aRow+k*aStep] times row k of b.
	Mix func(dst []float32, dstRow int, a []float32, aRow, aStep int, b []float32, bRow, depth int)
	// Softmax turns each column of base-2 logarithms into shares of one.
	Softmax func(x []float32)
	// GELU applies that activation, to within 0.001.
	GELU func(x []float32)

	bounds   func(x []float32) (low, high float32)
	toBytes  func(dst []byte, x []float32, low, perStep float32)
	addUp    func(x, y []float32) (sums, squares [8]float32)
	standard func(x, gain, bias []float32, mean, perDeviation float32)
}

// Sets lists the kernels that this processor can run, the fastest first.
func Sets() []Set { return append(vectorSets(), portable) }
