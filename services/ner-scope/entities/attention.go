package entities

import (
	"math"
	"slices"
	"strings"

	"tenor/shared/message"
	"tenor/shared/text"
)

// referent is an entity, and how much a reader has it in mind.
type referent struct {
	*Entity
	salience float64 // as of sentence seen
	seen     int
	standing float64 // grows with its names in the whole story, and does not fade
	leads    bool    // it is more than an aside in sentence seen
	// introduced says that it has been more than an aside, and isSource that it has been one.
	introduced, isSource bool
}

// What a mention adds to salience, which halves with each sentence (after Lappin and Leass, 1994).
const (
	// openingWeight is for a paragraph's first words, which often change the topic.
	openingWeight = 2.0
	subjectWeight = 1.0
	anaphorWeight = 0.9
	objectWeight  = 0.35
	asideWeight   = 0.02
	// standingWeight lets the story's topic outlast a name that was mentioned in passing.
	standingWeight = 0.14
	// titleWeight is the further standing of the first entity that a title names.
	titleWeight = 0.18
	// remembered bounds the entities in mind, and so the work for each pronoun.
	remembered = 12
)

// attention is the entities that a pronoun or noun could now refer to.
type attention struct {
	now    int // the sentence, counting from 1
	inMind []*referent
	here   []*referent // those of this sentence, in order, less asides
	actor  *referent   // the subject of this sentence's latest clause
}

func (a *attention) nextSentence() { a.now, a.here, a.actor = a.now+1, a.here[:0], nil }

func (a *attention) score(who *referent) float64 {
	return math.Ldexp(who.salience, who.seen-a.now) + who.standing
}

func (a *attention) notice(who *referent, weight float64) {
	if who.seen != a.now {
		who.salience, who.seen, who.leads = math.Ldexp(who.salience, who.seen-a.now), a.now, false
	}
	if !who.leads {
		who.salience += weight
		if who.leads = weight > asideWeight; who.leads {
			who.introduced = true
			a.here = append(a.here, who)
		}
	}
	if slices.Contains(a.inMind, who) {
		return
	}
	if len(a.inMind) < remembered {
		a.inMind = append(a.inMind, who)
		return
	}
	faintest := 0
	for i, other := range a.inMind {
		if a.score(other) < a.score(a.inMind[faintest]) {
			faintest = i
		}
	}
	a.inMind[faintest] = who
}

// likeliest returns the most salient entity that fits, if there is one.
func (a *attention) likeliest(fits func(*referent) bool) (best *referent) {
	for _, who := range a.inMind {
		if who.introduced && fits(who) && (best == nil || a.score(who) > a.score(best)) {
			best = who
		}
	}
	return best
}

// first returns this sentence's first entity that fits.
func (a *attention) first(fits func(*referent) bool) *referent {
	if i := slices.IndexFunc(a.here, fits); i >= 0 {
		return a.here[i]
	}
	return nil
}

// antecedent returns what "it" or "its" means: the subject of the latest clause, if this sentence has named one.
func (a *attention) antecedent() *referent {
	if a.actor != nil {
		return a.actor
	}
	return a.likeliest(isThing)
}

func isCompany(who *referent) bool { return who.Type == message.Company }
func isListed(who *referent) bool  { return isCompany(who) && !who.isSource }
func isThing(who *referent) bool   { return who.Type != message.Person && who.Type != message.Disease }

// weightAt returns how much attention a name draws: most if it looks like the subject of a clause.
func (r *reader) weightAt(name text.Range) float64 {
	before, after := lower(r.beside(name.From, -1)), r.beside(name.To-1, 1)
	switch {
	case name.From > 0 && r.SentenceOf(name.From-1).Paragraph != r.sentence.Paragraph:
		return openingWeight
	case r.owners[name.From].Type == message.Person:
		return subjectWeight
	case before == "of" && holdings[lower(r.beside(name.From, -2))] && r.actor == nil:
		return subjectWeight
	case prepositions[before]:
		return objectWeight
	case r.actor == nil || isWord(after) && followsSubject(after) && clauseOpeners[before]:
		return subjectWeight
	}
	return objectWeight
}

var (
	prepositions  = text.Words("like unlike than including rival rivals competitor against versus vs. with from by of to in at on for")
	holdings      = text.Words("shares stock")
	clauseOpeners = text.Words(", ; : but so while as after because that when if though although whereas since said")
	// sourceNouns follow a name that only speaks of others, and sourceCues come before one.
	sourceNouns = text.Words(`analyst analysts strategist strategists economist economists rank consensus estimate data poll survey
		thinks upgraded downgraded upgrades downgrades reiterated initiated maintained rates`)
	sourceCues = text.Words("according analyst analysts strategist strategists economist economists manager polled surveyed compiled interview")
)

// isAside reports whether a name is only a source or a dateline, which "the company" does not mean.
func (r *reader) isAside(name text.Range) bool {
	last := name.To - 1
	before, after, then := r.beside(name.From, -1), lower(r.beside(last, 1)), r.beside(last, 2)
	switch {
	case before == "/" && after == "/", before == "(" && after == ")" && then != "" && strings.Contains("--–—", then):
		return true
	case after == "reported" || after == "reports":
		return r.owners[name.From].Ticker == "" && r.owners[name.From].standing < 2*standingWeight
	case then == "its" || then == "the" || then == "their":
		if object := r.beside(last, 3); object == "rating" || object == "price" && r.beside(last, 4) == "target" {
			return true
		}
	}
	return before == "told" || sourceNouns[after] || sourceCues[lower(r.beside(name.From, -2))] && !isProper(before) && isWord(before)
}
