// Package fit is the one trainer under every model: L-BFGS (Liu and Nocedal,
// 1989) on an L2-regularised loss. It uses every core, and its result does not
// depend on how many there are.
package fit

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

// Objective returns the loss at x and writes its gradient there.
type Objective func(x, gradient []float32) float64

// Search says how long to look for a minimum.
type Search struct {
	// Iterations is the most steps to take. The search ends sooner once the loss has settled.
	Iterations int
	// Progress, if set, is told of each step.
	Progress func(iteration int, loss float64)
}

const (
	memory     = 5    // steps remembered
	armijo     = 1e-4 // the share of the promised decrease that a step must deliver
	settled    = 1e-4 // the relative decrease, over the remembered steps, that ends the search
	backtracks = 25
)

type step struct {
	s, y       []float32 // the change in x, and in the gradient
	rho, alpha float64
}

// Minimize moves x to a local minimum of f. The inverse of the loss's curvature
// along each axis, even roughly, speeds it greatly; give it as scale, or nil.
func Minimize(ctx context.Context, f Objective, x, scale []float32, search Search) error {
	n := len(x)
	gradient, direction := make([]float32, n), make([]float32, n)
	losses := []float64{f(x, gradient)}
	if math.IsNaN(losses[0]) || math.IsInf(losses[0], 0) {
		return errors.New("the labels of some example fit no path of the model")
	}
	var history []step
	for iteration := 1; iteration <= search.Iterations; iteration++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		descend(direction, gradient, scale, history)
		var next step
		if len(history) == memory {
			next, history = history[0], history[1:]
		} else {
			next = step{s: make([]float32, n), y: make([]float32, n)}
		}
		copy(next.s, x)
		copy(next.y, gradient)
		loss, moved := lineSearch(f, x, gradient, next.s, direction, losses[len(losses)-1])
		if !moved {
			return nil
		}
		for i := range x {
			next.s[i], next.y[i] = x[i]-next.s[i], gradient[i]-next.y[i]
		}
		// Latent variables make the loss non-convex; a step that curves the wrong way is not remembered.
		if curvature := dot(next.s, next.y); curvature > 0 {
			next.rho = 1 / curvature
			history = append(history, next)
		}
		losses = append(losses, loss)
		if search.Progress != nil {
			search.Progress(iteration, loss)
		}
		if iteration > memory && losses[iteration-memory]-loss < settled*math.Abs(loss) {
			break
		}
	}
	return nil
}

// descend is the two-loop recursion: it writes the quasi-Newton direction.
func descend(direction, gradient, scale []float32, history []step) {
	for i, g := range gradient {
		direction[i] = -g
	}
	for i := len(history) - 1; i >= 0; i-- {
		h := &history[i]
		h.alpha = h.rho * dot(h.s, direction)
		axpy(-h.alpha, h.y, direction)
	}
	size := 1 / math.Sqrt(max(scaledSquare(gradient, scale), 1e-20))
	if len(history) > 0 {
		last := history[len(history)-1]
		size = 1 / (last.rho * scaledSquare(last.y, scale))
	}
	gonum.Implementation{}.Sscal(len(direction), float32(size), direction, 1)
	for i, s := range scale {
		direction[i] *= s
	}
	for _, h := range history {
		axpy(h.alpha-h.rho*dot(h.y, direction), h.s, direction)
	}
}

// lineSearch moves x from start along a direction, backtracking until the loss falls enough.
func lineSearch(f Objective, x, gradient, start, direction []float32, loss float64) (float64, bool) {
	slope := dot(gradient, direction)
	for length, try := 1.0, 0; try < backtracks && slope < 0; length, try = length*0.3, try+1 {
		axpy(length, direction, x)
		if next := f(x, gradient); next <= loss+armijo*length*slope && !math.IsInf(next, -1) {
			return next, true
		}
		copy(x, start)
	}
	return loss, false
}

func scaledSquare(v, scale []float32) float64 {
	if scale == nil {
		return dot(v, v)
	}
	var sum float64
	for i, s := range scale {
		sum += float64(v[i] * v[i] * s)
	}
	return sum
}

func dot(a, b []float32) float64 { return gonum.Implementation{}.Dsdot(len(a), a, 1, b, 1) }

func axpy(a float64, x, y []float32) { gonum.Implementation{}.Saxpy(len(x), float32(a), x, 1, y, 1) }
