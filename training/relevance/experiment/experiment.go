// Package experiment repeats the experiments of Ben-Ami et al., section V, from
// the labelled names and expressions of whole stories. It measures the
// pipeline's own code, on weights rounded as a model file rounds them.
package experiment

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"tenor/services/relevance/assess"
	"tenor/shared/model"
	"tenor/training/corpus"
	"tenor/training/fit"
	"tenor/training/relevance"
)

// Folds is the number of parts that a corpus is cut into, by story.
const Folds = 10

// Report is the figures for a corpus. With a second corpus, it has those too.
type Report struct {
	File    string `json:"file"`
	Stories int    `json:"stories"`
	// SignErrors is section V-A, by scenario.
	SignErrors map[string]SignErrors `json:"sign_errors"`
	// Scores are cross-validated.
	Scores
	// CrossDomain are the scores of models fitted on the other corpus.
	CrossDomain *Scores `json:"cross_domain,omitempty"`
	Second      *Report `json:"second,omitempty"`
}

// Run reports on one corpus or two, telling progress of each step.
func Run(ctx context.Context, progress func(step string), sets ...*corpus.Set) (*Report, error) {
	reports, examples := make([]*Report, len(sets)), make([][]*relevance.Example, len(sets))
	for i, set := range sets {
		var err error
		if examples[i], err = prepare(set); err != nil {
			return nil, fmt.Errorf("%s: %w", set.File, err)
		}
	}
	for i, set := range sets {
		t := newTally()
		for fold := range Folds {
			progress(fmt.Sprintf("%s: fold %d of %d", set.File, fold+1, Folds))
			train, test := split(examples[i], fold)
			if err := try(ctx, t, train, test); err != nil {
				return nil, err
			}
		}
		reports[i] = &Report{File: set.File, Stories: len(set.Stories), SignErrors: signErrors(examples[i]), Scores: *t.scores()}
		if len(sets) == 2 {
			progress(set.File + ": trained on the other file")
			t = newTally()
			if err := try(ctx, t, examples[1-i], examples[i]); err != nil {
				return nil, err
			}
			reports[i].CrossDomain = t.scores()
		}
	}
	if len(sets) == 2 {
		reports[0].Second = reports[1]
	}
	return reports[0], nil
}

// prepare returns a set's examples in a fixed, shuffled order.
func prepare(set *corpus.Set) ([]*relevance.Example, error) {
	if !set.Whole || !set.Expressions || len(set.Stories) < Folds {
		return nil, fmt.Errorf("needs at least %d stories, labelled with each entity's focus and with expressions", Folds)
	}
	examples := make([]*relevance.Example, len(set.Stories))
	faults := make([]error, len(examples))
	order := rand.New(rand.NewPCG(1, 2)).Perm(len(examples))
	fit.Each(len(examples), func(i int) { examples[i], faults[i] = relevance.Labelled(&set.Stories[order[i]]) })
	return examples, cmp.Or(faults...)
}

func split(examples []*relevance.Example, fold int) (train, test []*relevance.Example) {
	for i, x := range examples {
		if i%Folds == fold {
			test = append(test, x)
		} else {
			train = append(train, x)
		}
	}
	return train, test
}

var sources = []assess.FocusSource{assess.Withheld, assess.Given, assess.Learned}

// try fits every model on some examples, and counts what every method makes of others.
func try(ctx context.Context, t *tally, train, test []*relevance.Example) error {
	file := &model.File{Parts: model.Parts{}}
	if err := relevance.FitTrees(ctx, file.Parts, train); err != nil {
		return err
	}
	if err := relevance.FitPaper(ctx, file.Parts, train, sources...); err != nil {
		return err
	}
	for _, name := range assess.Names {
		for _, source := range sources {
			if name == assess.Best && source != assess.Learned {
				continue
			}
			method := assess.Method{Name: name, Focus: source}
			binder, err := assess.LoadBinder(file, method)
			if err != nil {
				return err
			}
			for _, x := range test {
				known := binder.Know(x.Story)
				if source == assess.Given {
					known.Foci = x.Foci()
				}
				t.add(method, x, known, binder.Bind(x.Story, known))
			}
		}
	}
	return nil
}
