package binding

import (
	"tenor/services/relevance/boost"
	"tenor/services/relevance/story"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Uses of words.
const (
	afterOwnBefore = iota // the word after the entity's mention before the expression
	beforeOwnBefore
	beforeOwnAfter
	leadIn // the word before the expression
	sentenceStart
	unnamed // a word of a clause that names no one
)

const far = boost.Levels - 1

// candidate is how one entity stands toward one expression.
type candidate struct {
	before, after *story.Mention // its nearest mentions; one inside the expression is after
	name          *story.Mention // its last name before
	// attention sums its earlier mentions, the recent and prominent ones counting most.
	attention float32
	// pull is a first guess at its claim, which picks the rival that others are measured against.
	pull float32
}

// Shape is that of the model that reads Describe's rows.
var Shape = boost.Shape{Classes: Labels, Width: 94}

// Describe writes a row for each of some pairs, in which those of one expression and type are together.
func Describe(rows *boost.Rows, s *story.Story, known Known, pairs []Pair) {
	tones := ownTones(s)
	for len(pairs) > 0 {
		n := 1
		for n < len(pairs) && pairs[n].Expression == pairs[0].Expression && pairs[n].Entity.Cast == pairs[0].Entity.Cast {
			n++
		}
		describeContest(rows, s, known, tones, pairs[:n])
		pairs = pairs[n:]
	}
}

// describeContest writes the rows of the entities that compete for one expression.
func describeContest(rows *boost.Rows, s *story.Story, known Known, tones []tone, pairs []Pair) {
	x, cast := pairs[0].Expression, pairs[0].Entity.Cast
	var candidates [MaxCandidates]candidate
	var sides [MaxCandidates][2]side
	var attention, pull float32
	for i, p := range pairs {
		c := newCandidate(s, known, p)
		candidates[i], sides[i] = c, [2]side{sideBefore(s, x, c.before), sideAfter(s, x, c.after)}
		attention, pull = attention+c.attention, pull+c.pull
	}
	shared := describeExpression(s, x, cast)
	previous, next := neighbours(cast.Mentions, x.From)
	for i, p := range pairs {
		e, c := p.Entity, &candidates[i]
		rows.Levels(shared[:]...)
		describeEntity(rows, s, known, e)
		rows.Levels(sides[i][0][:]...)
		rows.Levels(sides[i][1][:]...)
		rival := strongestRival(candidates[:len(pairs)], i)
		if rival >= 0 {
			r := pairs[rival].Entity.Index
			rows.Levels(sides[rival][0][:brief]...)
			rows.Levels(sides[rival][1][:brief]...)
			rows.Levels(boost.Share(known.Foci[r].Topic()), boost.Share(c.pull/(c.pull+candidates[rival].pull)))
		} else {
			rows.Levels(absent[:brief]...)
			rows.Levels(absent[:brief]...)
			rows.Levels(0, far)
		}
		own := tones[e.Index]
		rows.Levels(
			listsApart(c.before, previous), listsApart(next, c.after),
			boost.Share(c.attention/(attention+1e-6)), boost.Share(c.attention/(c.attention+1)), boost.Share(c.pull/pull),
			boost.Share(0.5+float32(x.Sign())*own.sum/(2*own.count+1)),
			boost.Flag(c.before != nil && c.before.Paragraph == x.Paragraph && opensParagraph(cast, c.before)),
		)
		describeNames(rows, x, candidates[:len(pairs)], c)
		describeWords(rows, s, x, c, previous)
		rows.End()
	}
}

// describeNames looks past pronouns and nouns, which may have been given to the wrong entity, and at an object just ahead.
func describeNames(rows *boost.Rows, x *story.Expression, candidates []candidate, c *candidate) {
	since, namedLater := uint8(far), 0
	if c.name != nil {
		since = boost.Count(x.Sentence - c.name.Sentence)
	}
	for _, other := range candidates {
		if other.name != nil && (c.name == nil || other.name.List.From > c.name.List.From) {
			namedLater++
		}
	}
	ahead := c.after != nil && c.after.Sentence == x.Sentence && c.after.From-x.To < 4
	rows.Levels(since, boost.Count(namedLater), boost.Flag(c.name != nil && c.name.List.Opens),
		boost.Flag(ahead && c.after.From < x.To), boost.Flag(ahead && c.after.List.Before&story.Preposition != 0))
}

func newCandidate(s *story.Story, known Known, p Pair) candidate {
	const remembered = 6
	x, mentions := p.Expression, p.Entity.Mentions
	var c candidate
	i := story.Following(mentions, x.From)
	for _, m := range mentions[max(0, i-remembered):i] {
		back := float32(x.Sentence - m.Sentence)
		c.attention += prominence(m) / (1 + back*back/2)
		if c.before = m; m.Source.Kind == message.Name {
			c.name = m
		}
	}
	c.pull = 0.02 + c.attention/4
	if f := known.Foci[p.Entity.Index]; f.Focus != "" {
		c.pull += f.Topic() / 4
	}
	if m := c.before; m != nil && m.Sentence == x.Sentence {
		c.pull += prominence(m) * 16 / float32(4+max(0, x.From-m.List.To))
	}
	if i < len(mentions) {
		c.after = mentions[i]
		if m := c.after; m.Sentence == x.Sentence {
			c.pull += 4 / float32(3+max(0, m.List.From-x.To))
		}
	}
	c.pull *= 0.05 + known.Roles[p.Entity.Index].Subject()
	return c
}

// prominence is highest for a likely grammatical subject, as in centering theory.
func prominence(m *story.Mention) float32 {
	weight := float32(0.5)
	if m.List.Opens {
		weight = 1
	}
	if m.List.Before&story.Preposition != 0 || m.List.Near&(story.Rival|story.Example) != 0 {
		weight /= 2
	}
	return weight
}

// strongestRival returns the candidate with most pull that is not in a list with candidate i, or -1.
func strongestRival(candidates []candidate, i int) int {
	own, rival := candidates[i].before, -1
	for j := range candidates {
		c := &candidates[j]
		together := j == i || own != nil && c.before != nil && own.List == c.before.List
		if !together && (rival < 0 || c.pull > candidates[rival].pull) {
			rival = j
		}
	}
	return rival
}

// listsApart is how many lists from the second mention back to the first, or the reverse.
func listsApart(a, b *story.Mention) uint8 {
	if a == nil || b == nil {
		return far
	}
	return boost.Count(b.List.Order - a.List.Order)
}

func opensParagraph(cast *story.Cast, m *story.Mention) bool {
	first := story.Following(cast.Mentions, m.List.From)
	return first == 0 || cast.Mentions[first-1].Paragraph != m.Paragraph
}

func describeEntity(rows *boost.Rows, s *story.Story, known Known, e *story.Entity) {
	f := known.Foci[e.Index].Probabilities
	rows.Levels(
		boost.Share(f[0]), boost.Share(f[1]), boost.Share(f[2]), boost.Share(f[3]), boost.Share(known.Roles[e.Index].Subject()),
		boost.Count(len(e.Mentions)), boost.Ratio(len(e.Mentions), len(e.Cast.Mentions)), boost.Ratio(len(e.Mentions), len(s.Sentences)),
		boost.Count(e.Rank), boost.Flag(e.InTitle()),
	)
}

// describeExpression returns the measures that are the same for every entity of a type.
func describeExpression(s *story.Story, x *story.Expression, cast *story.Cast) [26]uint8 {
	sentence := s.Sentences[x.Sentence].Range
	first, last := story.Following(cast.Mentions, sentence.From), story.Following(cast.Mentions, sentence.To)
	previous, _ := neighbours(cast.Mentions, x.From)
	opening, silence := text.Range{From: sentence.From, To: x.From}, uint8(far)
	clause := text.Range{From: sentence.From, To: x.To}
	if previous != nil {
		silence, clause.From = boost.Count(x.Sentence-previous.Sentence), max(clause.From, min(previous.To, x.From))
	}
	gap, kind, nearest := describeOtherTypes(s, x, cast, previous)
	inside, cues := s.CuesIn(x.Range), s.CuesIn(opening)
	return [...]uint8{
		cast.Level(), boost.Count(len(cast.Entities)), boost.Count(x.Sentence), boost.Ratio(x.From, len(s.Tokens)),
		boost.Count(opening.Len()), boost.Count(x.Len()), silence,
		boost.Count(last - first), boost.Count(s.ExpressionsIn(x.Sentence)),
		boost.Count(s.Count(clause, story.Market)), boost.Flag(s.SentenceCues(x.Sentence)&story.Market != 0),
		boost.Count(s.Count(text.Range{From: max(clause.From, sentence.From+1), To: x.From}, story.Capital)),
		boost.Flag((cues|inside)&story.We != 0), boost.Flag(cues&story.Anaphor != 0), boost.Flag((cues|inside)&story.Stock != 0),
		boost.Flag(inside&(story.Contest|story.Rival) != 0), boost.Flag(inside&story.Deal != 0), boost.Flag(inside&story.Number != 0),
		boost.Count(s.HeadingsAround(x.Sentence)), boost.Count(s.ProseAfter(x.Sentence)), boost.Count(s.Count(sentence, story.Debris)),
		boost.Flag(s.SentenceCues(x.Sentence)&story.Quote != 0), boost.Count(s.Count(sentence, story.Number)),
		boost.Count(gap), kind, boost.Flag(nearest),
	}
}

// describeOtherTypes finds the last mention of another type in the sentence before the
// expression's end: how far back it is, its type, and whether it is nearer than the cast's own.
func describeOtherTypes(s *story.Story, x *story.Expression, cast *story.Cast, own *story.Mention) (gap int, kind uint8, nearest bool) {
	var last *story.Mention
	for _, other := range s.Casts {
		if other == cast || other.Type == message.Person { // most story sets leave people unlabelled
			continue
		}
		if m, _ := neighbours(other.Mentions, x.To); m != nil && m.Sentence == x.Sentence && (last == nil || m.From > last.From) {
			last = m
		}
	}
	if last == nil {
		return text.MaxSentence, far, false
	}
	return x.From - last.To, last.Entity.Cast.Level(), own == nil || last.From > own.From
}

// side is the measures of a mention on one side of an expression. The first few, brief, are kept for a rival.
type side [16]uint8

const brief = 6

var absent = side{far, far, far, far, far, far, far, far}

func sideBefore(s *story.Story, x *story.Expression, m *story.Mention) side {
	if m == nil {
		return absent
	}
	return describeSide(s, x, m, text.Range{From: m.List.To, To: x.From}, x.Sentence-m.Sentence, x.Paragraph-m.Paragraph)
}

func sideAfter(s *story.Story, x *story.Expression, m *story.Mention) side {
	if m == nil {
		return absent
	}
	return describeSide(s, x, m, text.Range{From: x.To, To: m.List.From}, m.Sentence-x.Sentence, m.Paragraph-x.Paragraph)
}

func describeSide(s *story.Story, x *story.Expression, m *story.Mention, between text.Range, sentences, paragraphs int) side {
	list := m.List
	commas, clauses, relatives := uint8(far), uint8(far), uint8(far)
	var scope uint8
	if sentences == 0 {
		commas, clauses, relatives = 0, 0, 0
		for i := between.From; i < between.To; i++ {
			cue := s.Words[i].Cue
			commas += boost.Flag(cue&story.Comma != 0)
			clauses += boost.Flag(cue&story.Clause != 0) + 2*boost.Flag(cue&story.Contrast != 0)
			relatives += boost.Flag(cue&story.Relative != 0)
		}
		scope = agreement(x, m)
	}
	return side{
		boost.Count(sentences), boost.Count(between.Len() + 1), min(commas, far), min(clauses, far),
		boost.Flag(list.Opens), boost.Flag(list.Before&(story.Preposition|story.Of) != 0),
		boost.Count(paragraphs), min(relatives, far), boost.Count(list.Size), boost.Count(list.From - s.Sentences[m.Sentence].From),
		boost.Flag(list.Before&(story.Clause|story.Comma|story.And) != 0), boost.Flag(list.Near&(story.Rival|story.Example) != 0),
		boost.Flag(list.After&story.Possessive != 0) + 2*boost.Flag(list.After&story.Comma != 0),
		boost.Flag(list.After&(story.Speech|story.Analyst) != 0),
		boost.Flag(m.Source.Kind == message.Nominal) + 2*boost.Flag(m.Source.Kind == message.Pronoun), scope,
	}
}

// agreement is how far the scope model gave a mention the expression's sign. It is 0 if that never saw the mention.
func agreement(x *story.Expression, m *story.Mention) uint8 {
	if m.Source.Sentiment == "" {
		return 0
	}
	p := m.Source.Probabilities
	return max(1, boost.Share(0.5+x.Sign()*(p.Positive-p.Negative)/2))
}

// tone sums the signs of the expressions that follow an entity's mention in their sentence.
type tone struct{ sum, count float32 }

func ownTones(s *story.Story) []tone {
	tones := make([]tone, len(s.Entities))
	for _, cast := range s.Casts {
		for i := range s.Expressions {
			x := &s.Expressions[i]
			if m, _ := neighbours(cast.Mentions, x.From); m != nil && m.Sentence == x.Sentence {
				tones[m.Entity.Index].sum += float32(x.Sign())
				tones[m.Entity.Index].count++
			}
		}
	}
	return tones
}

func describeWords(rows *boost.Rows, s *story.Story, x *story.Expression, c *candidate, previous *story.Mention) {
	const reach = 8
	named := false
	if m := c.before; m != nil && m.Sentence == x.Sentence {
		rows.Word(afterOwnBefore, s.HashAt(m.List.To-1, 1))
		rows.Word(beforeOwnBefore, s.HashAt(m.List.From, -1))
		rows.Word(leadIn, s.HashAt(x.From, -1))
		named = true
	}
	if m := c.after; m != nil && m.Sentence == x.Sentence {
		rows.Word(beforeOwnAfter, s.HashAt(m.List.From, -1))
		named = true
	}
	if named || previous != nil && previous.Sentence == x.Sentence {
		return
	}
	rows.Word(sentenceStart, s.Words[s.Sentences[x.Sentence].From].Hash)
	for i := s.Around(x.Range, reach, 0).From; i < min(x.To, x.From+reach); i++ {
		rows.Word(unnamed, s.Words[i].Hash)
	}
}
