package treebank

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"tenor/services/relevance/syntax"
	"tenor/shared/learn"
	"tenor/shared/model"
)

const (
	taggerPasses = 7
	parserPasses = 14
	// folds is the number of taggers that tag the parser's sentences, each not
	// trained on those it tags, so that the parser meets real tagging errors.
	folds = 5
)

// TrainFile returns the model file that some treebanks teach.
func TrainFile(ctx context.Context, paths []string) ([]byte, error) {
	info := model.Info{Name: syntax.Bundled}
	var all []Sentence
	for _, path := range paths {
		sentences, source, err := Read(path)
		if err != nil {
			return nil, err
		}
		all, info.TrainedOn = append(all, sentences...), append(info.TrainedOn, source)
	}
	m, err := Train(ctx, all)
	if err != nil {
		return nil, err
	}
	return model.Encode(info, m.Parts())
}

// Train returns the same model for the same sentences.
func Train(ctx context.Context, sentences []Sentence) (*syntax.Model, error) {
	ids := map[string]int{}
	words := make([][]syntax.Word, len(sentences))
	for i, s := range sentences {
		words[i] = syntax.NewWords(s.Forms)
		for _, tag := range s.Tags {
			ids[tag] = 0
		}
	}
	if len(ids) > syntax.MaxTags {
		return nil, fmt.Errorf("%d tags, but the tagger has room for %d", len(ids), syntax.MaxTags)
	}
	tags := slices.Sorted(maps.Keys(ids))
	for id, tag := range tags {
		ids[tag] = id
	}
	t := trainer{ctx: ctx, sentences: sentences, words: words, tags: tags, ids: ids}
	foldOf := func(i int) int { return i * folds / len(sentences) }
	for fold := range folds {
		tagger := t.tagger(func(i int) bool { return foldOf(i) != fold })
		for i := range words {
			if foldOf(i) == fold {
				tagger.Tag(words[i])
			}
		}
	}
	return &syntax.Model{Tagger: t.tagger(func(int) bool { return true }), Parser: t.parser()}, ctx.Err()
}

type trainer struct {
	ctx       context.Context
	sentences []Sentence
	words     [][]syntax.Word
	tags      []string
	ids       map[string]int
}

// passes visits every sentence some number of times, in shuffled order, unless cancelled.
func (t *trainer) passes(n int, visit func(i int)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range n {
		for _, i := range random.Perm(len(t.sentences)) {
			if t.ctx.Err() != nil {
				return
			}
			visit(i)
		}
	}
}

func (t *trainer) tagger(use func(i int) bool) syntax.Tagger {
	p := newPerceptron()
	tagger := syntax.Tagger{Table: p.table, Tags: t.tags}
	var features []learn.Feature
	t.passes(taggerPasses, func(i int) {
		if !use(i) {
			return
		}
		words := slices.Clone(t.words[i])
		for j, tag := range t.sentences[i].Tags {
			features = tagger.TagWord(words, j, features)
			if want := t.ids[tag]; words[j].Tag != want {
				p.update(features, want, 1)
				p.update(features, words[j].Tag, -1)
			}
		}
		p.examples++
	})
	return syntax.Tagger{Table: p.average(), Tags: t.tags}
}

func (t *trainer) parser() syntax.Parser {
	p := newPerceptron()
	parser := syntax.Parser{Table: p.table}
	t.passes(parserPasses, func(i int) {
		words := t.words[i]
		right, wrong := worstViolation(&parser, words, oracle(projective(t.sentences[i].Heads)))
		var features []learn.Feature
		for ; right != wrong; right, wrong = right.Previous, wrong.Previous {
			features = right.Previous.AppendFeatures(features[:0], words)
			p.update(features, int(right.Action), 1)
			features = wrong.Previous.AppendFeatures(features[:0], words)
			p.update(features, int(wrong.Action), -1)
		}
		p.examples++
	})
	return syntax.Parser{Table: p.average()}
}

// worstViolation returns the true state and the beam's best at the step where
// the best most outscores the truth (Huang, Fayong and Guo 2012), or nil twice.
func worstViolation(parser *syntax.Parser, words []syntax.Word, actions []syntax.Action) (right, wrong *syntax.State) {
	truth := syntax.Start()
	beam := []*syntax.State{truth}
	var worst int32
	for _, action := range actions {
		beam = parser.Advance(words, beam)
		if i := slices.IndexFunc(beam, func(s *syntax.State) bool { return s.Previous == truth && s.Action == action }); i >= 0 {
			truth = beam[i]
		} else {
			truth = truth.Take(action, truth.Score+parser.Scores(words, truth)[action])
		}
		if by := beam[0].Score - truth.Score; beam[0] != truth && by >= worst {
			right, wrong, worst = truth, beam[0], by
		}
	}
	return right, wrong
}

// projective uncrosses a tree's arcs by lifting them to the head's head (Nivre and Nilsson 2005).
func projective(heads []int) []int {
	heads = slices.Clone(heads)
	under := func(word, head int) bool {
		for word >= 0 && word != head {
			word = heads[word]
		}
		return word == head
	}
	for lifted := true; lifted; {
		lifted = false
		for word, head := range heads {
			for between := min(word, head) + 1; head >= 0 && between < max(word, head); between++ {
				if !under(between, head) {
					heads[word], lifted = heads[head], true
					break
				}
			}
		}
	}
	return heads
}

// oracle returns the actions that build a tree, or nil if it has several roots.
func oracle(heads []int) []syntax.Action {
	unattached := make([]int, len(heads)) // each word's children that are not yet its
	for _, head := range heads {
		if head >= 0 {
			unattached[head]++
		}
	}
	var actions []syntax.Action
	for s, shifted := syntax.Start(), 0; len(actions) < 2*len(heads)-1; s = s.Take(actions[len(actions)-1], 0) {
		switch top, second := s.Top(); {
		case second >= 0 && heads[second] == top:
			actions = append(actions, syntax.LeftArc)
			unattached[top]--
		case second >= 0 && heads[top] == second && unattached[top] == 0:
			actions = append(actions, syntax.RightArc)
			unattached[second]--
		case shifted < len(heads):
			actions = append(actions, syntax.Shift)
			shifted++
		default:
			return nil
		}
	}
	return actions
}
