package relevance

import (
	"cmp"
	"context"

	"tenor/services/relevance/binding"
	"tenor/training/corpus"
	"tenor/training/fit"
)

// lesson is an example, and what the models so far say of it when fitted without it.
type lesson struct {
	*Example
	known binding.Known
	links []binding.Link
}

func newLessons(examples []*Example) []*lesson {
	lessons := make([]*lesson, len(examples))
	for i, x := range examples {
		lessons[i] = &lesson{Example: x}
	}
	return lessons
}

// stack applies to each lesson a model that was fitted without its story, and returns one fitted on all.
func stack[M any](ctx context.Context, lessons []*lesson, learn func(context.Context, []*lesson) (M, error), apply func(M, *lesson)) (M, error) {
	const folds = 3
	foldOf := map[*corpus.Story]int{}
	for _, x := range lessons {
		if _, ok := foldOf[x.Labels]; !ok {
			foldOf[x.Labels] = len(foldOf) % folds
		}
	}
	var models [folds + 1]M // the last leaves nothing out
	var faults [folds + 1]error
	fit.Each(len(models), func(fold int) {
		var kept []*lesson
		for _, x := range lessons {
			if foldOf[x.Labels] != fold {
				kept = append(kept, x)
			}
		}
		models[fold], faults[fold] = learn(ctx, kept)
	})
	err := cmp.Or(faults[:]...)
	if err == nil {
		fit.Each(len(lessons), func(i int) { apply(models[foldOf[lessons[i].Labels]], lessons[i]) })
	}
	return models[folds], err
}
