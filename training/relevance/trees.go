package relevance

import (
	"context"
	"slices"

	"tenor/services/relevance/assess"
	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/shared/model"
	"tenor/training/boosting"
)

var (
	roleSettings     = boosting.Settings{Shape: role.Shape, Rounds: 120, Rate: 0.1, LeafPenalty: 5, WordPenalty: 2}
	focusSettings    = boosting.Settings{Shape: focus.Shape, Rounds: 120, Rate: 0.08, LeafPenalty: 5, WordPenalty: 10}
	bindingSettings  = boosting.Settings{Shape: binding.Shape, Rounds: 250, Rate: 0.1, LeafPenalty: 10, WordPenalty: 5}
	reversalSettings = boosting.Settings{Shape: binding.ReversalShape, Rounds: 80, Rate: 0.1, LeafPenalty: 5, WordPenalty: 1}
)

// FitTrees adds to some parts the models of role, and those of Tenor's own method.
func FitTrees(ctx context.Context, parts model.Parts, examples []*Example) error {
	return fitTrees(ctx, parts, newLessons(examples))
}

func fitTrees(ctx context.Context, parts model.Parts, lessons []*lesson) error {
	for _, step := range []struct {
		part  string
		learn func(context.Context, []*lesson) (*boost.Model, error)
		apply func(*boost.Model, *lesson)
	}{
		{assess.RolePart, fitRoles, func(m *boost.Model, x *lesson) { x.known.Roles = role.Classify(m, x.Story) }},
		{assess.FocusPart, fitFoci, func(m *boost.Model, x *lesson) { x.known.Foci = focus.Trees{Model: m}.Classify(x.Story, x.known.Roles) }},
		{assess.BindingPart, fitBinding, func(m *boost.Model, x *lesson) { x.links = binding.Trees{Model: m}.Bind(x.Story, x.known) }},
		{assess.ReversalPart, fitReversal, func(m *boost.Model, x *lesson) { binding.Reverse(m, x.Story, x.links) }},
	} {
		m, err := stack(ctx, lessons, step.learn, step.apply)
		if err != nil {
			return err
		}
		parts[step.part] = m.Bytes()
	}
	return nil
}

func fitRoles(ctx context.Context, lessons []*lesson) (*boost.Model, error) {
	var set boosting.Set
	for _, x := range lessons {
		var rows boost.Rows
		role.Describe(&rows, x.Story)
		for i := range x.Entities {
			if label := x.Entity(i); label != nil {
				set.Add(&rows, i, max(0, slices.Index(role.Classes[:], label.Role)))
			}
		}
	}
	return boosting.Fit(ctx, &set, roleSettings)
}

func fitFoci(ctx context.Context, lessons []*lesson) (*boost.Model, error) {
	var set boosting.Set
	for _, x := range lessons {
		var rows boost.Rows
		focus.Describe(&rows, x.Story, x.known.Roles)
		for i := range x.Entities {
			if label := x.Entity(i); label != nil {
				set.Add(&rows, i, focus.Class(label.Focus))
			}
		}
	}
	return boosting.Fit(ctx, &set, focusSettings)
}

func fitBinding(ctx context.Context, lessons []*lesson) (*boost.Model, error) {
	var set boosting.Set
	for _, x := range lessons {
		var rows boost.Rows
		pairs := binding.NearPairs(x.Story)
		binding.Describe(&rows, x.Story, x.known, pairs)
		for i, p := range pairs {
			if relevant, _, known := x.Pair(p); known {
				set.Add(&rows, i, int(boost.Flag(relevant)))
			}
		}
	}
	return boosting.Fit(ctx, &set, bindingSettings)
}

func fitReversal(ctx context.Context, lessons []*lesson) (*boost.Model, error) {
	var set boosting.Set
	for _, x := range lessons {
		var rows boost.Rows
		for _, p := range binding.NearPairs(x.Story) {
			if relevant, reversed, _ := x.Pair(p); relevant && binding.DescribeReversal(&rows, x.Story, p) {
				set.Add(&rows, rows.Len()-1, int(boost.Flag(reversed)))
			}
		}
	}
	return boosting.Fit(ctx, &set, reversalSettings)
}
