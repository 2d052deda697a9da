package score

import (
	"math"
	"testing"

	"tenor/shared/message"
	"tenor/training/corpus"
)

func at(start int) message.Span {
	return message.Span{Field: message.Text, Start: start, End: start + 3}
}

func wanted(start int, s message.Sentiment) corpus.Entity {
	return corpus.Entity{
		Type: message.Company, Types: []message.Type{message.Company}, Role: message.Subject, Focus: message.Few,
		Sentiment: s, Mentions: []corpus.Mention{{Span: at(start), Sentiment: s}},
	}
}

func given(start int, s message.Sentiment, kind message.Type) message.Entity {
	p := message.Probabilities{Positive: 0.75}
	return message.Entity{
		Type: kind,
		Role: message.Subject, Focus: message.Few, Sentiment: s, Probabilities: p,
		Mentions: []message.Mention{{Span: at(start), Kind: message.Name, Sentiment: s, Probabilities: p}},
	}
}

func TestFiguresOfAWorkedExample(t *testing.T) {
	set := &corpus.Set{Types: []message.Type{message.Company}, Stories: []corpus.Story{{
		Entities:    []corpus.Entity{wanted(0, message.Positive), wanted(10, message.Negative), wanted(20, message.Neutral)},
		Expressions: []corpus.Expression{{Span: at(5), Targets: []int{0, 1}}},
	}}}
	// One right, one of the wrong sign, one missed, two invented, and one of a type that is not labelled.
	entities := []message.Entity{
		given(0, message.Positive, message.Company), given(10, message.Positive, message.Company),
		given(30, message.Neutral, message.Company), given(40, message.Negative, message.Company), given(50, message.Negative, message.Person),
	}
	entities[0].Expressions, entities[1].Focus = []message.Expression{{Span: at(6)}}, message.Main
	for whole, want := range map[bool]map[string]float64{
		false: {"span_f1": 4.0 / 7, "joint_f1": 2.0 / 7, "calibration_error": 0.25, "mentions": 3},
		true: {
			"company_f1": 4.0 / 7, "polar_f1": 0.4, "wrong_sign": 0.5, "role_accuracy": 1, "focus_accuracy": 0.5,
			"binding_f1": 2.0 / 3, "calibration_error": 0.25, "entities": 3,
		},
	} {
		set.Whole = whole
		figures := Set(set, []message.StorySentiment{{Entities: entities}})
		for _, f := range figures {
			if math.Abs(f.Value-want[f.Name]) > 1e-9 || len(figures) != len(want) {
				t.Errorf("%s is %g, want %g", f.Name, f.Value, want[f.Name])
			}
		}
	}
}
