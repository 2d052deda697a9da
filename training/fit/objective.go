package fit

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// problem is a Linear laid out for many passes. Weights and then bags share one
// vector, which links add into the examples' scores; the gradient flows back
// along the same links.
type problem struct {
	*Linear
	l2              float32
	offsets         []int32   // where each feature's weights start
	scale           []float32 // the inverse of each weight's likely curvature
	toBags, toRows  links
	vector, dVector []float32
	rows, dRows     []float32
	losses          []float64
}

// link adds value times n numbers at one place to n numbers at another.
type link struct {
	from, to, n int32
	value       float32
}

// links are grouped in two ways, so that each number is summed by one goroutine in a fixed order.
type links struct{ forward, backward [][]link }

// curvature is roughly what one occurrence of a feature adds to the loss's second derivative.
const curvature = 0.01

func (l *Linear) compile(o Options) *problem {
	p := &problem{Linear: l, l2: o.L2, losses: make([]float64, len(l.examples))}
	counts := make([]float32, len(l.features))
	for _, u := range l.inBags {
		counts[u.of] += l.bags[u.in].uses * u.value * u.value
	}
	grow := func(n int, count float32) {
		p.scale = append(p.scale, slices.Repeat([]float32{1 / (curvature*count + 2*o.L2)}, n)...)
	}
	grow(l.jumps, float32(len(l.examples)))
	for id, f := range l.features {
		p.offsets = append(p.offsets, int32(len(p.scale)))
		if count := f.count + counts[id]; count >= o.MinCount {
			grow(int(f.To-f.From), count)
		}
	}
	size := int32(len(p.scale))
	p.offsets = append(p.offsets, size)
	bagAt := make([]int32, len(l.bags))
	for i, b := range l.bags {
		bagAt[i] = size
		size += int32(b.To - b.From)
	}
	fromFeature := func(u use, row int32) link {
		from := p.offsets[u.of]
		return link{from, row + int32(l.features[u.of].From), p.offsets[u.of+1] - from, u.value}
	}
	p.toBags = group(l.inBags, func(u use) link {
		b, lk := l.bags[u.in], fromFeature(u, bagAt[u.in]-int32(l.bags[u.in].From))
		if f := l.features[u.of]; f.From < b.From || f.To > b.To {
			lk.n = 0 // its key collides with that of a feature with other columns
		}
		return lk
	})
	p.toRows = group(l.inRows, func(u use) link {
		if u.of >= 0 {
			return fromFeature(u, u.in)
		}
		b := l.bags[^u.of]
		return link{bagAt[^u.of], u.in + int32(b.From), int32(b.To - b.From), 1}
	})
	p.vector, p.dVector = make([]float32, size), make([]float32, size)
	p.rows, p.dRows = make([]float32, l.scores), make([]float32, l.scores)
	return p
}

func group(uses []use, linkOf func(use) link) links {
	workers := runtime.GOMAXPROCS(0)
	all := make([]link, 0, len(uses))
	var g links
	start := 0
	for i, u := range uses {
		if i > 0 && u.in != uses[i-1].in && len(all)-start > len(uses)/workers {
			g.forward, start = append(g.forward, all[start:]), len(all)
		}
		if lk := linkOf(u); lk.n > 0 {
			all = append(all, lk)
		}
	}
	g.forward = append(g.forward, all[start:])
	g.backward = make([][]link, workers)
	owner := func(lk link) int { return int(lk.from) / 64 % workers }
	sizes := make([]int, workers)
	for _, lk := range all {
		sizes[owner(lk)]++
	}
	for w, size := range sizes {
		g.backward[w] = make([]link, 0, size)
	}
	for _, lk := range all {
		g.backward[owner(lk)] = append(g.backward[owner(lk)], link{lk.to, lk.from, lk.n, lk.value})
	}
	return g
}

func (p *problem) objective(x, gradient []float32) float64 {
	clear(p.vector[copy(p.vector, x):])
	clear(p.rows)
	clear(p.dRows)
	clear(p.dVector)
	flow(p.toBags.forward, p.vector, p.vector)
	flow(p.toRows.forward, p.vector, p.rows)
	Each(len(p.examples), func(i int) {
		e := p.examples[i]
		rows := e.from + p.jumps
		p.losses[i] = e.loss(x[:p.jumps], p.rows[rows:e.to], p.dRows[e.from:rows], p.dRows[rows:e.to])
	})
	flow(p.toRows.backward, p.dRows, p.dVector)
	flow(p.toBags.backward, p.dVector, p.dVector)
	loss := float64(p.l2) * dot(x, x)
	for i, e := range p.examples {
		loss += p.losses[i]
		for j, d := range p.dRows[e.from:][:p.jumps] {
			p.dVector[j] += d
		}
	}
	copy(gradient, p.dVector)
	axpy(2*float64(p.l2), x, gradient)
	return loss
}

func flow(groups [][]link, from, to []float32) {
	Each(len(groups), func(g int) {
		for _, lk := range groups[g] {
			sums := to[lk.to:][:lk.n]
			for i, v := range from[lk.from:][:len(sums)] {
				sums[i] += v * lk.value
			}
		}
	})
}

// Each calls f for every number below n, on all cores.
func Each(n int, f func(i int)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				f(i)
			}
		})
	}
	wg.Wait()
}
