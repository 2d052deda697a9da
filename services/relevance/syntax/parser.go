package syntax

import (
	"cmp"
	"slices"

	"tenor/shared/learn"
)

// Action is a step of the arc-standard system (Nivre 2004).
type Action uint8

// Shift pushes the next word. LeftArc makes the top of the stack the head of the tree below it, and RightArc the reverse.
const (
	Shift Action = iota
	LeftArc
	RightArc
	actions
)

// beamWidth is how many parses are kept at each step.
const beamWidth = 8

// Parser is a transition parser with beam search (Zhang and Clark 2008).
type Parser struct{ Table *Table }

// State is a parse in progress. It is never changed, so states share their stacks.
type State struct {
	// Previous is the state that Action was taken in.
	Previous *State
	Action   Action
	Score    int32

	below *State // holds the rest of the stack
	next  int    // the first word not yet shifted
	tree         // the top of the stack
}

// tree is a head word with its two outermost children on each side, or -1 for none.
type tree struct {
	head, first           int
	left, right           [2]int
	leftCount, rightCount int
}

var noTree = tree{head: -1, first: -1, left: [2]int{-1, -1}, right: [2]int{-1, -1}}

// Start returns the state before any action.
func Start() *State { return &State{tree: noTree} }

// Steps is the number of actions that parse a sentence.
func Steps(words []Word) int { return 2*len(words) - 1 }

// Parse returns each tagged word's head, or -1 for the root.
func (p *Parser) Parse(words []Word) []int {
	beam := []*State{Start()}
	for range Steps(words) {
		beam = p.Advance(words, beam)
	}
	heads := make([]int, len(words))
	heads[beam[0].head] = -1
	for s := beam[0]; s.Previous != nil; s = s.Previous {
		switch s.Action {
		case LeftArc:
			heads[s.left[0]] = s.head
		case RightArc:
			heads[s.right[0]] = s.head
		}
	}
	return heads
}

// Advance returns the best states one action on, best first.
func (p *Parser) Advance(words []Word, beam []*State) []*State {
	type move struct {
		from   *State
		action Action
		score  int32
	}
	moves := make([]move, 0, beamWidth*actions)
	for _, s := range beam {
		for action, score := range p.Scores(words, s) {
			if Action(action) == Shift && s.next < len(words) || Action(action) != Shift && s.under().head >= 0 {
				moves = append(moves, move{s, Action(action), s.Score + score})
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(b.score, a.score) })
	next := make([]*State, min(len(moves), beamWidth))
	for i := range next {
		next[i] = moves[i].from.Take(moves[i].action, moves[i].score)
	}
	return next
}

// Scores returns what each action would add to a state's score.
func (p *Parser) Scores(words []Word, s *State) (scores [actions]int32) {
	var buffer [128]learn.Feature
	p.Table.Add(scores[:], s.AppendFeatures(buffer[:0], words))
	return scores
}

// Top returns the heads of the top two trees of the stack, the topmost first, or -1 for none.
func (s *State) Top() (top, second int) { return s.head, s.under().head }

var bottom = Start()

func (s *State) under() *State { return cmp.Or(s.below, bottom) }

// Take returns the state after an action, with a given score.
func (s *State) Take(action Action, score int32) *State {
	n := &State{Previous: s, Action: action, Score: score, next: s.next}
	switch action {
	case Shift:
		n.below, n.tree = s, noTree
		n.head, n.first, n.next = s.next, s.next, s.next+1
	case LeftArc:
		n.below, n.tree = s.below.below, s.tree
		n.first, n.left, n.leftCount = s.below.first, [2]int{s.below.head, s.left[0]}, s.leftCount+1
	case RightArc:
		n.below, n.tree = s.below.below, s.below.tree
		n.right, n.rightCount = [2]int{s.head, n.right[0]}, n.rightCount+1
	}
	return n
}
