package relevance

import (
	"slices"

	"tenor/services/relevance/binding"
	"tenor/services/relevance/boost"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/role"
	"tenor/training/boosting"
)

var (
	roleSettings     = boosting.Settings{Classes: len(role.Classes), Rounds: 120, Rate: 0.1, LeafPenalty: 5, WordPenalty: 2}
	focusSettings    = boosting.Settings{Classes: len(focus.Classes), Rounds: 120, Rate: 0.08, LeafPenalty: 5, WordPenalty: 10}
	bindingSettings  = boosting.Settings{Classes: binding.Labels, Rounds: 250, Rate: 0.1, LeafPenalty: 10, WordPenalty: 5}
	reversalSettings = boosting.Settings{Classes: binding.Labels, Rounds: 80, Rate: 0.1, LeafPenalty: 5, WordPenalty: 1}
)

func fitRoles(examples []*Example) *boost.Model {
	var set boosting.Set
	for _, x := range examples {
		var rows boost.Rows
		role.Describe(&rows, x.Story)
		for i := range x.Entities {
			if label := x.Entity(i); label != nil {
				set.Add(&rows, i, max(0, slices.Index(role.Classes[:], label.Role)))
			}
		}
	}
	return boosting.Fit(&set, roleSettings)
}

func fitFoci(examples []*Example) *boost.Model {
	var set boosting.Set
	for _, x := range examples {
		var rows boost.Rows
		focus.Describe(&rows, x.Story, x.Known.Roles)
		for i := range x.Entities {
			if label := x.Entity(i); label != nil {
				set.Add(&rows, i, max(0, slices.Index(focus.Classes[:], label.Focus)))
			}
		}
	}
	return boosting.Fit(&set, focusSettings)
}

func fitBinding(examples []*Example) *boost.Model {
	var set boosting.Set
	for _, x := range examples {
		var rows boost.Rows
		pairs := binding.NearPairs(x.Story)
		binding.Describe(&rows, x.Story, x.Known, pairs)
		for i, p := range pairs {
			if relevant, _, known := x.Pair(p); known {
				set.Add(&rows, i, int(boost.Flag(relevant)))
			}
		}
	}
	return boosting.Fit(&set, bindingSettings)
}

func fitReversal(examples []*Example) *boost.Model {
	var set boosting.Set
	for _, x := range examples {
		var rows boost.Rows
		for _, p := range binding.NearPairs(x.Story) {
			if relevant, reversed, _ := x.Pair(p); relevant && binding.DescribeReversal(&rows, x.Story, p) {
				set.Add(&rows, rows.Len()-1, int(boost.Flag(reversed)))
			}
		}
	}
	return boosting.Fit(&set, reversalSettings)
}
