package role

import (
	"tenor/services/relevance/boost"
	"tenor/services/relevance/story"
	"tenor/shared/message"
)

// A clue is a sign, at one mention, of a role.
const (
	afterAnalyst = iota // "an analyst at X", "polled by X"
	beforeAnalyst
	afterSpeech // "according to X"
	beforeSpeech
	rates
	bracketed
	unpunctuated // a link, caption or heading
	titleCase
	debris
	nearExpression
	opens
	hasTicker
	listed
	afterPreposition
	possessive
	quoted
	late
	polar
	clues

	sourceLike      = 1<<afterAnalyst | 1<<beforeAnalyst | 1<<afterSpeech | 1<<rates
	boilerplateLike = 1<<bracketed | 1<<unpunctuated | 1<<titleCase | 1<<debris
)

// Uses of words.
const (
	inName = iota
	before1
	before2
	after1
	after2
	nearby
	firstWord
)

// Shape is that of the model that reads Describe's rows.
var Shape = boost.Shape{Classes: len(Classes), Width: 45}

// Describe writes a row for each entity.
func Describe(rows *boost.Rows, s *story.Story) {
	for i := range s.Entities {
		e := &s.Entities[i]
		describeMentions(rows, s, e)
		first, last := e.Mentions[0], e.Mentions[len(e.Mentions)-1]
		name := s.CuesIn(first.Range)
		rows.Levels(
			boost.Count(len(e.Mentions)), boost.Count(e.Rank), boost.Ratio(len(e.Mentions), len(e.Cast.Mentions)),
			boost.Count(len(e.Cast.Entities)), boost.Count(len(s.Sentences)), boost.Flag(e.InTitle()),
			boost.Count(first.Sentence), boost.Count(first.From), boost.Ratio(first.From, len(s.Tokens)),
			boost.Count(len(s.Sentences)-1-last.Sentence), boost.Count(last.Sentence-first.Sentence),
			boost.Flag(name&story.Broker != 0), boost.Flag(name&story.Outlet != 0),
			boost.Count(s.Sentences[first.Sentence].Len()), boost.Share(s.CapitalsIn(first.Sentence)),
			boost.Count(s.Count(s.Sentences[first.Sentence].Range, story.Debris)), boost.Count(s.MentionsIn(first.Sentence)),
			e.Cast.Level(), boost.Count(s.HeadingsAround(first.Sentence)), boost.Count(s.ProseAfter(first.Sentence)),
			boost.Count(s.HeadingsAround(last.Sentence)), boost.Count(s.ProseAfter(0)),
			boost.Count(s.Count(s.Sentences[max(first.Sentence-1, 0)].Range, story.Debris)),
		)
		describeWords(rows, s, e)
		rows.End()
	}
}

// describeMentions writes how often each clue holds. One plain mention makes a subject, so those are counted too.
func describeMentions(rows *boost.Rows, s *story.Story, e *story.Entity) {
	const most = 12
	var counts [clues]int
	names, plain, unlikeSource, unlikeBoilerplate := 0, 0, 0, 0
	for _, m := range e.Mentions {
		if names == most || names > 0 && (m.Source.Kind == message.Pronoun || m.Source.Kind == message.Nominal) {
			continue
		}
		names++
		found := cluesAt(s, m)
		for clue := range counts {
			counts[clue] += found >> clue & 1
		}
		plain += int(boost.Flag(found&(sourceLike|boilerplateLike) == 0))
		unlikeSource += int(boost.Flag(found&sourceLike == 0))
		unlikeBoilerplate += int(boost.Flag(found&boilerplateLike == 0))
	}
	for _, count := range counts {
		rows.Levels(boost.Ratio(count, names))
	}
	rows.Levels(boost.Count(names), boost.Count(plain), boost.Count(unlikeSource), boost.Count(unlikeBoilerplate))
}

func cluesAt(s *story.Story, m *story.Mention) (found int) {
	list, sentence := m.List, s.Sentences[m.Sentence]
	around := s.Around(list.Range, 7, 4)
	before, after := around, around
	before.To, after.From = list.From, list.To
	ahead, behind := s.CuesIn(after), s.CuesIn(before)
	for clue, holds := range [clues]bool{
		afterAnalyst:     behind&story.Analyst != 0 && list.Before&(story.Preposition|story.Of) != 0,
		beforeAnalyst:    ahead&story.Analyst != 0,
		afterSpeech:      list.Near&story.Speech != 0 && list.Before&story.Preposition != 0,
		beforeSpeech:     ahead&story.Speech != 0,
		rates:            s.SentenceCues(m.Sentence)&story.Rating != 0 && s.CuesIn(m.Range)&story.Broker != 0,
		bracketed:        list.Before&story.Opening != 0,
		unpunctuated:     s.HeadingsAround(m.Sentence) > 0,
		titleCase:        m.Paragraph > 0 && s.CapitalsIn(m.Sentence) > 0.55,
		debris:           s.SentenceCues(m.Sentence)&story.Debris != 0 && s.Count(sentence.Range, story.Debris) > 1,
		nearExpression:   s.ExpressionsIn(m.Sentence) > 0,
		opens:            list.From == sentence.From,
		hasTicker:        list.Size == 1 && list.To > m.To,
		listed:           list.Size > 1,
		afterPreposition: list.Before&story.Preposition != 0,
		possessive:       list.After&story.Possessive != 0,
		quoted:           s.SentenceCues(m.Sentence)&story.Quote != 0,
		late:             m.Paragraph > 2 && 5*m.From > 4*len(s.Tokens),
		polar:            m.Source.Sentiment == message.Positive || m.Source.Sentiment == message.Negative,
	} {
		found |= int(boost.Flag(holds)) << clue
	}
	return found
}

func describeWords(rows *boost.Rows, s *story.Story, e *story.Entity) {
	const mentions, reach = 2, 6
	first := e.Mentions[0]
	for i := first.From; i < min(first.To, first.From+reach); i++ {
		rows.Word(inName, s.Words[i].Hash)
	}
	for _, m := range e.Mentions[:min(mentions, len(e.Mentions))] {
		list := m.List
		rows.Word(before1, s.HashAt(list.From, -1))
		rows.Word(before2, s.HashAt(list.From, -2))
		rows.Word(after1, s.HashAt(list.To-1, 1))
		rows.Word(after2, s.HashAt(list.To-1, 2))
		rows.Word(firstWord, s.Words[s.Sentences[m.Sentence].From].Hash)
		if len(e.Mentions) > mentions {
			continue
		}
		around := s.Around(list.Range, reach, reach)
		for i := around.From; i < list.From; i++ {
			rows.Word(nearby, s.Words[i].Hash)
		}
		for i := list.To; i < around.To; i++ {
			rows.Word(nearby, s.Words[i].Hash)
		}
	}
}
