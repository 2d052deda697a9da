package encoder

import "tenor/services/ner-scope/encoder/kernel"

// batch is some passages on their way through the network, and the memory for
// that. Its matrices have a row for each piece. Kernels work on whole tiles, so
// they also fill a few rows past the last piece, which nothing reads.
type batch struct {
	*network
	*kernel.Set
	pieces []piece
	ends   []int   // where each passage ends
	next   []piece // the passage about to be added

	state, update, wide []float32
	bytes               []byte
	scales              []kernel.Scale
	queries             [headWidth * kernel.Lanes]float32
	attention           []float32
}

func newBatch(n *network, kernels *kernel.Set) *batch {
	const rows = batchPieces + kernel.SpareRows
	widest := max(3*n.Hidden, n.Inner)
	return &batch{
		network: n, Set: kernels,
		state: make([]float32, rows*n.Hidden), update: make([]float32, rows*n.Hidden), wide: make([]float32, rows*widest),
		bytes: make([]byte, rows*widest), scales: make([]kernel.Scale, rows), attention: make([]float32, rows*kernel.Lanes),
	}
}

// add embeds a passage.
func (b *batch) add(passage []piece) {
	hidden := int(b.Hidden)
	for i, p := range passage {
		state, sum := row(b.state, len(b.pieces)+i, hidden), row(b.update, 0, hidden)
		place, form := row(b.places, i, hidden), row(b.forms, int(p.form), hidden)
		mark := row(b.marks, min(int(p.mark), int(b.Marks)-1), hidden)
		scale := b.pieceScales[p.id]
		for j, v := range row(b.pieceBytes, int(p.id), hidden) {
			state[j], sum[j] = scale*float32(int8(v)), place[j]+form[j]+mark[j]
		}
		b.AddAndNormalise(state, sum, b.inputNorm.gain, b.inputNorm.bias)
	}
	b.pieces = append(b.pieces, passage...)
	b.ends = append(b.ends, len(b.pieces))
}

// flush runs the layers, writes each word's row and empties the batch. It returns the rest of rows.
func (b *batch) flush(rows []float32) []float32 {
	for i := range b.layers {
		l := &b.layers[i]
		b.apply(&l.attend, b.wide, b.state)
		from := 0
		for _, to := range b.ends {
			b.attend(from, to)
			from = to
		}
		b.apply(&l.merge, b.update, b.update)
		b.addUpdate(l.mergeNorm)

		b.apply(&l.widen, b.wide, b.state)
		for r := range b.pieces {
			b.GELU(row(b.wide, r, l.widen.out))
		}
		b.apply(&l.narrow, b.update, b.wide)
		b.addUpdate(l.narrowNorm)
	}
	b.apply(&b.head, b.update, b.state)
	for r, p := range b.pieces {
		if p.first {
			rows = rows[copy(rows[:b.Columns], row(b.update, r, b.head.out)):]
		}
	}
	b.pieces, b.ends = b.pieces[:0], b.ends[:0]
	return rows
}

// apply sets dst, which may be x, to l of x. Each row is quantised by itself,
// so that its result does not depend on the others.
func (b *batch) apply(l *linear, dst, x []float32) {
	for r := range b.pieces {
		b.scales[r] = b.Quantise(row(b.bytes, r, l.in), row(x, r, l.in))
	}
	for c := 0; c < l.out; c += kernel.TileColumns {
		weights := l.weights[c*l.in:][:kernel.TileColumns*l.in]
		panels := (*[4]kernel.Panel)(l.panels[c/kernel.PanelColumns:])
		b.Product(dst[c:], l.out, b.bytes, b.scales[:len(b.pieces)], weights, panels)
	}
}

// attend sets one passage's rows of update from its queries, keys and values in
// wide. Attention has a row for each key and a lane for each query, so that no
// kernel has to add across a vector.
func (b *batch) attend(from, to int) {
	const lanes = kernel.Lanes
	hidden, n := int(b.Hidden), to-from
	stride := 3 * hidden
	for head := 0; head < hidden; head += headWidth {
		keys, values := b.wide[from*stride+hidden+head:], b.wide[from*stride+2*hidden+head:]
		for first := from; first < to; first += lanes {
			count := min(lanes, to-first)
			for q := range count {
				for i, v := range (*[headWidth]float32)(b.wide[(first+q)*stride+head:]) {
					b.queries[i*lanes+q] = v
				}
			}
			for k := 0; k < n; k += kernel.MixRows {
				b.Mix(b.attention[k*lanes:], lanes, keys[k*stride:], stride, 1, b.queries[:], lanes, headWidth)
			}
			b.Softmax(b.attention[:n*lanes])
			for q := 0; q < count; q += kernel.MixRows {
				for i := 0; i < headWidth; i += lanes {
					b.Mix(b.update[(first+q)*hidden+head+i:], hidden, b.attention[q:], 1, lanes, values[i:], stride, n)
				}
			}
		}
	}
}

func (b *batch) addUpdate(norm layerNorm) {
	hidden := int(b.Hidden)
	for r := range b.pieces {
		b.AddAndNormalise(row(b.state, r, hidden), row(b.update, r, hidden), norm.gain, norm.bias)
	}
}

func row[T any](matrix []T, i, width int) []T { return matrix[i*width:][:width] }
