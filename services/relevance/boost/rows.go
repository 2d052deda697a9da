package boost

import "math"

// Levels is how many values a measure can take.
const Levels = 32

// Rows describes some cases. Each has the same measures, in the same order, and any number of words.
type Rows struct {
	measures []uint8
	words    []uint16
	ends     []int32 // in words, one for each row
}

// Len is the number of rows.
func (r *Rows) Len() int { return len(r.ends) }

// Width is the number of measures in a row.
func (r *Rows) Width() int { return len(r.measures) / max(r.Len(), 1) }

// Row returns a row's measures and the slots of its words.
func (r *Rows) Row(i int) (measures []uint8, words []uint16) {
	width, from := r.Width(), int32(0)
	if i > 0 {
		from = r.ends[i-1]
	}
	return r.measures[i*width : (i+1)*width], r.words[from:r.ends[i]]
}

// End closes the row being written.
func (r *Rows) End() { r.ends = append(r.ends, int32(len(r.words))) }

// Copy appends a row of other rows.
func (r *Rows) Copy(from *Rows, i int) {
	measures, words := from.Row(i)
	r.measures, r.words = append(r.measures, measures...), append(r.words, words...)
	r.End()
}

// Levels adds measures that are already below Levels.
func (r *Rows) Levels(levels ...uint8) { r.measures = append(r.measures, levels...) }

// Word adds a word, by its hash, in one of the uses that a row has for words.
func (r *Rows) Word(use, hash uint32) {
	r.words = append(r.words, uint16((hash+use*0x9E3779B9)*0x85EBCA6B>>(32-wordBits)))
}

// Flag is the level of a truth.
func Flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Share is the level of a number from 0 to 1.
func Share[T float32 | float64](p T) uint8 { return uint8(min(max(p, 0), 1)*(Levels-1) + 0.5) }

// Ratio is the level of a part of a whole, which may be nothing.
func Ratio(part, whole int) uint8 { return uint8(min(part, whole) * (Levels - 1) / max(whole, 1)) }

// Count is the level of a count: exact up to 12, and then coarser and coarser.
func Count(n int) uint8 { return countLevels[min(max(n, 0), len(countLevels)-1)] }

var countLevels = func() (levels [512]uint8) {
	const exact = 12
	for n := range levels {
		levels[n] = uint8(n)
		if n > exact {
			levels[n] = uint8(exact + math.Ceil(5*math.Log(float64(n)/exact)))
		}
	}
	return levels
}()
