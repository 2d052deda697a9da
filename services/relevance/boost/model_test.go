package boost

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"tenor/shared/learn"
	"tenor/shared/model"
)

var shape = Shape{Classes: 3, Width: 7}

func randomModel(random *rand.Rand) *Model {
	m := &Model{Width: shape.Width, Classes: make([]Class, shape.Classes-1)}
	for c := range m.Classes {
		m.Classes[c].Trees = make([]Tree, 9)
		for i := range m.Classes[c].Trees {
			tree := &m.Classes[c].Trees[i]
			for j := range tree.Questions {
				tree.Questions[j] = Question{uint8(random.IntN(shape.Width)), uint8(random.IntN(Levels))}
			}
			for j := range tree.Values {
				tree.Values[j] = random.Float32() - 0.5
			}
		}
		for slot := range m.Classes[c].Words {
			m.Classes[c].Words[slot] = float32(random.IntN(21)-10) / wordScale
		}
	}
	return m
}

// naive scores one row a question at a time.
func naive(m *Model, measures []uint8, words []uint16) []float32 {
	scores := make([]float32, shape.Classes)
	for c := range m.Classes {
		for _, tree := range m.Classes[c].Trees {
			leaf := 0
			for depth, q := range tree.Questions {
				leaf |= int(Flag(measures[q.Measure] >= q.Level)) << depth
			}
			scores[c+1] += tree.Values[leaf]
		}
		for _, slot := range words {
			scores[c+1] += m.Classes[c].Words[slot]
		}
	}
	learn.Softmax(scores)
	return scores
}

func TestEightRowsAtOnceAgreeWithOneAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := randomModel(random)
	for n := range 20 {
		var want []float32
		got := m.Classify(func(rows *Rows) {
			for i := range n {
				for range shape.Width {
					rows.Levels(uint8(random.IntN(Levels)))
				}
				for range random.IntN(3) {
					rows.Word(0, random.Uint32())
				}
				rows.End()
				measures, words := rows.Row(i)
				want = append(want, naive(m, measures, words)...)
			}
		})
		if len(got) != len(want) {
			t.Fatalf("%d probabilities for %d rows", len(got), n)
		}
		for i := range want {
			if math.Abs(float64(got[i]-want[i])) > 1e-5 {
				t.Fatalf("%d rows: got %v, want %v", n, got, want)
			}
		}
	}
}

func TestReadTakesOnlyAWholeModelOfItsShape(t *testing.T) {
	m := randomModel(rand.New(rand.NewPCG(3, 4)))
	data := m.Bytes()
	file := &model.File{Parts: model.Parts{"whole": data, "cut": data[:len(data)-1]}}
	if got, err := Read(file, "whole", shape); err != nil || !reflect.DeepEqual(got, m) {
		t.Errorf("read another model: %v", err)
	}
	for part, shape := range map[string]Shape{"cut": shape, "missing": shape, "whole": {shape.Classes, shape.Width + 1}} {
		if _, err := Read(file, part, shape); err == nil {
			t.Errorf("read part %q as %v", part, shape)
		}
	}
}
