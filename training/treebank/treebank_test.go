package treebank

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tenor/services/relevance/syntax"
	"tenor/shared/model"
	"tenor/testbed/sharedtest"
)

func TestBundledModelOnEWT(t *testing.T) {
	sentences, _, err := Read(sharedtest.Path(t, "data/open/treebanks/ewt/test.conllu.gz"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := syntax.Default()
	if err != nil {
		t.Fatal(err)
	}
	if tags, heads := Score(m, sentences); tags < 0.93 || heads < 0.85 {
		t.Errorf("tags %.3f, UAS %.3f", tags, heads)
	}
}

func TestEveryTreeHasActionsOnceUncrossed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		order := random.Perm(1 + random.IntN(9))
		heads := slices.Repeat([]int{-1}, len(order))
		for i, word := range order[1:] {
			heads[word] = order[random.IntN(i+1)]
		}
		flat := projective(heads)
		if len(oracle(flat)) != 2*len(heads)-1 || oracle(heads) != nil && !slices.Equal(flat, heads) {
			t.Fatalf("%v became %v", heads, flat)
		}
	}
}

func TestTrainedModelParsesWhatItLearned(t *testing.T) {
	path := sharedtest.Path(t, "data/open/treebanks/pud/test.conllu.gz")
	sentences, _, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	sentences = sentences[:150]
	trained, err := Train(t.Context(), sentences)
	if err != nil {
		t.Fatal(err)
	}
	m, err := syntax.Load(&model.File{Parts: trained.Parts()})
	if err != nil {
		t.Fatal(err)
	}
	if tags, heads := Score(m, sentences); tags < 0.85 || heads < 0.8 {
		t.Errorf("tags %.2f, UAS %.2f", tags, heads)
	}
}

func TestReadRefusesACycle(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cycle.conllu")
	if err := os.WriteFile(path, []byte("1\ta\t_\tX\tX\t_\t2\t_\t_\t_\n2\tb\t_\tX\tX\t_\t1\t_\t_\t_\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Read(path); err == nil {
		t.Error("read two words that head each other")
	}
}
