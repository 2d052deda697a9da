package experiment

import (
	"tenor/services/relevance/assess"
	"tenor/services/relevance/binding"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/story"
	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/training/relevance"
	"tenor/training/score"
)

// Scores say how well some models did. The focus figures are those of Tenor's
// own classifier, and RelevanceF1 is each method's with focus learned.
type Scores struct {
	FocusAccuracy        float64            `json:"focus_accuracy"`
	FocusMacroF1         float64            `json:"focus_macro_f1"`
	Figure4FocusAccuracy float64            `json:"figure4_focus_accuracy"`
	Figure4FocusMacroF1  float64            `json:"figure4_focus_macro_f1"`
	RoleAccuracy         float64            `json:"role_accuracy"`
	RelevanceF1          map[string]float64 `json:"relevance_f1"`
	// Relevance is keyed by method, as in "sequence:given", and then by subset.
	Relevance map[string]map[string]Measure `json:"relevance"`
}

// Measure is how well a method labels pairs of an expression and an entity.
type Measure struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// The subsets other than a focus, such as "main", and an entity type, such as "type:drug".
const (
	whole = "all"
	// combinations judges an expression with two entities of different types (section III-B).
	combinations = "combinations"
	typePrefix   = "type:"
)

type tally struct {
	focus, figure4 confusion[message.Focus]
	roles          confusion[message.Role]
	pairs          map[assess.Method]map[string]*score.Counts
}

func newTally() *tally {
	return &tally{
		focus: confusion[message.Focus]{}, figure4: confusion[message.Focus]{}, roles: confusion[message.Role]{},
		pairs: map[assess.Method]map[string]*score.Counts{},
	}
}

func (t *tally) add(method assess.Method, x *relevance.Example, known binding.Known, links []binding.Link) {
	for i := range x.Entities {
		switch label := x.Entity(i); {
		case label == nil:
		case method.Name == assess.Best:
			t.focus.add(label.Focus, known.Foci[i].Focus)
			t.roles.add(label.Role, known.Roles[i].Role())
		case method == assess.Method{Name: assess.Sequence, Focus: assess.Learned}:
			t.figure4.add(label.Focus, known.Foci[i].Focus)
		}
	}
	bound := map[binding.Pair]bool{}
	for _, link := range links {
		bound[link.Pair] = link.Bound()
	}
	for i := range x.Expressions {
		t.addExpression(method, x, &x.Expressions[i], known.Foci, bound)
	}
}

func (t *tally) addExpression(method assess.Method, x *relevance.Example, expression *story.Expression, foci []focus.Estimate, bound map[binding.Pair]bool) {
	type judged struct {
		cast          *story.Cast
		wanted, given bool
	}
	var either []judged
	for i := range x.Entities {
		e := &x.Entities[i]
		pair := binding.Pair{Expression: expression, Entity: e}
		wanted, _, _ := x.Pair(pair)
		subset := foci[i].Focus
		if subset == message.Related {
			subset = message.Few // as in section IV-C
		}
		for _, subset := range [...]string{whole, string(subset), typePrefix + string(e.Cast.Type)} {
			t.counts(method, subset).Add(wanted, bound[pair])
		}
		if !wanted && !bound[pair] {
			continue
		}
		for _, other := range either {
			if other.cast != e.Cast {
				t.counts(method, combinations).Add(wanted && other.wanted, bound[pair] && other.given)
			}
		}
		either = append(either, judged{e.Cast, wanted, bound[pair]})
	}
}

func (t *tally) counts(method assess.Method, subset string) *score.Counts {
	if t.pairs[method] == nil {
		t.pairs[method] = map[string]*score.Counts{}
	}
	if t.pairs[method][subset] == nil {
		t.pairs[method][subset] = new(score.Counts)
	}
	return t.pairs[method][subset]
}

func (t *tally) scores() *Scores {
	s := &Scores{
		FocusAccuracy: t.focus.accuracy(), FocusMacroF1: t.focus.macroF1(),
		Figure4FocusAccuracy: t.figure4.accuracy(), Figure4FocusMacroF1: t.figure4.macroF1(), RoleAccuracy: t.roles.accuracy(),
		RelevanceF1: map[string]float64{}, Relevance: map[string]map[string]Measure{},
	}
	for method, subsets := range t.pairs {
		measures := map[string]Measure{}
		for subset, c := range subsets {
			measures[subset] = Measure{learn.Round(c.Precision()), learn.Round(c.Recall()), learn.Round(c.F1())}
		}
		if s.Relevance[method.String()] = measures; method.Focus == assess.Learned {
			s.RelevanceF1[method.Name] = measures[whole].F1
		}
	}
	return s
}
