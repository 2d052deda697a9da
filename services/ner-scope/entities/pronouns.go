package entities

import (
	"strings"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

var (
	// verbs are those after a subject that do not end in "ed" or "s".
	verbs = text.Words(`will would could may might can should did had have are were said saw sold bought made took paid won lost cut beat
		rose fell grew sank slid shot went met spent built held began became brought got kept led set also now still already currently recently`)
	// dummyVerbs follow the "it" that stands for nothing, as in "it seems".
	dummyVerbs = text.Words(`is was seems seemed appears appeared looks turns turned takes means makes comes remains helps happens
		depends matters sounds feels follows doesn't doesn’t isn't isn’t wasn't wasn’t this as thus`)
	reported = text.Words(`said says announced added warned expects worth expected believed estimated reported interesting surprising
		going nothing something tempting encouraging understood unexpected noted`)
)

// followsSubject reports whether a word looks like a verb, or else shows that a noun phrase has ended.
func followsSubject(word string) bool {
	return verbs[word] || !isProper(word) && (strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")) ||
		word == "," || word == "."
}

// isReferring tells "it expects" and "it is cutting jobs" from "it is unclear" and "make it harder".
func (r *reader) isReferring(i int) bool {
	verb, next := r.beside(i, 1), r.beside(i, 2)
	switch before := r.beside(i, -1); {
	case r.quoted:
		return false
	case before == "said" || before == "says" || before == "announced" || before == "warned":
		return true
	case verb == "is" || verb == "was" || companies.IsPossessive(verb):
		return !reported[next] && (strings.HasSuffix(next, "ing") || strings.HasSuffix(next, "ed"))
	}
	return isWord(verb) && followsSubject(verb) && !dummyVerbs[verb] && !dummyVerbs[next] && next != "be" && next != "take" && next != "seem"
}

// ofSex returns a test for the people whom a pronoun could mean, by their first names.
func (r *reader) ofSex(pronoun string) func(*referent) bool {
	other := companies.FemaleName
	if p := lower(pronoun); p == "she" || p == "her" {
		other = companies.MaleName
	}
	return func(who *referent) bool {
		if who.Type != message.Person {
			return false
		}
		first, _, _ := strings.Cut(who.Name, " ")
		return r.dir.Senses(companies.WordKey(first))&companies.FirstName != other
	}
}

// announces reports whether the words after a name are a press release's "today announced".
func (r *reader) announces(from int) bool {
	const lead = 3
	for i := from; r.now <= lead && i+1 < r.sentence.To; i++ {
		if r.Tokens[i].Text == "today" && (r.word(i+1) == "announced" || r.word(i+1) == "reported") {
			return true
		}
	}
	return false
}

var sayings = text.Words("said says added told wrote stated commented noted continued")

// speaking returns the company that "we" is: the one quoted, or the one whose press release this is.
func (r *reader) speaking(i int) *referent {
	if !r.quoted {
		return r.issuer
	}
	if !r.soughtSpeaker {
		r.speaker, r.soughtSpeaker = r.findSpeaker(i), true
	}
	return r.speaker
}

// findSpeaker reads the words outside the quotation marks, in the few sentences of the paragraph around a token.
func (r *reader) findSpeaker(at int) *referent {
	const reach = 90
	paragraph := r.sentence.Paragraph
	for i := max(at-reach/3, 0); i < min(at+reach, len(r.Tokens)); i++ {
		if !sayings[r.Tokens[i].Text] || r.SentenceOf(i).Paragraph != paragraph {
			continue
		}
		from, to := i, i
		for r.beside(from, -1) != "" && !isQuote(r.word(from-1)) {
			from--
		}
		for r.beside(to, 1) != "" && !isQuote(r.word(to+1)) {
			to++
		}
		return r.speakerIn(text.Range{From: from, To: to + 1})
	}
	return r.issuer
}

func isQuote(token string) bool { return token == `"` || token == "“" || token == "”" }

// speakerIn returns the company that speaks in words such as "said Ann Lee, Acme's chief executive".
func (r *reader) speakerIn(words text.Range) *referent {
	var named *referent
	insider := false
	for i := words.From; i < words.To; i++ {
		word := r.Tokens[i].Text
		switch who := r.owners[i]; {
		case r.employers[word] != nil:
			return r.employers[word]
		case who != nil && who.Type == message.Company && named == nil && r.word(i-1) != "told":
			named = who
		case sourceNouns[word] && sourceCues[word]:
			return nil
		}
		insider = insider || offices[lower(word)] || word == "company" || word == "spokesman" || word == "spokeswoman" || word == "spokesperson"
	}
	switch {
	case named != nil:
		return named
	case insider:
		return r.likeliest(isCompany)
	}
	return r.issuer
}
