// Package verdict decides what a story means for an entity, from two kinds of
// evidence: the scope model's reading of each of its mentions, and the
// expressions that are bound to it.
//
// The model is a logistic regression on a few sums. Good and bad news share its
// weights, mirrored, which halves what a few hundred stories must teach.
package verdict

import (
	"math"

	"tenor/services/relevance/story"
	"tenor/shared/learn"
)

// Probabilities returns an entity's distribution over message.Sentiments, given that it is a subject.
func Probabilities(w *learn.Weights, s *story.Story, e *Evidence) [3]float32 {
	// A lone sentence is what the scope model was trained on, and holds nothing that it has not read.
	if len(s.Sentences) == 1 && e.scoped > 0 {
		good, bad := e.signs[Good].scopes/e.scoped, e.signs[Bad].scopes/e.scoped
		return [3]float32{good, max(0, 1-good-bad), bad}
	}
	var p [3]float32
	var buffer [64]learn.Input
	w.Add(p[:1], e.AppendInputs(buffer[:0], Good))
	w.Add(p[2:], e.AppendInputs(buffer[:0], Bad))
	learn.Softmax(p[:])
	return p
}

var measure = learn.Name("verdict")

// AppendInputs adds the features whose score is the log odds of a sign against neutral.
func (e *Evidence) AppendInputs(inputs []learn.Input, sign int) []learn.Input {
	own, opposed := &e.signs[sign], &e.signs[1-sign]
	n := 0
	add := func(values ...float32) {
		for _, v := range values {
			// Each weight has a part that grows with the chance that the entity is a topic.
			inputs = append(inputs,
				learn.Input{Feature: measure.Is(n), Value: v, To: 1},
				learn.Input{Feature: measure.Is(n + 1), Value: v * e.topic, To: 1})
			n += 2
		}
	}
	add(1, float32(sign), log1p(e.scoped))
	links, early := own.links+opposed.links, own.early+opposed.early
	for _, t := range [...]*tally{own, opposed} {
		add(t.scopes/(e.scoped+0.2), t.strongestScope, t.titleScope, log1p(t.scopes),
			t.links/(links+0.5), t.strongestLink, min(t.titleLinks, 1), log1p(t.links), t.early/(early+0.3), t.story)
	}
	// Where the names stand in neutral sentences, the rest of the story decides.
	silent := 1 - max(own.strongestScope, opposed.strongestScope)
	with, against := e.unnamed[sign].links, e.unnamed[1-sign].links
	lead := (with - against) / (with + against + 1)
	add(max(lead, 0), min(lead, 0), silent*max(lead, 0), silent*min(lead, 0))
	return inputs
}

func log1p(x float32) float32 { return float32(math.Log1p(float64(x))) }
