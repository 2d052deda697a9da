package relevance

import (
	"context"

	"tenor/services/relevance/assess"
	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/story"
	"tenor/services/relevance/syntax"
	"tenor/shared/learn"
	"tenor/shared/model"
	"tenor/training/fit"
)

var (
	figure4Options  = fit.Options{Iterations: 60, L2: 100}
	linearOptions   = fit.Options{Iterations: 50, L2: 30, MinCount: 3, MinWeight: 0.003}
	sequenceOptions = fit.Options{Iterations: 50, L2: 5, MinCount: 3, MinWeight: 0.01}
)

// FitPaper adds to some parts the classifiers of Ben-Ami et al.: that of focus,
// and the linear and sequence ones for each of some sources of focus.
func FitPaper(ctx context.Context, parts model.Parts, examples []*Example, sources ...assess.FocusSource) error {
	parser, err := syntax.Default()
	if err != nil {
		return err
	}
	lessons := newLessons(examples)
	fit.Each(len(lessons), func(i int) { parser.ParseStory(lessons[i].Story) })
	figure4, err := stack(ctx, lessons, fitFigure4, func(w *learn.Weights, x *lesson) {
		x.known.Foci = focus.LargeMargin{Weights: w}.Classify(x.Story, nil)
	})
	if err != nil {
		return err
	}
	parts[assess.Figure4Part] = figure4.Bytes()
	for _, source := range sources {
		linear, sequence := fit.NewLinear(binding.Labels, 0), fit.NewLinear(binding.Labels, len(binding.Chain.Jumps))
		for _, x := range lessons {
			addPairs(linear, sequence, x, source)
		}
		for name, problem := range map[string]*fit.Linear{assess.Linear: linear, assess.Sequence: sequence} {
			options := linearOptions
			if name == assess.Sequence {
				options = sequenceOptions
			}
			weights, err := problem.Fit(ctx, options)
			if err != nil {
				return err
			}
			parts[assess.Method{Name: name, Focus: source}.Part()] = weights.Bytes()
		}
	}
	return nil
}

func fitFigure4(ctx context.Context, lessons []*lesson) (*learn.Weights, error) {
	problem := fit.NewLinear(len(focus.Classes), 0)
	for _, x := range lessons {
		focus.Figure4(x.Story, func(e *story.Entity, inputs []learn.Input) {
			if label := x.Entity(e.Index); label != nil {
				problem.Row(inputs)
				problem.Example(fit.LargeMargin(focus.Class(label.Focus)))
			}
		})
	}
	return problem.Fit(ctx, figure4Options)
}

// addPairs gives both classifiers the same features (section IV-F).
func addPairs(linear, sequence *fit.Linear, x *lesson, source assess.FocusSource) {
	known := x.known
	switch source {
	case assess.Withheld:
		known.Foci = make([]focus.Estimate, len(x.Entities))
	case assess.Given:
		known.Foci = x.Foci()
	}
	features := binding.NewFigure3(x.Story, known)
	for _, pairs := range binding.Sequences(x.Story) {
		labels := make([]int, len(pairs))
		for i, p := range pairs {
			relevant, _, _ := x.Pair(p)
			labels[i] = int(boost.Flag(relevant))
			inputs := features.Inputs(p)
			linear.Row(inputs)
			linear.Example(fit.LargeMargin(labels[i]))
			sequence.Row(inputs)
		}
		sequence.Example(fit.Path(binding.Chain, labels))
	}
}
