package encoder_test

import (
	"bytes"
	"math"
	"os"
	"slices"
	"testing"

	"tenor/services/ner-scope/encoder"
	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/shared/text"
)

// The expected rows are PyTorch's, from the bundled weights before they were rounded to integers.
func TestGoAgreesWithTheTrainedNetwork(t *testing.T) {
	m, err := model.Open("news")
	if err != nil {
		t.Fatal(err)
	}
	e, err := encoder.New(m.Parts[encoder.Part])
	if err != nil {
		t.Fatal(err)
	}
	lines, err := os.ReadFile("testdata/expected.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	decoder := scope.Decoder{Graph: scope.NewGraph(4), JumpWeights: e.Jumps()}
	names := 0
	for line := range bytes.Lines(lines) {
		want, err := message.Decode[struct {
			Text  string    `json:"text"`
			Marks []int     `json:"marks"`
			Rows  []float32 `json:"rows"`
		}](line)
		if err != nil {
			t.Fatal(err)
		}
		rows, marks := make([]float32, len(want.Rows)), make([]uint8, len(want.Marks))
		for i, mark := range want.Marks {
			marks[i] = uint8(mark)
		}
		e.Score(rows, text.Split(want.Text, ""), marks)
		var off, size float64
		for i, v := range want.Rows {
			off, size = off+math.Abs(float64(rows[i]-v)), size+math.Abs(float64(v))
		}
		if off > 0.05*size {
			t.Errorf("%q: the scores are %.1f%% off", want.Text, 100*off/size)
		}
		ours, theirs := slices.Clone(decoder.Names(rows)), decoder.Names(want.Rows)
		if !slices.EqualFunc(ours, theirs, func(a, b scope.Name) bool { return a.Range == b.Range && a.Type == b.Type }) {
			t.Errorf("%q: names %v, want %v", want.Text, ours, theirs)
		}
		names += len(theirs)
	}
	if names < 30 {
		t.Errorf("only %d names were compared", names)
	}
}
