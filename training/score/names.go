package score

import (
	"slices"

	"tenor/shared/message"
	"tenor/training/corpus"
)

// names scores a sentence set. A name counts if its span is exact (span_f1), and
// its sentiment too (joint_f1). Names of types that the set does not label are ignored.
func names(set *corpus.Set, analysed []message.StorySentiment) []Figure {
	var spans Counts
	var right int
	var judged bool // some name has a sentiment
	var confidence calibration
	for i, story := range set.Stories {
		wanted := map[message.Span]message.Sentiment{}
		for _, e := range story.Entities {
			for _, m := range e.Mentions {
				if len(e.Types) > 0 {
					wanted[m.Span], judged = m.Sentiment, judged || m.Sentiment != ""
				}
			}
		}
		spans.Wanted += len(wanted)
		for _, e := range analysed[i].Entities {
			for _, m := range e.Mentions {
				if m.Kind != message.Name || !slices.Contains(set.Types, e.Type) {
					continue
				}
				spans.Given++
				if sentiment, ok := wanted[m.Span]; ok {
					spans.Hits++
					right += count(sentiment == m.Sentiment)
					confidence.add(m.Probabilities, sentiment == m.Sentiment)
				}
			}
		}
	}
	if !judged {
		return []Figure{{"span_f1", spans.F1()}, {"mentions", float64(spans.Wanted)}}
	}
	joint := Counts{right, spans.Wanted, spans.Given}
	return []Figure{
		{"joint_f1", joint.F1()}, {"span_f1", spans.F1()},
		{"calibration_error", confidence.error()}, {"mentions", float64(spans.Wanted)},
	}
}
