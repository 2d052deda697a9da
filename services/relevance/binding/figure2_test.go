package binding_test

import (
	"slices"
	"testing"

	"tenor/services/relevance/binding"
	"tenor/services/relevance/focus"
	"tenor/services/relevance/story"
	"tenor/services/relevance/storytest"
	"tenor/services/relevance/syntax"
	"tenor/shared/message"
)

// figure2 has the structure of the paper's running example. Arden stands where
// SanDisk does, Boreal where Samsung does and Corvid where Micron does, and the
// twelve expressions have the paper's numbers.
const figure2 = `[Arden] (NASDAQ: ARDN) may have {+found an opening}, as [Boreal] (NYSE: BRLL) has reportedly {-postponed} the launch of a solid-state cell. [Arden]'s plan leaves such cells out until 2031, whereas [Boreal] started a pilot line last spring, and [Corvid] (NASDAQ: CRVD) means to ship samples by June.

Meanwhile, [Arden] {+remains the leader} in liquid cells and has the {+cheapest packs}. [The company|Arden] will open a third plant this year. Meanwhile, [Corvid]'s newest pack has room to grow.

[Both companies|Arden,Corvid] will wring what they can from liquid cells, and {+stand to profit} from any slip in the timing of [Boreal]'s launch.

Why solid? There is a limit to what a liquid cell holds, and {-each redesign saves less} than the one before. As {-margins thin} for liquid packs, engineers turned to ceramic layers. In this way they fit more energy in a box, thus {+cutting the price} per mile.

But solid cells {-are not cheaper} yet. [Boreal]'s first batch had twelve layers. The next batch is where {+large savings} will come, as twelve layers grow to twenty.

Ceramic is {-costly to make} because a buried crack is hard to find. The process also needs special ovens.

As a result, [Arden] expects a {+better return} from liquid cells than from an early switch.`

func parsed(t *testing.T, m message.Mentions) *story.Story {
	t.Helper()
	s := storytest.Story(t, m)
	parser, err := syntax.Default()
	if err != nil {
		t.Fatal(err)
	}
	parser.ParseStory(s)
	return s
}

// caught returns, for each entity, the numbers of the expressions that a method binds to it.
func caught(s *story.Story, method binding.Method, foci ...message.Focus) [][]int {
	known := binding.Known{Foci: make([]focus.Estimate, len(s.Entities))}
	for i, f := range foci {
		known.Foci[i] = focus.Given(f)
	}
	numbers := make([][]int, len(s.Entities))
	for _, link := range method.Bind(s, known) {
		n := 1 + slices.IndexFunc(s.Expressions, func(x story.Expression) bool { return x == *link.Expression })
		numbers[link.Entity.Index] = append(numbers[link.Entity.Index], n)
	}
	return numbers
}

func TestRulesCatchWhatThePaperSays(t *testing.T) {
	s := parsed(t, storytest.Mentions("", figure2))
	all := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	arden := []int{1, 3, 4, 5, 12}
	for _, c := range []struct {
		name string
		rule binding.Rule
		foci []message.Focus
		want [][]int // for Arden, Boreal and Corvid
	}{
		{"document", binding.DocumentLevel, nil, [][]int{all, all, all}},
		{"sentence", binding.SentenceLevel, nil, [][]int{{1, 2, 3, 4, 5, 12}, {1, 2, 5}, {5}}},
		{"minor topic", binding.MinorTopicProximity, nil, [][]int{arden, {2, 9, 10}, {5}}},
		{"main topic", binding.MainTopicProximity, nil, [][]int{{1, 3, 4, 5, 6, 7, 8, 11, 12}, {2, 6, 7, 8, 9, 10, 11}, {5, 6, 7, 8, 11}}},
		{"few topics", binding.FewTopicsProximity, nil, [][]int{arden, {2, 6, 7, 8, 9, 10}, {5}}},
		{
			"combined proximity", binding.CombinedProximity, []message.Focus{message.Main, message.Related, message.Minor},
			[][]int{{1, 3, 4, 5, 6, 7, 8, 11, 12}, {2, 6, 7, 8, 9, 10}, {5}},
		},
		{"combined proximity, focus withheld", binding.CombinedProximity, nil, [][]int{arden, {2, 6, 7, 8, 9, 10}, {5}}},
		{"direct", binding.DirectSyntactic, nil, [][]int{arden, {2}, {5}}},
		{"inverse", binding.InverseSyntactic, nil, [][]int{{1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, {2, 6, 7, 8, 9, 10, 11}, {5, 6, 7, 8, 9, 10, 11}}},
		{
			"combined syntactic", binding.CombinedSyntactic, []message.Focus{message.Few, message.Main, message.Minor},
			[][]int{arden, {2, 6, 7, 8, 9, 10, 11}, {5}},
		},
	} {
		if got := caught(s, c.rule, c.foci...); !slices.EqualFunc(got, c.want, slices.Equal) {
			t.Errorf("%s caught %v, want %v", c.name, got, c.want)
		}
	}
}

// Section III-B: an entity of another type neither ends a range nor competes for an expression.
func TestTypesAreDecidedApart(t *testing.T) {
	s := parsed(t, storytest.Mentions("", "The [person:surgeon] said that [drug:Zorin] in [disease:gout] {+eased the pain}, but [drug:Quell] {-did nothing}."))
	want := [][]int{{1, 2}, {1}, {1, 2}, {2}}
	if got := caught(s, binding.Rule(binding.MinorTopicProximity)); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("caught %v, want %v", got, want)
	}
}
