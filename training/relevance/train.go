// Package relevance fits the models of the relevance stage.
//
// Each model reads what the one before it says. So that it learns how far to
// trust that, it is shown what the earlier model says of stories it was not fitted on.
package relevance

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tenor/services/relevance/assess"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/training/corpus"
)

// Train returns the stage's parts of a model file. Predicted is what ner-scope finds in some rows that its tagger has not seen.
func Train(ctx context.Context, sets []*corpus.Set, predicted map[*corpus.Story]message.Mentions) (model.Parts, error) {
	labelled, found, err := gather(sets, predicted)
	if err != nil {
		return nil, err
	}
	if len(labelled) == 0 {
		return borrow()
	}
	parts := model.Parts{}
	lessons := newLessons(slices.Concat(labelled, found))
	if err := fitTrees(ctx, parts, lessons); err != nil {
		return nil, err
	}
	if len(found) > 0 {
		lessons = lessons[len(labelled):]
	}
	verdict, err := fitVerdict(ctx, lessons)
	if err != nil {
		return nil, err
	}
	parts[assess.VerdictPart] = verdict.Bytes()
	return parts, FitPaper(ctx, parts, labelled, assess.Withheld, assess.Learned)
}

// borrow serves a model that is given only sentences, which say nothing of
// focus, role or relevance: it takes all that from the bundled linear model.
func borrow() (model.Parts, error) {
	lender, err := model.Open("fast")
	if err != nil {
		return nil, fmt.Errorf("no file labels whole stories: %w", err)
	}
	maps.DeleteFunc(lender.Parts, func(name string, _ []byte) bool { return !strings.HasPrefix(name, assess.PartPrefix) })
	return lender.Parts, nil
}

// gather returns an example for each labelled story, and another for each that ner-scope has analysed.
func gather(sets []*corpus.Set, predicted map[*corpus.Story]message.Mentions) (labelled, found []*Example, err error) {
	for _, set := range sets {
		if !set.Whole {
			continue
		}
		for i := range set.Stories {
			row := &set.Stories[i]
			x, err := Labelled(row)
			if err != nil {
				return nil, nil, err
			}
			labelled = append(labelled, x)
			if m := predicted[row]; len(m.Entities) > 0 {
				if x, err = NewExample(row, m); err != nil {
					return nil, nil, err
				}
				found = append(found, x)
			}
		}
	}
	return labelled, found, nil
}
