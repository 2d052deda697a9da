package learn

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"runtime"
)

// Weights is a linear model: it turns inputs into a row of scores. It is safe
// for concurrent use once built.
type Weights struct {
	// Width is the number of scores in a row.
	Width int
	// Jumps holds a weight for each jump of the model's lattice, if it has one.
	Jumps []float32

	slots  []slot // open addressing, under half full
	values []float32
}

type slot struct {
	key    uint32 // the top of a feature's hash
	offset uint32
	Columns
}

// NewWeights returns a model with room for some number of features.
func NewWeights(width, features int, jumps []float32) *Weights {
	return &Weights{Width: width, Jumps: jumps, slots: make([]slot, 2<<bits.Len(uint(features)))}
}

// find returns the slot that holds a key, or the empty one where it belongs.
func (w *Weights) find(key uint32) *slot {
	mask := uint32(len(w.slots) - 1)
	for i := key & mask; ; i = (i + 1) & mask {
		if s := &w.slots[i]; s.key == key || s.To == 0 {
			return s
		}
	}
}

// Key is what identifies a feature in a model. Features that share one share their weights.
func (f Feature) Key() uint32 { return uint32(f >> 32) }

// Set gives a feature its weights, one for each column.
func (w *Weights) Set(key uint32, c Columns, values []float32) {
	*w.find(key) = slot{key, uint32(len(w.values)), c}
	w.values = append(w.values, values...)
}

// Add adds the inputs' weights to a row. Unknown features add nothing.
func (w *Weights) Add(row []float32, inputs []Input) {
	if len(w.values) == 0 {
		return
	}
	// The time goes in cache misses. This loop has no branch to wait for, so they overlap.
	var touched float32
	for _, in := range inputs {
		touched += w.values[w.slots[in.Key()&uint32(len(w.slots)-1)].offset]
	}
	runtime.KeepAlive(touched)
	for _, in := range inputs {
		s := w.find(in.Key())
		scores := row[s.From:s.To]
		for i, weight := range w.values[s.offset:][:len(scores)] {
			scores[i] += float32(weight * in.Value) // the conversion forbids a fused multiply-add, which would vary by processor
		}
	}
}

// Scores returns the row for some inputs.
func (w *Weights) Scores(inputs []Input) []float32 {
	row := make([]float32, w.Width)
	w.Add(row, inputs)
	return row
}

// Bytes returns the model as a part of a model file: width, the numbers of
// jumps and features, the jumps' weights, then for each feature its key,
// columns, scale and one signed byte a column.
func (w *Weights) Bytes() []byte {
	le := binary.LittleEndian
	var body []byte
	for _, jump := range w.Jumps {
		body = le.AppendUint32(body, math.Float32bits(jump))
	}
	features := 0
	for _, s := range w.slots {
		values := w.values[s.offset:][:s.To-s.From]
		scale := Largest(values) / math.MaxInt8
		if scale == 0 {
			continue
		}
		features++
		body = append(le.AppendUint32(body, s.key), s.From, s.To)
		body = le.AppendUint32(body, math.Float32bits(scale))
		for _, v := range values {
			body = append(body, byte(int8(math.Round(float64(v/scale)))))
		}
	}
	head := le.AppendUint32(le.AppendUint32(le.AppendUint32(nil, uint32(w.Width)), uint32(len(w.Jumps))), uint32(features))
	return append(head, body...)
}

// ReadWeights is the inverse of Bytes, up to its rounding.
func ReadWeights(data []byte) (*Weights, error) {
	const headSize, featureSize = 12, 10
	le, damaged := binary.LittleEndian, errors.New("damaged weights")
	if len(data) < headSize {
		return nil, damaged
	}
	width, jumps, features := int(le.Uint32(data)), int(le.Uint32(data[4:])), int(le.Uint32(data[8:]))
	data = data[headSize:]
	if width > math.MaxUint8 || 4*jumps+featureSize*features > len(data) {
		return nil, damaged
	}
	w := NewWeights(width, features, make([]float32, jumps))
	w.values = make([]float32, 0, len(data)-featureSize*features)
	for i := range w.Jumps {
		w.Jumps[i], data = math.Float32frombits(le.Uint32(data)), data[4:]
	}
	var values [math.MaxUint8]float32
	for range features {
		if len(data) < featureSize {
			return nil, damaged
		}
		c, scale := Columns{data[4], data[5]}, math.Float32frombits(le.Uint32(data[6:]))
		n := int(c.To) - int(c.From)
		if n <= 0 || int(c.To) > width || len(data) < featureSize+n {
			return nil, damaged
		}
		for i, b := range data[featureSize:][:n] {
			values[i] = float32(int8(b)) * scale
		}
		w.Set(le.Uint32(data), c, values[:n])
		data = data[featureSize+n:]
	}
	return w, nil
}
