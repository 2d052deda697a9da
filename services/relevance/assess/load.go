package assess

import (
	"cmp"
	"errors"
	"fmt"

	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/shared/model"
)

// The stage's parts of a model file.
const (
	RolePart     = "relevance/role"
	FocusPart    = "relevance/focus"
	BindingPart  = "relevance/binding"
	ReversalPart = "relevance/reversal"
	VerdictPart  = "relevance/verdict"
)

// Best is Tenor's own method, and the default.
const Best = "best"

// Load returns the assessor for a model and a method. The empty method means Best.
func Load(m *model.File, method string) (*Assessor, error) {
	if cmp.Or(method, Best) != Best {
		return nil, fmt.Errorf("relevance method %q is not %s", method, Best)
	}
	var faults [5]error
	var foci, links *boost.Model
	a := &Assessor{model: m.ID()}
	a.roles, faults[0] = boost.Read(m, RolePart, len(role.Classes))
	foci, faults[1] = boost.Read(m, FocusPart, len(focus.Classes))
	links, faults[2] = boost.Read(m, BindingPart, binding.Labels)
	a.reversal, faults[3] = boost.Read(m, ReversalPart, binding.Labels)
	a.verdict, faults[4] = m.Weights(VerdictPart, 1)
	a.focus, a.binding = focus.Trees{Model: foci}, binding.Trees{Model: links}
	return a, errors.Join(faults[:]...)
}
