package binding

import (
	"tenor/services/relevance/boost"
	"tenor/services/relevance/story"
)

// Reverse sets how likely each link's expression is to have the opposite sign
// for its entity, as "won the contract from" has for the name after it. The
// paper leaves such interactions out (section III).
func Reverse(m *boost.Model, s *story.Story, links []Link) {
	var contested []*Link
	p := m.Classify(func(rows *boost.Rows) {
		for i := range links {
			if DescribeReversal(rows, s, links[i].Pair) {
				contested = append(contested, &links[i])
			}
		}
	})
	for i, link := range contested {
		link.Reversed = p[2*i+1]
	}
}

// Uses of words. Those of the expression are kept apart by where the entity stands.
const (
	justBefore = iota
	justAfter
	verbBefore
	wordsByPlace
)

// Where an entity stands toward an expression.
const (
	inOtherSentence = iota
	beforeIt
	afterIt
)

// ReversalShape is that of the model that reads DescribeReversal's rows.
var ReversalShape = boost.Shape{Classes: 2, Width: 45}

// DescribeReversal writes a pair's row, if its entity has anyone to lose to, and reports whether it did.
func DescribeReversal(rows *boost.Rows, s *story.Story, p Pair) bool {
	const reach = 10
	x, e := p.Expression, p.Entity
	if len(e.Cast.Entities) == 1 {
		return false
	}
	before, after := neighbours(e.Mentions, x.From)
	previous, next := neighbours(e.Cast.Mentions, x.From)
	rivals := func(m *story.Mention) uint8 {
		if m == nil || m.List.Has(e) {
			return far
		}
		return boost.Count(max(x.Sentence-m.Sentence, m.Sentence-x.Sentence))
	}
	sides, inside := [2]side{sideBefore(s, x, before), sideAfter(s, x, after)}, s.CuesIn(x.Range)
	rows.Levels(sides[0][:]...)
	rows.Levels(sides[1][:]...)
	rows.Levels(
		rivals(previous), rivals(next), listsApart(before, previous), listsApart(next, after), e.Cast.Level(),
		boost.Flag(x.Sign() > 0), boost.Count(e.Rank), boost.Ratio(len(e.Mentions), len(e.Cast.Mentions)),
		boost.Flag(inside&story.Contest != 0), boost.Flag(inside&story.Rival != 0), boost.Flag(inside&story.Deal != 0),
		boost.Flag(inside&story.Rating != 0), boost.Flag(s.CuesIn(s.Around(x.Range, 3, 3))&(story.Contest|story.Rival) != 0),
	)
	place := uint32(inOtherSentence)
	switch {
	case after != nil && after.Sentence == x.Sentence && (before == nil || before.Sentence < x.Sentence):
		place = afterIt
		rows.Word(justBefore, s.HashAt(after.List.From, -1))
		rows.Word(justAfter, s.HashAt(after.List.To-1, 1))
		rows.Word(verbBefore, s.HashAt(after.List.From, -2))
	case before != nil && before.Sentence == x.Sentence:
		place = beforeIt
	}
	for _, word := range s.Words[x.From:min(x.To, x.From+reach)] {
		rows.Word(wordsByPlace+place, word.Hash)
	}
	rows.End()
	return true
}
