package syntax

import (
	"bytes"
	"compress/flate"
	"io"

	"tenor/shared/learn"
)

// MaxTags is the most classes that a table scores.
const MaxTags = 128

const tableBits = 22

// Table holds a perceptron's weights. A feature's weights, one for each class,
// start where its hash says. Features overlap and collide, which costs little
// accuracy and saves storing millions of keys.
type Table [1<<tableBits + MaxTags]int16

// Slot is where a feature's weights start.
func Slot(f learn.Feature) int { return int(f >> (64 - tableBits)) }

// Add adds some features' weights to the classes' scores.
func (t *Table) Add(scores []int32, features []learn.Feature) {
	for _, f := range features {
		for class, weight := range t[Slot(f):][:len(scores)] {
			scores[class] += int32(weight)
		}
	}
}

// bytes compresses a table whose weights each fit a byte.
func (t *Table) bytes() []byte {
	raw := make([]byte, len(t))
	for i, weight := range t {
		raw[i] = byte(int8(weight))
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.HuffmanOnly) // the level is valid, and a buffer never fails
	_, _ = w.Write(raw)
	_ = w.Close()
	return packed.Bytes()
}

func readTable(data []byte) (*Table, error) {
	t := new(Table)
	raw := make([]byte, len(t))
	if _, err := io.ReadFull(flate.NewReader(bytes.NewReader(data)), raw); err != nil {
		return nil, err
	}
	for i, b := range raw {
		t[i] = int16(int8(b))
	}
	return t, nil
}
