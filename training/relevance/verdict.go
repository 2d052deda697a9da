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
	for _, x := range examples {
		for i, evidence := range verdict.Gather(x.Story, x.known, x.links) {
			label := x.Entity(i)
			if label == nil || label.Sentiment == "" || label.Role == message.Source || label.Role == message.Boilerplate {
				continue
			}
			problem.Row(evidence.AppendInputs(nil, verdict.Good))
			problem.Row(nil)
			problem.Row(evidence.AppendInputs(nil, verdict.Bad))
			problem.Example(fit.Logistic(slices.Index(message.Sentiments[:], label.Sentiment)))
		}
	}
	return problem.Fit(ctx, fit.Options{Iterations: 200, L2: 0.5})
}
