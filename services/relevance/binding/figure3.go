package binding

import (
	"slices"
	"strings"

	"tenor/services/relevance/story"
	"tenor/shared/learn"
	"tenor/shared/text"
)

// The properties of Figure 3.
var (
	expressionPiece = learn.Name("SE")
	targetPiece     = learn.Name("TARGET")
	otherPiece      = learn.Name("OTHER")
	breakPiece      = learn.Name("BR")
	startPiece      = learn.Name("DOCSTART")
	endPiece        = learn.Name("DOCEND")
	capsFragment    = learn.Name("CAPS")
	numsFragment    = learn.Name("NUMS")
	synLenTarget    = learn.Name("SYNLENTARGET")
	synLenOther     = learn.Name("SYNLENOTHER")

	// Figure 3 leaves a fragment's properties open, and gives a plain one none.
	// Each has one of these two, by whether a sentence ends in it.
	plainFragment = learn.Name("TEXT")
	stopFragment  = learn.Name("STOP")
)

// longestSequence is the most pieces in a feature.
const longestSequence = 6

// piece is a part of a story. A mention's property depends on the entity that is asked about.
type piece struct {
	properties []learn.Feature
	mention    *story.Mention
}

// pieces is a story cut up for one type of entity.
type pieces struct {
	all []piece
	at  map[*story.Expression]int
}

// Figure3 makes the features of section IV-E for a parsed story.
type Figure3 struct {
	story  *story.Story
	known  Known
	pieces map[*story.Cast]*pieces
	inputs []learn.Input
}

// NewFigure3 cuts a story into pieces.
func NewFigure3(s *story.Story, known Known) *Figure3 {
	f := &Figure3{story: s, known: known, pieces: map[*story.Cast]*pieces{}}
	for _, cast := range s.Casts {
		f.pieces[cast] = cut(s, cast)
	}
	return f
}

// Inputs returns a pair's features, which are valid until the next call: every
// run of pieces that holds the expression, with one property from each piece.
func (f *Figure3) Inputs(p Pair) []learn.Input {
	cut := f.pieces[p.Entity.Cast]
	centre := cut.at[p.Expression]
	from, to := max(0, centre-longestSequence+1), min(len(cut.all), centre+longestSequence)
	window := make([][]learn.Feature, 0, 2*longestSequence)
	for _, piece := range cut.all[from:to] {
		switch {
		case piece.mention == nil:
			window = append(window, piece.properties)
		case p.Entity.In(piece.mention.Range):
			window = append(window, []learn.Feature{targetPiece})
		default:
			window = append(window, []learn.Feature{otherPiece})
		}
	}
	centre -= from
	window[centre] = f.ownProperties(p)
	f.inputs = f.inputs[:0]
	for start := range centre + 1 {
		f.extend(learn.Feature(centre-start), window[start:min(len(window), start+longestSequence)], centre-start)
	}
	return f.inputs
}

// extend adds every sequence that goes on from a prefix into the rest, where the expression is some way ahead.
func (f *Figure3) extend(prefix learn.Feature, rest [][]learn.Feature, ahead int) {
	if len(rest) == 0 {
		return
	}
	for _, property := range rest[0] {
		sequence := prefix.And(property)
		if ahead <= 0 {
			f.inputs = append(f.inputs, sequence.On(learn.Columns{From: relevant, To: relevant + 1}))
		}
		f.extend(sequence, rest[1:], ahead-1)
	}
}

// ownProperties describes the expression being judged. It carries the entity's focus, so that any sequence can depend on that.
func (f *Figure3) ownProperties(p Pair) []learn.Feature {
	properties := []learn.Feature{expressionPiece}
	target, other := linksTo(f.story, p)
	if target <= closeLinks {
		properties = append(properties, synLenTarget.Is(max(target, 1)))
	}
	if other <= closeLinks {
		properties = append(properties, synLenOther.Is(max(other, 1)))
	}
	if focus := f.known.Foci[p.Entity.Index].Focus; focus != "" {
		properties = append(properties, learn.Name(string(focus)))
	}
	return properties
}

func cut(s *story.Story, cast *story.Cast) *pieces {
	c := &pieces{at: map[*story.Expression]int{}}
	c.add(startPiece)
	mentions, expressions, done := cast.Mentions, s.Expressions, 0
	for len(mentions)+len(expressions) > 0 {
		if len(mentions) == 0 || len(expressions) > 0 && expressions[0].From < mentions[0].From {
			x := &expressions[0]
			c.addText(s, done, x.From)
			c.at[x] = len(c.all)
			c.add(expressionPiece)
			expressions, done = expressions[1:], max(done, x.To)
			continue
		}
		m := mentions[0]
		if m.Order == 0 || !m.Overlaps(cast.Mentions[m.Order-1].Range) {
			c.addText(s, done, m.From)
			c.all = append(c.all, piece{mention: m})
		}
		mentions, done = mentions[1:], max(done, m.To)
	}
	c.addText(s, done, len(s.Tokens))
	c.add(endPiece)
	return c
}

func (c *pieces) add(properties ...learn.Feature) {
	c.all = append(c.all, piece{properties: properties})
}

// addText adds the fragments and paragraph breaks before token to, from token from.
func (c *pieces) addText(s *story.Story, from, to int) {
	start := from
	for i := from; i <= to; i++ {
		breaks := i > 0 && i < len(s.Tokens) && s.SentenceOf(i).Paragraph != s.SentenceOf(i-1).Paragraph
		if (breaks || i == to) && start < i {
			c.add(fragmentProperties(s, text.Range{From: start, To: i})...)
			start = i
		}
		if breaks {
			c.add(breakPiece)
		}
	}
}

func fragmentProperties(s *story.Story, r text.Range) []learn.Feature {
	properties := []learn.Feature{plainFragment}
	if s.SentenceOf(r.From).To <= r.To {
		properties[0] = stopFragment
	}
	inCapitals := func(t text.Token) bool {
		return len(t.Text) > 1 && t.Text == strings.ToUpper(t.Text) && t.Text != strings.ToLower(t.Text)
	}
	if slices.ContainsFunc(s.In(r), inCapitals) {
		properties = append(properties, capsFragment)
	}
	if s.CuesIn(r)&story.Number != 0 {
		properties = append(properties, numsFragment)
	}
	return properties
}
