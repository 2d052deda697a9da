// Package relevance fits the models of the relevance stage.
//
// Each model reads what the one before it says. So that it learns how far to
// trust that, it is shown what the earlier model says of stories it was not fitted on.
package relevance

import (
	"context"
	"fmt"
	"hash/fnv"

	"tenor/services/relevance/assess"
	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/training/corpus"
	"tenor/training/fit"
)

// Train returns the stage's parts of a model file. Predicted is what ner-scope finds in some rows that its tagger has not seen.
func Train(ctx context.Context, sets []*corpus.Set, predicted map[*corpus.Story]message.Mentions) (model.Parts, error) {
	labelled, found, err := gather(sets, predicted, true)
	if err != nil {
		return nil, err
	}
	if len(labelled) == 0 {
		return borrow(ctx, sets, predicted)
	}
	all := append(labelled, found...)
	roles := stack(all, fitRoles, func(m *boost.Model, x *Example) { x.Known.Roles = role.Classify(m, x.Story) })
	foci := stack(all, fitFoci, func(m *boost.Model, x *Example) {
		x.Known.Foci = focus.Trees{Model: m}.Classify(x.Story, x.Known.Roles)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	links, reversal := fitBinding(all), fitReversal(all)
	if len(found) == 0 {
		found = labelled
	}
	verdict, err := fitVerdict(ctx, found, linker(links, reversal))
	if err != nil {
		return nil, err
	}
	return model.Parts{
		assess.RolePart: roles.Bytes(), assess.FocusPart: foci.Bytes(),
		assess.BindingPart: links.Bytes(), assess.ReversalPart: reversal.Bytes(), assess.VerdictPart: verdict.Bytes(),
	}, nil
}

// borrow serves a model that is given only sentences, which say nothing of
// focus, role or relevance: it takes all that from the bundled linear model.
func borrow(_ context.Context, _ []*corpus.Set, _ map[*corpus.Story]message.Mentions) (model.Parts, error) {
	lender, err := model.Open("fast")
	if err != nil {
		return nil, fmt.Errorf("no file labels whole stories: %w", err)
	}
	parts := model.Parts{}
	for _, name := range []string{assess.RolePart, assess.FocusPart, assess.BindingPart, assess.ReversalPart, assess.VerdictPart} {
		parts[name] = lender.Parts[name]
	}
	return parts, nil
}

// gather returns an example for each labelled row, and another for each that ner-scope has analysed.
func gather(sets []*corpus.Set, predicted map[*corpus.Story]message.Mentions, whole bool) (labelled, found []*Example, err error) {
	for _, set := range sets {
		for i := range set.Stories {
			row := &set.Stories[i]
			if set.Whole != whole {
				continue
			}
			x, err := Labelled(row)
			if err != nil {
				return nil, nil, err
			}
			labelled = append(labelled, x)
			if m, ok := predicted[row]; ok && len(m.Entities) > 0 {
				if x, err = NewExample(row, m); err != nil {
					return nil, nil, err
				}
				found = append(found, x)
			}
		}
	}
	return labelled, found, nil
}

func linker(links, reversal *boost.Model) func(*Example) []binding.Link {
	return func(x *Example) []binding.Link {
		found := binding.Trees{Model: links}.Bind(x.Story, x.Known)
		binding.Reverse(reversal, x.Story, found)
		return found
	}
}

// stack applies to each example a model fitted without its story, and returns one fitted on all.
func stack(examples []*Example, learn func([]*Example) *boost.Model, apply func(*boost.Model, *Example)) (whole *boost.Model) {
	const folds = 3
	fit.Each(folds+1, func(fold int) {
		var in, out []*Example
		for _, x := range examples {
			h := fnv.New32a()
			_, _ = h.Write([]byte(x.Labels.ID)) // a hash's Write never fails
			if int(h.Sum32()%folds) == fold {
				out = append(out, x)
			} else {
				in = append(in, x)
			}
		}
		m := learn(in)
		for _, x := range out {
			apply(m, x)
		}
		if fold == folds {
			whole = m
		}
	})
	return whole
}
