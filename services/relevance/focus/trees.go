package focus

import (
	"slices"

	"tenor/services/relevance/boost"
	"tenor/services/relevance/role"
	"tenor/services/relevance/story"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Trees is Tenor's own classifier. Beyond Figure 4, it sees where an entity
// first appears, its role, and whether the opening tells of a deal or a list.
type Trees struct{ *boost.Model }

// Classify returns calibrated estimates.
func (c Trees) Classify(s *story.Story, roles []role.Estimate) []Estimate {
	p := c.Model.Classify(func(rows *boost.Rows) { Describe(rows, s, roles) })
	estimates := make([]Estimate, len(s.Entities))
	for i := range estimates {
		copy(estimates[i].Probabilities[:], p[i*len(Classes):])
	}
	decide(s, estimates)
	return estimates
}

// standing is what one entity has, for comparison with the rest of its cast.
type standing struct {
	paragraphs, sentences presence
	// leads counts the sentences whose first mention is of it, and heads the paragraphs.
	leads, heads int
	// runs counts its stretches of mentions that no other entity interrupts.
	runs int
	// beside counts its sentences that also mention the top-ranked other entity, and deals those that tell of a deal.
	beside, deals                            int
	names, tickers, expressions, longestList int
	// claims counts the expressions that it is last to be mentioned before, in their paragraph, and quotes its sentences with a number after it.
	claims, quotes int
	// order counts the subjects that appear before it.
	order  int
	inLead bool
}

// survey is what a whole cast has.
type survey struct {
	standings                                            []standing // by rank
	mentions, leads, alone                               topTwo     // among subjects
	subjects, inTitle, inLead, frequent, leading, tagged int
	// acting counts the subjects with a claim, and quoted those with a quote.
	acting, quoted, claimed int
	claims                  topTwo
	total                   int
}

// Shape is that of the model that reads Describe's rows.
var Shape = boost.Shape{Classes: len(Classes), Width: 73}

// Describe writes a row for each entity.
func Describe(rows *boost.Rows, s *story.Story, roles []role.Estimate) {
	if len(s.Entities) == 0 {
		return
	}
	surveys, allMentions := make(map[*story.Cast]*survey, len(s.Casts)), 0
	for _, cast := range s.Casts {
		surveys[cast] = newSurvey(s, cast, roles)
		allMentions += len(cast.Mentions)
	}
	lead := min(s.Lead(), len(s.Sentences)-1)
	title := text.Range{To: s.Sentences[max(s.Lead()-1, 0)].To}
	titleCues, leadDeals := s.CuesIn(title), s.Count(s.Sentences[lead].Range, story.Deal)
	leadMarkets := s.Count(s.Sentences[lead].Range, story.Market)
	for i := range s.Entities {
		e := &s.Entities[i]
		cast := surveys[e.Cast]
		own, n, first := &cast.standings[e.Rank], len(e.Mentions), e.Mentions[0]
		rival := cast.mentions.without(n)
		rows.Levels(
			boost.Share(roles[i].Subject()), e.Cast.Level(),
			boost.Count(n), boost.Count(own.names), boost.Count(e.Rank), boost.Count(own.order), boost.Count(own.tickers),
			boost.Ratio(n, cast.total), boost.Ratio(n, allMentions), boost.Ratio(n, n+rival), boost.Count(rival),
			boost.Ratio(own.leads, own.leads+cast.leads.without(own.leads)), boost.Count(own.leads), boost.Count(own.heads),
			boost.Ratio(own.sentences.alone, own.sentences.alone+cast.alone.without(own.sentences.alone)),
			boost.Ratio(own.sentences.units, len(s.Sentences)), boost.Ratio(own.paragraphs.units, s.Paragraphs()),
			boost.Count(own.sentences.alone), boost.Ratio(own.sentences.shared(), own.sentences.units),
			boost.Count(own.paragraphs.alone), boost.Ratio(own.sentences.span, len(s.Sentences)),
			boost.Ratio(own.sentences.gap, len(s.Sentences)), boost.Ratio(own.runs, n),
			boost.Count(own.beside), boost.Ratio(own.beside, own.sentences.units), boost.Count(own.deals),
			boost.Count(own.expressions), boost.Ratio(own.expressions, len(s.Expressions)), boost.Count(own.longestList),
			boost.Flag(e.InTitle()), boost.Flag(own.inLead), boost.Count(first.From), boost.Count(first.Sentence),
			boost.Ratio(first.From, len(s.Tokens)), boost.Count(first.List.Size),
			boost.Flag(first.List.Before&(story.Preposition|story.Of) != 0), boost.Flag(first.List.Near&(story.Rival|story.Example) != 0),

			boost.Count(len(s.Sentences)), boost.Count(cast.subjects), boost.Count(cast.inTitle), boost.Count(cast.inLead),
			boost.Count(cast.inTitle-int(boost.Flag(e.InTitle()))), boost.Count(cast.frequent), boost.Count(cast.leading), boost.Count(cast.tagged),
			boost.Ratio(cast.mentions.first, cast.total), boost.Ratio(cast.mentions.second, cast.mentions.first),
			boost.Ratio(cast.mentions.first, len(s.Sentences)), boost.Flag(e.Cast.Entities[0].InTitle()),
			boost.Ratio(cast.standings[0].sentences.shared(), cast.standings[0].sentences.units),
			boost.Flag(titleCues&story.Deal != 0), boost.Flag(titleCues&story.Roundup != 0), boost.Flag(titleCues&story.Market != 0),
			boost.Flag(titleCues&story.Number != 0), boost.Count(leadDeals),

			boost.Count(own.claims), boost.Ratio(own.claims, cast.claimed), boost.Ratio(own.claims, own.claims+cast.claims.without(own.claims)),
			boost.Count(own.quotes), boost.Count(cast.acting), boost.Count(cast.quoted), boost.Ratio(cast.acting, cast.subjects),
			boost.Ratio(cast.claims.first, cast.claimed), boost.Ratio(cast.claimed, len(s.Expressions)),
			boost.Ratio(cast.subjects, len(s.Sentences)), boost.Count(leadMarkets), boost.Flag(s.Lead() > 0),
			boost.Ratio(cast.standings[0].paragraphs.span+1, s.Paragraphs()),
		)
		describeTie(rows, s, e)
		if e.InTitle() || own.leads > 0 && 3*n >= rival {
			const most = 24
			for _, word := range s.Words[:min(title.To, most)] {
				rows.Word(0, word.Hash)
			}
		}
		rows.End()
	}
}

// describeTie tells what stands between an entity's first mention and its nearest
// neighbour in the sentence: "buys" makes related topics, and "rises while" a few in turn.
func describeTie(rows *boost.Rows, s *story.Story, e *story.Entity) {
	const longest = 12
	first, mentions := e.Mentions[0], e.Cast.Mentions
	between := text.Range{}
	if i := first.Order - 1; i >= 0 && mentions[i].Sentence == first.Sentence {
		between = text.Range{From: mentions[i].To, To: first.From}
	} else if i := slices.IndexFunc(mentions[first.Order:min(len(mentions), first.Order+4)], func(m *story.Mention) bool { return m.Entity != e }); i > 0 {
		if next := mentions[first.Order+i]; next.Sentence == first.Sentence {
			between = text.Range{From: first.To, To: next.From}
		}
	}
	cues := s.CuesIn(between)
	rows.Levels(
		boost.Count(between.Len()), boost.Flag(cues&story.Clause != 0), boost.Flag(cues&(story.Comma|story.And) != 0),
		boost.Flag(cues&(story.Deal|story.Contest) != 0), boost.Flag(between.Len() > 0 && s.Words[between.To-1].Cue&story.Preposition != 0),
	)
	if first.Sentence <= s.Lead() {
		for i := max(between.From, between.To-longest); i < between.To; i++ {
			rows.Word(1, s.Words[i].Hash)
		}
	}
}

func newSurvey(s *story.Story, cast *story.Cast, roles []role.Estimate) *survey {
	v := &survey{standings: make([]standing, len(cast.Entities))}
	paragraphs, sentences := presences(cast, byParagraph), presences(cast, bySentence)
	paragraph := -1
	for i, m := range cast.Mentions {
		own := &v.standings[m.Entity.Rank]
		if m == m.Entity.Mentions[0] {
			own.order = v.subjects
			v.subjects += int(boost.Flag(roles[m.Entity.Index].Role() == message.Subject))
		}
		own.runs += int(boost.Flag(i == 0 || cast.Mentions[i-1].Entity != m.Entity))
		own.heads += int(boost.Flag(m.Paragraph != paragraph))
		paragraph = m.Paragraph
	}
	for _, x := range s.Expressions {
		if i := story.Following(cast.Mentions, x.To); i > 0 && cast.Mentions[i-1].Paragraph == x.Paragraph {
			v.standings[cast.Mentions[i-1].Entity.Rank].claims++
			v.claimed++
		}
	}
	for rank, e := range cast.Entities {
		own := &v.standings[rank]
		own.paragraphs, own.sentences = paragraphs[rank], sentences[rank]
		own.read(s, e)
		if roles[e.Index].Role() != message.Subject {
			continue
		}
		v.claims.add(own.claims)
		v.acting += int(boost.Flag(own.claims > 0))
		v.quoted += int(boost.Flag(own.quotes > 0))
		v.total += len(e.Mentions)
		v.mentions.add(len(e.Mentions))
		v.leads.add(own.leads)
		v.alone.add(own.sentences.alone)
		v.inTitle += int(boost.Flag(e.InTitle()))
		v.inLead += int(boost.Flag(own.inLead))
		v.frequent += int(boost.Flag(3*len(e.Mentions) >= v.mentions.first && len(e.Mentions) > 1))
		v.leading += int(boost.Flag(own.heads > 0 && own.sentences.alone > 0))
		v.tagged += int(boost.Flag(own.tickers > 0))
	}
	return v
}

// read counts what an entity's own mentions show.
func (own *standing) read(s *story.Story, e *story.Entity) {
	var other *story.Entity
	if len(e.Cast.Entities) > 1 {
		other = e.Cast.Entities[boost.Flag(e.Rank == 0)]
	}
	lead := s.Lead()
	for i, m := range e.Mentions {
		own.names += int(boost.Flag(m.Source.Kind == message.Name))
		own.tickers += int(boost.Flag(m.Source.Kind == message.Name && m.List.Size == 1 && m.List.To > m.To))
		own.longestList = max(own.longestList, m.List.Size)
		if i > 0 && e.Mentions[i-1].Sentence == m.Sentence {
			continue
		}
		own.inLead = own.inLead || m.Sentence == lead
		own.quotes += int(boost.Flag(s.CuesIn(s.Around(text.Range{From: m.From, To: m.List.To}, 0, 5))&story.Number != 0))
		if m.List.Opens {
			own.leads++
			own.expressions += s.ExpressionsIn(m.Sentence)
		}
		if other != nil && other.In(s.Sentences[m.Sentence].Range) {
			own.beside++
			own.deals += int(boost.Flag(s.SentenceCues(m.Sentence)&story.Deal != 0))
		}
	}
}
