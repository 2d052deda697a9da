// Package boost scores cases with boosted trees over small whole-number
// measures, plus a weight for each word. Trees find the interplay of distances
// and counts that a linear model must be told; weights hold the rare words that
// trees have no room for.
//
// The trees are oblivious (Kohavi and Li 1995): every node of a level asks the
// same question. So a tree is scored without branching, for eight rows at once.
package boost

import (
	"fmt"
	"slices"
	"sync"

	"tenor/shared/learn"
)

// The shape of a model.
const (
	Depth     = 5
	Leaves    = 1 << Depth
	wordBits  = 14
	WordSlots = 1 << wordBits
)

// Question asks whether a measure is at least some level.
type Question struct{ Measure, Level uint8 }

// Tree's leaf is numbered by the answers to its questions, the first being the lowest bit.
type Tree struct {
	Questions [Depth]Question
	Values    [Leaves]float32
}

// Class scores the log odds of one class against class 0.
type Class struct {
	Trees []Tree
	Words [WordSlots]float32
}

// Shape is how many classes a model tells apart, and from how many measures.
type Shape struct{ Classes, Width int }

// Model is a distribution over len(Classes)+1 classes.
type Model struct {
	Width   int
	Classes []Class
}

var pool = sync.Pool{New: func() any { return new(Rows) }}

// Classify returns the probability of each class for each row that describe writes, row by row.
func (m *Model) Classify(describe func(*Rows)) []float32 {
	rows := pool.Get().(*Rows)
	defer pool.Put(rows)
	rows.measures, rows.words, rows.ends = rows.measures[:0], rows.words[:0], rows.ends[:0]
	describe(rows)
	if rows.Len() > 0 && rows.Width() != m.Width {
		panic(fmt.Sprintf("rows of %d measures for a model of %d", rows.Width(), m.Width))
	}
	return m.predict(rows)
}

func (m *Model) predict(rows *Rows) []float32 {
	n := len(m.Classes) + 1
	scores := make([]float32, rows.Len()*n)
	for from := 0; from < rows.Len(); from += 8 {
		var columns [256]uint64 // byte i of a column belongs to row from+i
		count := min(8, rows.Len()-from)
		for i := range count {
			measures, words := rows.Row(from + i)
			for j, level := range measures {
				columns[uint8(j)] |= uint64(level) << (8 * i & 63)
			}
			for c := range m.Classes {
				scores[(from+i)*n+c+1] = m.Classes[c].scoreWords(words)
			}
		}
		for c := range m.Classes {
			sums := m.Classes[c].scoreTrees(&columns)
			for i := range count {
				scores[(from+i)*n+c+1] += sums[i]
			}
		}
	}
	for row := range slices.Chunk(scores, n) {
		learn.Softmax(row)
	}
	return scores
}

func (c *Class) scoreWords(words []uint16) (sum float32) {
	for _, slot := range words {
		sum += c.Words[slot%WordSlots]
	}
	return sum
}

func (c *Class) scoreTrees(columns *[256]uint64) [8]float32 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	// A byte keeps its top bit through the subtraction if it was at least the level.
	ask := func(q Question) uint64 { return ((columns[q.Measure] | tops) - uint64(q.Level)*ones) & tops }
	var s0, s1, s2, s3, s4, s5, s6, s7 float32
	for i := range c.Trees {
		q, values := &c.Trees[i].Questions, &c.Trees[i].Values
		leaves := ask(q[0])>>7 | ask(q[1])>>6 | ask(q[2])>>5 | ask(q[3])>>4 | ask(q[4])>>3
		s0 += values[leaves%Leaves]
		s1 += values[leaves>>8%Leaves]
		s2 += values[leaves>>16%Leaves]
		s3 += values[leaves>>24%Leaves]
		s4 += values[leaves>>32%Leaves]
		s5 += values[leaves>>40%Leaves]
		s6 += values[leaves>>48%Leaves]
		s7 += values[leaves>>56%Leaves]
	}
	return [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
}
