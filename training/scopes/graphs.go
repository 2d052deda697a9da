package scopes

import (
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
)

// scopeGraph is the product's graph less its path for a sentence with no name: the paper's Figure 2.
func scopeGraph(types int) *scope.Graph {
	return filtered(scope.NewGraph(types), func(arc *scope.Arc) bool { return arc.Part != scope.Nameless })
}

// withoutPropagation gives the words outside a name no sentiment features.
func withoutPropagation(g *scope.Graph) *scope.Graph {
	return filtered(g, func(arc *scope.Arc) bool {
		if !arc.Part.InName() {
			arc.Columns = nil
		}
		return true
	})
}

// filtered returns a graph with the arcs that keep accepts, as it leaves them.
func filtered(from *scope.Graph, keep func(*scope.Arc) bool) *scope.Graph {
	g := *from
	g.Arcs, g.Meanings = nil, nil
	for a, meaning := range from.Meanings {
		if keep(&meaning) {
			g.Add(from.Arcs[a].From, from.Arcs[a].To, meaning)
		}
	}
	return &g
}

// longestSegment is the paper's L for English. A longer name is still found, without segment features.
const longestSegment = 6

// segmentColumn scores the whole name of n words that ends at a token.
func segmentColumn(g *scope.Graph, n int) uint8 { return uint8(scope.TypeColumn + g.Types + n - 1) }

// semiMarkov is the graph of Figure 3. Its edge over a whole name is unrolled into arcs
// that count the name's words, so that the last of them knows where the name began.
func semiMarkov(from *scope.Graph) *scope.Graph {
	g := filtered(from, func(arc *scope.Arc) bool { return !arc.Part.InName() })
	g.Width += longestSegment
	for a, single := range from.Meanings {
		if single.Part != scope.Single {
			continue
		}
		word := func(p scope.Part, more ...uint8) scope.Arc {
			columns := []uint8{scope.NameColumn + single.Sentiment, scope.PlaceColumn + uint8(p-scope.Single)}
			return scope.Arc{Part: p, Sentiment: single.Sentiment, Columns: append(columns, more...)}
		}
		before, after, node := from.Arcs[a].From, from.Arcs[a].To, uint8(g.Nodes)
		g.Nodes += longestSegment
		g.Add(before, after, word(scope.Single, segmentColumn(g, 1)))
		g.Add(before, node, word(scope.First))
		for n := 2; n <= longestSegment; n, node = n+1, node+1 {
			g.Add(node, after, word(scope.Last, segmentColumn(g, n)))
			g.Add(node, node+1, word(scope.Inside))
		}
		g.Add(node, node, word(scope.Inside))
		g.Add(node, after, word(scope.Last))
	}
	return g
}

// tag is a label of a linear-chain baseline: O, B or I, and for the last two a sentiment.
type tag struct{ place, sentiment uint8 }

const (
	outside = iota
	begin
	inside
	places
)

// chain returns a linear-chain CRF over O and, for some sentiments, B and I, with a jump for each pair
// of tags that may meet, and those pairs. A tag has one arc if the name ends there, and one if it goes on.
func chain(sentiments uint8, columns func(tag) []uint8) (*scope.Graph, [][2]tag) {
	g := &scope.Graph{Types: 1, Width: scope.TypeColumn + 1}
	tags := []tag{{}}
	for s := range sentiments {
		tags = append(tags, tag{begin, s}, tag{inside, s})
	}
	const entering, ended, open, nodes = 0, 1, 2, 3
	g.Nodes = nodes * len(tags)
	var pairs [][2]tag
	for i, t := range tags {
		node := uint8(nodes * i)
		parts := [...][]scope.Part{outside: {scope.Before}, begin: {scope.Single, scope.First}, inside: {scope.Last, scope.Inside}}[t.place]
		for goesOn, part := range parts {
			g.Add(node+entering, node+ended+uint8(goesOn), scope.Arc{Part: part, Sentiment: t.sentiment, Columns: columns(t)})
		}
		if g.Ends = append(g.Ends, node+ended); t.place != inside {
			g.Starts = append(g.Starts, node+entering)
		}
		for j, next := range tags {
			from := node + ended
			if next.place == inside {
				if from = node + open; t.place == outside || t.sentiment != next.sentiment {
					continue
				}
			}
			g.Jumps, pairs = append(g.Jumps, learn.Edge{From: from, To: uint8(nodes * j)}), append(pairs, [2]tag{t, next})
		}
	}
	return g, pairs
}

// factorial ties each jump of a chain to one weight in each of two layers: for its pair of
// places, and for its pair of sentiments.
func factorial(pairs [][2]tag) (ties [][]int) {
	for _, pair := range pairs {
		from, to := pair[0], pair[1]
		ties = append(ties, []int{int(places*from.place + to.place), int(places*places + (scope.Sentiments+1)*sentimentOf(from) + sentimentOf(to))})
	}
	return ties
}
