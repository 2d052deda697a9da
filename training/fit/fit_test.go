package fit_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"tenor/shared/learn"
	"tenor/training/fit"
)

func TestMinimizeFindsRosenbrocksMinimum(t *testing.T) {
	x := []float32{-1.2, 1}
	rosenbrock := func(x, gradient []float32) float64 {
		a, b := 1-x[0], x[1]-x[0]*x[0]
		gradient[0], gradient[1] = -2*a-400*x[0]*b, 200*b
		return float64(a*a + 100*b*b)
	}
	if err := fit.Minimize(t.Context(), rosenbrock, x, nil, fit.Search{Iterations: 2000}); err != nil {
		t.Fatal(err)
	}
	if math.Abs(float64(x[0]-1)) > 1e-2 || math.Abs(float64(x[1]-1)) > 1e-2 {
		t.Errorf("stopped at %v, want [1 1]", x)
	}
}

var (
	both    = learn.Columns{To: 2}
	options = fit.Options{Iterations: 50, L2: 0.01}
)

// alternating is a chain whose first label shows in its input, and whose others only its jumps can give.
func alternating() *fit.Linear {
	chain := learn.Chain(2)
	problem := fit.NewLinear(2, len(chain.Jumps))
	random := rand.New(rand.NewPCG(1, 2))
	for example := range 200 {
		labels := []int{example % 2}
		problem.Row(nil, problem.Bag([]learn.Input{learn.Name("first").Is(labels[0]).On(both)}))
		for i := range 4 {
			labels = append(labels, 1-labels[i])
			problem.Row([]learn.Input{learn.Name("noise").Is(random.IntN(100)).On(both)})
		}
		problem.Example(fit.Path(chain, labels))
	}
	return problem
}

func TestAChainLearnsItsJumps(t *testing.T) {
	w, err := alternating().Fit(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	path, arcs := make([]int, 4), make([]float32, 8)
	w.Add(arcs, []learn.Input{learn.Name("first").Is(1).On(both)})
	if learn.Chain(2).Best(path, arcs, w.Jumps); !slices.Equal(path, []int{1, 0, 1, 0}) {
		t.Errorf("path %v, want [1 0 1 0]", path)
	}
}

func TestWeightsDoNotDependOnTheNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var models [][]byte
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		w, err := alternating().Fit(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		models = append(models, w.Bytes())
	}
	if !bytes.Equal(models[0], models[1]) {
		t.Error("the models differ")
	}
}

func TestClassifiersWeighTheirExamples(t *testing.T) {
	inputs := []learn.Input{learn.Name("x").On(both)}
	for name, c := range map[string]struct {
		loss   func(int) fit.Loss
		margin float64
	}{"logistic": {fit.Logistic, math.Log(3)}, "large margin": {fit.LargeMargin, 0.5}} {
		problem := fit.NewLinear(2, 0)
		for label, weight := range []float32{100, 300} {
			problem.Row(inputs)
			problem.Example(fit.Weighted(weight, c.loss(label)))
		}
		w, err := problem.Fit(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		if row := w.Scores(inputs); math.Abs(float64(row[1]-row[0])-c.margin) > 0.01 {
			t.Errorf("%s: scores %v, want them %.2f apart", name, row, c.margin)
		}
	}
}

func TestFitStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := alternating().Fit(ctx, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
