package syntax

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"tenor/shared/learn"
)

// MaxTags is the most classes that a table scores.
const MaxTags = 128

const tableBits = 24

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

// bytes compresses a table whose weights each fit a byte. Most are zero, so it
// keeps the others, and before them the gaps between them.
func (t *Table) bytes() []byte {
	var gaps, weights []byte
	last := 0
	for i, weight := range t {
		if weight != 0 {
			gaps, weights = binary.AppendUvarint(gaps, uint64(i-last)), append(weights, byte(int8(weight)))
			last = i
		}
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.HuffmanOnly) // the level is valid, and a buffer never fails
	_, _ = w.Write(slices.Concat(binary.AppendUvarint(nil, uint64(len(weights))), gaps, weights))
	_ = w.Close()
	return packed.Bytes()
}

func readTable(data []byte) (*Table, error) {
	raw, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data)), 4<<tableBits))
	count, n := binary.Uvarint(raw)
	if err != nil || n <= 0 || count > uint64(len(raw)-n) {
		return nil, errDamaged
	}
	gaps, weights := raw[n:len(raw)-int(count)], raw[len(raw)-int(count):]
	t, at := new(Table), uint64(0)
	for _, weight := range weights {
		gap, n := binary.Uvarint(gaps)
		if n <= 0 || gap >= uint64(len(t))-at {
			return nil, errDamaged
		}
		gaps, at = gaps[n:], at+gap
		t[at] = int16(int8(weight))
	}
	return t, nil
}

var errDamaged = errors.New("damaged table")
