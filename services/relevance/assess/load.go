package assess

import (
	"cmp"
	"fmt"

	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/services/relevance/syntax"
	"tenor/shared/model"
)

// The stage's parts of a model file. See also Method.Part.
const (
	PartPrefix   = "relevance/"
	RolePart     = PartPrefix + "role"
	FocusPart    = PartPrefix + "focus"
	Figure4Part  = PartPrefix + "figure4"
	BindingPart  = PartPrefix + "binding"
	ReversalPart = PartPrefix + "reversal"
	VerdictPart  = PartPrefix + "verdict"
)

// Load returns the assessor for a model and a method, as ParseMethod reads it.
func Load(m *model.File, method string) (*Assessor, error) {
	chosen, err := ParseMethod(method)
	if err != nil {
		return nil, err
	}
	a := &Assessor{model: m.ID()}
	if a.binder, err = LoadBinder(m, chosen); err != nil {
		return nil, err
	}
	if a.verdict, err = m.Weights(VerdictPart, 1); err != nil {
		return nil, err
	}
	return a, nil
}

// LoadBinder reads the parts that a method needs.
func LoadBinder(m *model.File, method Method) (*Binder, error) {
	var faults [5]error
	b := &Binder{method: method}
	b.roles, faults[0] = boost.Read(m, RolePart, role.Shape)
	b.focus, faults[1] = loadFocus(m, method)
	b.binding, faults[2] = loadBinding(m, method)
	b.reversal, faults[3] = boost.Read(m, ReversalPart, binding.ReversalShape)
	if method.parses() {
		b.parser, faults[4] = syntax.Default()
	}
	if err := cmp.Or(faults[:]...); err != nil {
		return nil, err
	}
	return b, nil
}

func loadFocus(m *model.File, method Method) (focus.Classifier, error) {
	if method.Name == Best {
		trees, err := boost.Read(m, FocusPart, focus.Shape)
		return focus.Trees{Model: trees}, err
	}
	weights, err := m.Weights(Figure4Part, len(focus.Classes))
	return focus.LargeMargin{Weights: weights}, err
}

func loadBinding(m *model.File, method Method) (binding.Method, error) {
	switch method.Name {
	case Best:
		trees, err := boost.Read(m, BindingPart, binding.Shape)
		return binding.Trees{Model: trees}, err
	case Linear:
		weights, err := m.Weights(method.Part(), binding.Labels)
		return binding.Linear{Weights: weights}, err
	case Sequence:
		weights, err := m.Weights(method.Part(), binding.Labels)
		if err == nil && len(weights.Jumps) != len(binding.Chain.Jumps) {
			err = fmt.Errorf("model %s: part %q is not a sequence classifier", m.Name, method.Part())
		}
		return binding.Sequence{Weights: weights}, err
	}
	return rules[method.Name], nil
}
