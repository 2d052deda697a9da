package learn

import (
	"math"
	"slices"
	"sync"
)

// Edge leads from one node of a lattice to another.
type Edge struct{ From, To uint8 }

// Lattice is the set of paths that a model allows over a sequence. Its nodes
// stand between the items. A path leaves a start node, takes one arc for each
// item, may take one jump between two items, and stops on an end node. No node
// is both left and entered by jumps.
//
// Its methods are exact, and take time proportional to the items times the
// edges. They are given a score for each arc at each item, item by item, and
// one for each jump; an arc scored Never is closed at that item.
type Lattice struct {
	Nodes        int
	Arcs, Jumps  []Edge
	Starts, Ends []uint8
}

// Chain returns the lattice of a linear-chain CRF: arc i is label i, and every
// pair of labels has a jump.
func Chain(labels int) *Lattice {
	l := &Lattice{Nodes: 2 * labels}
	for from := range uint8(labels) {
		l.Arcs = append(l.Arcs, Edge{2 * from, 2*from + 1})
		l.Starts, l.Ends = append(l.Starts, 2*from), append(l.Ends, 2*from+1)
		for to := range uint8(labels) {
			l.Jumps = append(l.Jumps, Edge{2*from + 1, 2 * to})
		}
	}
	return l
}

// scratch is the space that one pass needs. Its buffers only grow.
type scratch struct {
	best                  []float32
	alpha, weights, scale []float64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Resize returns a buffer of length n, reusing b if it is large enough. Its contents are left over.
func Resize[T any](b []T, n int) []T { return slices.Grow(b[:0], n)[:n] }

// Best is Viterbi: it writes the arcs of the highest-scoring path to path, which has
// one place for each item, and returns its score. That is Never if no path is open.
func (l *Lattice) Best(path []int, arcs, jumps []float32) float32 {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	n, nodes, width := len(path), l.Nodes, len(l.Arcs)
	s.best = Resize(s.best, (n+1)*nodes)
	best, never := s.best, Never
	for i := range best {
		best[i] = never
	}
	for _, start := range l.Starts {
		best[start] = 0
	}
	for i := range n {
		from, to, scores := best[i*nodes:][:nodes], best[(i+1)*nodes:][:nodes], arcs[i*width:][:width]
		if i > 0 {
			for j, e := range l.Jumps {
				from[e.To] = max(from[e.To], from[e.From]+jumps[j])
			}
		}
		for a, e := range l.Arcs {
			to[e.To] = max(to[e.To], from[e.From]+scores[a])
		}
	}
	last, node := best[n*nodes:], l.Ends[0]
	for _, end := range l.Ends {
		if last[end] > last[node] {
			node = end
		}
	}
	total := last[node]
	// Each step back finds the edge that gave a node its score, which is cheaper than recording them all.
	for i := n - 1; i >= 0 && total != never; i-- {
		from, want := best[i*nodes:][:nodes], best[(i+1)*nodes+int(node)]
		path[i] = edgeInto(node, want, l.Arcs, from, arcs[i*width:])
		node = l.Arcs[path[i]].From
		if i > 0 {
			if j := edgeInto(node, from[node], l.Jumps, from, jumps); j >= 0 {
				node = l.Jumps[j].From
			}
		}
	}
	return total
}

// edgeInto returns the first edge that reaches a node with a given score, or -1.
func edgeInto(node uint8, want float32, edges []Edge, from, scores []float32) int {
	for i, e := range edges {
		if e.To == node && from[e.From]+scores[i] == want {
			return i
		}
	}
	return -1
}

// Marginals is forward-backward. It replaces each arc's score by the probability that
// the path takes it, adds weight times each jump's expected count to jumpCounts unless
// that is nil, and returns the log of the partition function: -Inf if no path is open.
func (l *Lattice) Marginals(arcs, jumps, jumpCounts []float32, weight float32) float64 {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	nodes, width := l.Nodes, len(l.Arcs)
	n := len(arcs) / width
	s.weights = Resize(s.weights, len(arcs)+len(jumps))
	jumpWeights := s.weights[len(arcs):]
	for j, score := range jumps {
		jumpWeights[j] = exp(min(score, 100))
	}
	logZ, ending := l.forward(s, arcs, jumpWeights)
	if !(ending > 0) {
		clear(arcs)
		return math.Inf(-1)
	}
	var buffers [2][math.MaxUint8 + 1]float64
	beta, before := &buffers[0], &buffers[1]
	for _, end := range l.Ends {
		beta[end] = 1 / ending
	}
	for i := n - 1; i >= 0; i-- {
		alpha, weights, out := s.alpha[i*nodes:][:nodes], s.weights[i*width:][:width], arcs[i*width:][:width]
		clear(before[:nodes])
		scale := s.scale[i]
		for a, e := range l.Arcs {
			onward := weights[a] * beta[e.To] * scale
			before[e.From] += onward
			out[a] = float32(alpha[e.From] * onward)
		}
		for j, e := range l.Jumps {
			onward := jumpWeights[j] * before[e.To]
			before[e.From] += onward
			if jumpCounts != nil && i > 0 {
				jumpCounts[j] += weight * float32(alpha[e.From]*onward)
			}
		}
		beta, before = before, beta
	}
	return logZ
}

// forward fills in the scratch, rescaling at each item so that nothing overflows.
// It returns the log of the partition function and the scaled mass on the end nodes.
func (l *Lattice) forward(s *scratch, arcs []float32, jumpWeights []float64) (logZ, ending float64) {
	nodes, width := l.Nodes, len(l.Arcs)
	n := len(arcs) / width
	s.alpha, s.scale = Resize(s.alpha, (n+1)*nodes), Resize(s.scale, n)
	clear(s.alpha)
	for _, start := range l.Starts {
		s.alpha[start] = 1
	}
	product := 1.0 // of the sums that logZ does not hold yet
	for i := range n {
		from, to := s.alpha[i*nodes:][:nodes], s.alpha[(i+1)*nodes:][:nodes]
		if i > 0 {
			for j, e := range l.Jumps {
				from[e.To] += from[e.From] * jumpWeights[j]
			}
		}
		scores, weights := arcs[i*width:][:width], s.weights[i*width:][:width]
		top, sum := highest(scores), 0.0
		for a, e := range l.Arcs {
			weights[a] = exp(scores[a] - top)
			mass := from[e.From] * weights[a]
			to[e.To] += mass
			sum += mass
		}
		scale := 1 / sum
		for node := range to {
			to[node] *= scale
		}
		s.scale[i] = scale
		logZ += float64(top)
		if product *= sum; !(1e-100 < product && product < 1e100) {
			logZ, product = logZ+math.Log(product), 1
		}
	}
	for _, end := range l.Ends {
		ending += s.alpha[n*nodes+int(end)]
	}
	return logZ + math.Log(product*ending), ending
}
