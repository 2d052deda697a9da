package syntax

import (
	"math/bits"

	"tenor/shared/learn"
)

// AppendFeatures describes a state with the templates of Huang and Sagae (2010)
// and Zhang and Nivre (2011). A function word hangs from the left of its phrase
// in Universal Dependencies, so left children's forms stand in for arc labels.
func (s *State) AppendFeatures(features []learn.Feature, words []Word) []learn.Feature {
	at := func(i int) (form, tag learn.Feature) {
		w := wordAt(words, i)
		return w.form, learn.Feature(w.Tag + 2)
	}
	tagAt := func(i int) learn.Feature { return learn.Feature(wordAt(words, i).Tag + 2) }
	s1 := s.under()
	s2 := s1.under()
	w0, t0 := at(s.head)
	w1, t1 := at(s1.head)
	w2, t2 := at(s2.head)
	qw0, qt0 := at(s.next)
	qw1, qt1 := at(s.next + 1)
	qt2 := tagAt(s.next + 2)
	lw0, lt0 := at(s.left[0])
	rw0, rt0 := at(s.right[0])
	lw1, lt1 := at(s1.left[0])
	rw1, rt1 := at(s1.right[0])
	llw0, llt0 := at(s.left[1])
	llw1, llt1 := at(s1.left[1])
	rrt0, rrt1 := tagAt(s.right[1]), tagAt(s1.right[1])
	firstW, firstT := at(s.first)
	lastW1, lastT1 := at(s.first - 1)
	wt0, wt1, qwt0, tags, forms := w0.And(t0), w1.And(t1), qw0.And(qt0), t0.And(t1), w0.And(w1)
	distance := s.head - s1.head
	if distance > 4 {
		distance = 2 + bits.Len(uint(distance))
	}
	features = append(features,
		w0, t0, wt0, w1, t1, wt1, qw0, qt0, qwt0, qw1, qt1, w2, t2,
		forms, tags, wt0.And(t1), t0.And(wt1), w0.And(t1), t0.And(w1), t0.And(qt0), w0.And(qw0), t0.And(qw0), w0.And(qt0),
		t0.And(qt0).And(qt1), tags.And(qt0), w0.And(qt0).And(qt1), t1.And(w0).And(qt0), tags.And(qw0), qt0.And(qt1).And(qt2),
		t0.And(qw0).And(qt1), tags.And(qt0).And(qt1), t0.And(qt0).And(qt1).And(qt2),
		tags.And(t2), tags.And(w2), tags.And(t2).And(qt0), tags.And(t2).And(tagAt(s2.under().head)), t2.And(t1).And(lw0),
		tags.And(lt0), tags.And(rt0), tags.And(lt1), tags.And(rt1), t1.And(w0).And(lt0), t1.And(w0).And(rt1), w1.And(t0).And(lt0),
		lw0, rw0, lw1, rw1, llw0, tags.And(lw0), tags.And(lw1), tags.And(rw1), tags.And(rw0), w1.And(lw0), w0.And(lw0).And(t1),
		w2.And(lw0).And(t1), tags.And(lw0).And(lw1), tags.And(lt0).And(lt1), tags.And(lt0).And(rt1), tags.And(llw0), tags.And(llw1),
		t0.And(lt0).And(llt0), tags.And(lt0).And(llt0), t1.And(lt1).And(llt1), t0.And(rt0).And(rrt0), t1.And(rt1).And(rrt1),
		t0.And(lt0).And(qt0), t0.And(lw0).And(qw0), w1.And(rw1), w1.And(rt1).And(t0),
		t0.Is(distance), t1.Is(distance), w0.Is(distance), w1.Is(distance), tags.Is(distance), tags.And(lt0).Is(distance),
		t0.Is(s.leftCount), t0.Is(s.rightCount), t1.Is(s1.leftCount), t1.Is(s1.rightCount), w1.Is(s1.rightCount), w0.Is(s.leftCount),
		tags.And(firstT).And(lastT1), tags.And(firstW), tags.And(lastW1), t0.And(tagAt(s.next-1)).And(qt0),
		wordAt(words, s.head).endings[2].And(t1), wordAt(words, s1.head).endings[2].And(t0),
		wordAt(words, s.head).shape.And(wordAt(words, s1.head).shape).And(tags),
	)
	number(features)
	return features
}
