package fit

import (
	"context"
	"runtime/debug"

	"tenor/shared/learn"
)

// Loss scores one example. It is given the weights of the lattice's jumps, then
// the example's rows of scores, and writes the gradient of each, which starts
// at zero. It is called from several goroutines.
type Loss func(jumps, rows, dJumps, dRows []float32) float64

// Linear gathers the examples for a linear model. Add an example's rows, one for
// each item of a sequence or just one for a classifier, then close it with its loss.
type Linear struct {
	width, jumps int

	ids      map[uint32]int32
	features []feature
	bags     []bag
	inBags   []use // features in bags
	inRows   []use // features, and bags as negative numbers, in rows
	examples []example
	scores   int // the length of all examples' scores so far
}

type feature struct {
	key   uint32
	count float32 // the sum of its squared values
	learn.Columns
}

type bag struct {
	uses float32
	learn.Columns
}

// use says that a feature or bag adds to a bag or row.
type use struct {
	of, in int32
	value  float32
}

type example struct {
	from, to int // its jumps' and rows' scores
	loss     Loss
}

// Bag is a set of inputs that many rows share, such as all that follows from a
// word's spelling. It is summed once a step, however often it is used.
type Bag int32

// NewLinear starts a model with rows of some width and some number of jump weights.
func NewLinear(width, jumps int) *Linear {
	return &Linear{width: width, jumps: jumps, ids: map[uint32]int32{}, scores: jumps}
}

// Bag makes a bag of some inputs.
func (l *Linear) Bag(inputs []learn.Input) Bag {
	columns := learn.Columns{From: uint8(l.width)}
	for _, in := range inputs {
		if in.From == in.To {
			continue
		}
		l.inBags = append(l.inBags, use{l.intern(in), int32(len(l.bags)), in.Value})
		columns = learn.Columns{From: min(columns.From, in.From), To: max(columns.To, in.To)}
	}
	columns.From = min(columns.From, columns.To)
	l.bags = append(l.bags, bag{Columns: columns})
	return Bag(len(l.bags) - 1)
}

// Row adds a row to the open example.
func (l *Linear) Row(inputs []learn.Input, bags ...Bag) {
	for _, in := range inputs {
		if in.From == in.To {
			continue
		}
		id := l.intern(in)
		l.features[id].count += in.Value * in.Value
		l.inRows = append(l.inRows, use{id, int32(l.scores), in.Value})
	}
	for _, b := range bags {
		l.bags[b].uses++
		l.inRows = append(l.inRows, use{^int32(b), int32(l.scores), 1})
	}
	l.scores += l.width
}

// Example closes the open example.
func (l *Linear) Example(loss Loss) {
	from := 0
	if n := len(l.examples); n > 0 {
		from = l.examples[n-1].to
	}
	l.examples = append(l.examples, example{from, l.scores, loss})
	l.scores += l.jumps
}

func (l *Linear) intern(in learn.Input) int32 {
	id, ok := l.ids[in.Key()]
	if !ok {
		id = int32(len(l.features))
		l.ids[in.Key()] = id
		l.features = append(l.features, feature{key: in.Key(), Columns: in.Columns})
	}
	return id
}

// Options tune a fit.
type Options struct {
	Search
	// L2 is the λ of the penalty λ‖w‖². It must be positive.
	L2 float32
	// MinCount drops features that occur less often.
	MinCount float32
	// MinWeight drops features that end with no weight as large.
	MinWeight float32
}

// Fit returns the weights that minimise the examples' summed loss plus the penalty. It uses the examples up.
func (l *Linear) Fit(ctx context.Context, o Options) (*learn.Weights, error) {
	p := l.compile(o)
	l.ids, l.inBags, l.inRows = nil, nil, nil
	debug.FreeOSMemory() // or the search's history would come on top of what gathering left behind
	x := make([]float32, len(p.scale))
	if err := Minimize(ctx, p.objective, x, p.scale, o.Search); err != nil {
		return nil, err
	}
	var kept []int
	values := func(id int) []float32 { return x[p.offsets[id]:p.offsets[id+1]] }
	for id := range l.features {
		if learn.Largest(values(id)) > o.MinWeight {
			kept = append(kept, id)
		}
	}
	w := learn.NewWeights(l.width, len(kept), append([]float32(nil), x[:l.jumps]...))
	for _, id := range kept {
		w.Set(l.features[id].key, l.features[id].Columns, values(id))
	}
	return w, nil
}

// Objective returns the function that Fit minimises, and its number of weights.
func (l *Linear) Objective(o Options) (Objective, int) {
	p := l.compile(o)
	return p.objective, len(p.scale)
}
