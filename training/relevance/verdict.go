package relevance

import (
	"context"
	"slices"

	"tenor/services/relevance/verdict"
	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/training/fit"
)

// fitVerdict learns the sentiment of the subjects of some examples.
func fitVerdict(ctx context.Context, examples []*lesson) (*learn.Weights, error) {
	problem := fit.NewLinear(1, 0)
	add := func(evidence verdict.Evidence, label message.Sentiment) {
		problem.Row(evidence.AppendInputs(nil, verdict.Good))
		problem.Row(nil)
		problem.Row(evidence.AppendInputs(nil, verdict.Bad))
		problem.Example(fit.Logistic(slices.Index(message.Sentiments[:], label)))
	}
	for _, x := range examples {
		for i, evidence := range verdict.Gather(x.Story, x.known, x.links) {
			label := x.Entity(i)
			if label == nil || label.Sentiment == "" || label.Role == message.Source || label.Role == message.Boilerplate {
				continue
			}
			add(evidence, label.Sentiment)
			// Few labelled stories keep their news apart from the name, as a press release does.
			if unnamed, enough := evidence.Unnamed(); enough {
				add(unnamed, label.Sentiment)
			}
		}
	}
	return problem.Fit(ctx, fit.Options{Iterations: 200, L2: 0.5})
}
