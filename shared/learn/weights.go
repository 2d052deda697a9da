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
//
// Scoring waits on memory more than on sums, so weights stay as they lie in a
// file: for each feature its key, columns, scale and one signed byte a column.
type Weights struct {
	// Width is the number of scores in a row.
	Width int
	// Jumps holds a weight for each jump of the model's lattice, if it has one.
	Jumps []float32

	slots    []slot // open addressing, under two-thirds full
	records  []byte
	features int
}

type slot struct {
	key     uint32 // the top of a feature's hash
	columns uint32 // where its record goes on after the key; 0 in an empty slot
}

const keySize, recordHead = 4, 10

// NewWeights returns a model with room for some number of features.
func NewWeights(width, features int, jumps []float32) *Weights {
	return &Weights{Width: width, Jumps: jumps, slots: make([]slot, 1<<bits.Len(uint(features+features/2)))}
}

// find returns the slot that holds a key, or the empty one where it belongs.
func (w *Weights) find(key uint32) *slot {
	mask := uint32(len(w.slots) - 1)
	for i := key & mask; ; i = (i + 1) & mask {
		if s := &w.slots[i]; s.key == key || s.columns == 0 {
			return s
		}
	}
}

func (w *Weights) index(key uint32, record int) {
	*w.find(key) = slot{key, uint32(record + keySize)}
	w.features++
}

// Key is what identifies a feature in a model. Features that share one share their weights.
func (f Feature) Key() uint32 { return uint32(f >> 32) }

// Set gives a feature its weights, one for each column, rounded to eight bits.
func (w *Weights) Set(key uint32, c Columns, values []float32) {
	scale := Largest(values) / math.MaxInt8
	if scale == 0 {
		return
	}
	w.index(key, len(w.records))
	w.records = append(binary.LittleEndian.AppendUint32(w.records, key), c.From, c.To)
	w.records = binary.LittleEndian.AppendUint32(w.records, math.Float32bits(scale))
	for _, v := range values {
		w.records = append(w.records, byte(int8(math.Round(float64(v/scale)))))
	}
}

// Fetch brings the weights of some inputs into the processor's cache, ahead of
// Add. It has no branch to wait for, so that its misses overlap.
func (w *Weights) Fetch(inputs []Input) {
	if w.features == 0 {
		return
	}
	var touched byte
	for _, in := range inputs {
		s, at := w.slots[in.Key()&uint32(len(w.slots)-1)], uint32(0)
		if s.key == in.Key() {
			at = s.columns
		}
		touched += w.records[at] + w.records[min(int(at)+w.Width, len(w.records)-1)]
	}
	runtime.KeepAlive(touched)
}

// Add adds the inputs' weights to a row. Unknown features add nothing.
func (w *Weights) Add(row []float32, inputs []Input) {
	for _, in := range inputs {
		at := w.find(in.Key()).columns
		if at == 0 {
			continue
		}
		record := w.records[at:]
		scale := math.Float32frombits(binary.LittleEndian.Uint32(record[2:])) * in.Value
		scores := row[record[0]:record[1]]
		for i, weight := range record[recordHead-keySize:][:len(scores)] {
			scores[i] += float32(signed[weight] * scale) // the conversion forbids a fused multiply-add, which would vary by processor
		}
	}
}

// signed is quicker to read than a byte is to convert.
var signed = func() (values [256]float32) {
	for b := range values {
		values[b] = float32(int8(b))
	}
	return values
}()

// Scores returns the row for some inputs.
func (w *Weights) Scores(inputs []Input) []float32 {
	row := make([]float32, w.Width)
	w.Add(row, inputs)
	return row
}

// Bytes returns the model as a part of a model file: width, the numbers of
// jumps and features, the jumps' weights, and the features' records.
func (w *Weights) Bytes() []byte {
	le := binary.LittleEndian
	data := le.AppendUint32(le.AppendUint32(le.AppendUint32(nil, uint32(w.Width)), uint32(len(w.Jumps))), uint32(w.features))
	for _, jump := range w.Jumps {
		data = le.AppendUint32(data, math.Float32bits(jump))
	}
	return append(data, w.records...)
}

// ReadWeights is the inverse of Bytes. The result shares data's memory.
func ReadWeights(data []byte) (*Weights, error) {
	const headSize = 12
	le, damaged := binary.LittleEndian, errors.New("damaged weights")
	if len(data) < headSize {
		return nil, damaged
	}
	width, jumps, features := int(le.Uint32(data)), int(le.Uint32(data[4:])), int(le.Uint32(data[8:]))
	data = data[headSize:]
	if width > math.MaxUint8 || 4*jumps+recordHead*features > len(data) {
		return nil, damaged
	}
	w := NewWeights(width, features, make([]float32, jumps))
	for i := range w.Jumps {
		w.Jumps[i], data = math.Float32frombits(le.Uint32(data)), data[4:]
	}
	w.records = data
	for range features {
		if len(data) < recordHead {
			return nil, damaged
		}
		from, to := int(data[keySize]), int(data[keySize+1])
		if from >= to || to > width || len(data) < recordHead+to-from {
			return nil, damaged
		}
		w.index(le.Uint32(data), len(w.records)-len(data))
		data = data[recordHead+to-from:]
	}
	return w, nil
}
