package score

import (
	"cmp"
	"slices"

	"tenor/shared/message"
	"tenor/training/corpus"
)

// pair is a labelled entity, by its index, and the reported one that shares most names with it.
type pair struct {
	wanted int
	given  *message.Entity
	shared int
}

// stories scores a story set, on its companies if it labels any and otherwise on all
// its types. Boilerplate is left out on both sides.
func stories(set *corpus.Set, analysed []message.StorySentiment) []Figure {
	types, kind := set.Types, "entity"
	if slices.Contains(types, message.Company) {
		types, kind = []message.Type{message.Company}, "company"
	}
	counted := func(t message.Type, role message.Role) bool {
		return slices.Contains(types, t) && role != message.Boilerplate
	}
	var found, polar, binding Counts
	var signed, roles, foci int
	var confidence calibration
	for i, story := range set.Stories {
		for _, e := range story.Entities {
			found.Wanted += count(counted(e.Type, e.Role))
			polar.Wanted += count(counted(e.Type, e.Role) && e.Sentiment != message.Neutral)
		}
		for _, e := range analysed[i].Entities {
			found.Given += count(counted(e.Type, e.Role))
			polar.Given += count(counted(e.Type, e.Role) && e.Sentiment != message.Neutral)
		}
		pairs := pairUp(story.Entities, analysed[i].Entities, counted)
		found.Hits += len(pairs)
		for _, p := range pairs {
			want := story.Entities[p.wanted]
			roles += count(want.Role == p.given.Role)
			foci += count(want.Focus == p.given.Focus)
			confidence.add(p.given.Probabilities, want.Sentiment == p.given.Sentiment)
			if want.Sentiment != message.Neutral && p.given.Sentiment != message.Neutral {
				signed++
				polar.Hits += count(want.Sentiment == p.given.Sentiment)
			}
		}
		countBindings(&binding, story.Expressions, pairs)
	}
	return []Figure{
		{"polar_f1", polar.F1()}, {"wrong_sign", ratio(signed-polar.Hits, signed)}, {kind + "_f1", found.F1()},
		{"role_accuracy", ratio(roles, found.Hits)}, {"focus_accuracy", ratio(foci, found.Hits)},
		{"binding_f1", binding.F1()}, {"calibration_error", confidence.error()}, {"entities", float64(found.Wanted)},
	}
}

// pairUp pairs entities one to one, those that share most names first.
func pairUp(wanted []corpus.Entity, given []message.Entity, counted func(message.Type, message.Role) bool) []pair {
	var candidates, pairs []pair
	for i, w := range wanted {
		for j, g := range given {
			p := pair{wanted: i, given: &given[j]}
			for _, a := range w.Mentions {
				for _, b := range g.Mentions {
					p.shared += count(b.Kind == message.Name && overlap(a.Span, b.Span))
				}
			}
			if p.shared > 0 && counted(w.Type, w.Role) && counted(g.Type, g.Role) {
				candidates = append(candidates, p)
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b pair) int { return cmp.Compare(b.shared, a.shared) })
	for _, c := range candidates {
		if !slices.ContainsFunc(pairs, func(p pair) bool { return p.wanted == c.wanted || p.given == c.given }) {
			pairs = append(pairs, c)
		}
	}
	return pairs
}

// countBindings judges only the expressions that were found, and bound to some paired entity.
func countBindings(binding *Counts, expressions []corpus.Expression, pairs []pair) {
	for _, x := range expressions {
		var links Counts
		for _, p := range pairs {
			bound := slices.ContainsFunc(p.given.Expressions, func(y message.Expression) bool { return overlap(x.Span, y.Span) })
			links.Add(slices.Contains(x.Targets, p.wanted), bound)
		}
		if links.Given > 0 {
			*binding = Counts{binding.Hits + links.Hits, binding.Wanted + links.Wanted, binding.Given + links.Given}
		}
	}
}

func overlap(a, b message.Span) bool { return a.Field == b.Field && a.Start < b.End && b.Start < a.End }
