package boosting_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"tenor/services/relevance/boost"
	"tenor/shared/learn"
	"tenor/training/boosting"
)

// write adds a row whose class is 2 if it has a certain word, and else the exclusive or of two measures' halves.
func write(rows *boost.Rows, random *rand.Rand) (class int) {
	a, b, word := uint8(random.IntN(boost.Levels)), uint8(random.IntN(boost.Levels)), uint32(random.IntN(4))
	rows.Levels(a, b, uint8(random.IntN(boost.Levels)))
	rows.Word(0, word)
	rows.End()
	if word == 3 {
		return 2
	}
	return int(boost.Flag(a < 10 != (b < 20)))
}

func TestLearnsInteractionsAndWordsTheSameWayEachTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var rows boost.Rows
	var set boosting.Set
	for i := range 1000 {
		class := write(&rows, random)
		set.Add(&rows, i, class)
	}
	settings := boosting.Settings{Classes: 3, Width: 3, Rounds: 150, Rate: 0.2, LeafPenalty: 1, WordPenalty: 1}
	m, err := boosting.Fit(t.Context(), &set, settings)
	if err != nil {
		t.Fatal(err)
	}
	if again, _ := boosting.Fit(t.Context(), &set, settings); !bytes.Equal(m.Bytes(), again.Bytes()) {
		t.Error("a second fit differs")
	}
	wrong := 0
	for range 200 {
		var class int
		if p := m.Classify(func(rows *boost.Rows) { class = write(rows, random) }); learn.ArgMax(p) != class {
			wrong++
		}
	}
	if wrong > 6 {
		t.Errorf("%d of 200 new rows are wrong", wrong)
	}
}

func TestNoExamplesPredictClassZero(t *testing.T) {
	m, err := boosting.Fit(t.Context(), new(boosting.Set), boosting.Settings{Classes: 3, Width: 3})
	if err != nil {
		t.Fatal(err)
	}
	if p := m.Classify(func(rows *boost.Rows) { write(rows, rand.New(rand.NewPCG(1, 2))) }); p[0] < 0.99 {
		t.Errorf("got %v", p)
	}
}
