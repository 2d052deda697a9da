package entities

import (
	"math"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Corefer adds to some entities the English nouns and pronouns that refer to them: "it", "the
// planemaker", "both companies", "the former", "we", and the executives who stand for a company.
//
// One entity's mentions never overlap, but two entities may share one, as they do "both companies".
func Corefer(dir *companies.Directory, doc *text.Document, found []Entity) {
	if len(found) == 0 {
		return
	}
	r := newReader(dir, doc, found)
	for _, sentence := range doc.Sentences {
		r.open(sentence)
		for i := sentence.From; i < sentence.To; {
			i = r.read(i)
		}
	}
	for _, e := range found {
		sortMentions(e.Mentions)
	}
}

// reader goes through a story once, keeping in mind whom it is talking about.
type reader struct {
	page
	dir      *companies.Directory
	sentence text.Sentence
	owners   []*referent // by token, for names and tickers
	attention

	// pair is the last two companies that one sentence named, in order.
	pair   [2]*referent
	paired int
	// issuer is the company whose press release this is.
	issuer    *referent
	isRelease bool
	// speaker is the company that the paragraph's quotations speak for, once that has been sought.
	speaker       *referent
	soughtSpeaker bool
	quoted        bool
	employers     map[string]*referent // by an executive's surname
}

func newReader(dir *companies.Directory, doc *text.Document, found []Entity) *reader {
	r := &reader{page: page{doc}, dir: dir, owners: make([]*referent, len(doc.Tokens)), employers: map[string]*referent{}}
	referents := make([]referent, len(found))
	for n := range found {
		referents[n] = referent{Entity: &found[n], standing: standingWeight * math.Sqrt(float64(len(found[n].Mentions)))}
		for _, m := range found[n].Mentions {
			for i := m.From; i < m.To; i++ {
				r.owners[i] = &referents[n]
			}
		}
	}
	return r
}

func (r *reader) open(sentence text.Sentence) {
	if sentence.Paragraph != r.sentence.Paragraph {
		r.quoted = false
	}
	if !r.quoted {
		r.speaker, r.soughtSpeaker = nil, false
	}
	r.sentence = sentence
	r.nextSentence()
}

// read takes in what starts at a token, and returns the token after it.
func (r *reader) read(i int) int {
	switch r.Tokens[i].Text {
	case "PRNewswire", "GLOBE", "BUSINESS", "ACCESSWIRE", "Marketwired", "CNW":
		r.isRelease = r.isRelease || r.beside(i, -1) == "/" || r.beside(i, -1) == "("
	}
	if r.owners[i] != nil {
		return r.readName(i)
	}
	switch word := r.Tokens[i].Text; word {
	case `"`:
		r.quoted = i+1 < len(r.Tokens) && r.Joined(i+1) && (!r.Joined(i) || !r.quoted)
	case "“", "”":
		r.quoted = word == "“"
	case "its", "Its", "itself":
		r.add(r.antecedent(), one(i), message.Pronoun)
	case "it", "It":
		if r.isReferring(i) {
			r.add(r.antecedent(), one(i), message.Pronoun)
		}
	case "he", "He", "his", "His", "him", "she", "She", "her", "Her":
		r.add(r.likeliest(r.ofSex(word)), one(i), message.Pronoun)
	case "we", "We", "our", "Our":
		r.add(r.speaking(i), one(i), message.Pronoun)
	case "the", "The", "this", "This", "both", "Both":
		return r.readNominal(i)
	case "Shares", "shares":
		if r.isBareShares(i) {
			r.add(r.likeliest(isListed), one(i), message.Nominal)
		}
	case "CEO", "CFO", "COO", "Chief", "chief", "Chairman", "chairman", "founder", "Founder", "President", "president":
		return r.readExecutive(i)
	default:
		r.readSurname(i)
	}
	return i + 1
}

func (r *reader) readName(from int) int {
	who, to := r.owners[from], from+1
	for to < r.sentence.To && r.owners[to] == who {
		to++
	}
	name := text.Range{From: from, To: to}
	switch {
	case who.Type == message.Person:
		r.readSurname(to - 1)
	case r.isAside(name):
		who.isSource = true
		if next := r.beside(to-1, 1); isWord(next) && followsSubject(next) {
			r.actor = who
		}
		r.notice(who, asideWeight)
		return to
	case who.Type == message.Company:
		if first := r.first(isCompany); first != nil && first != who && r.paired != r.now {
			r.pair, r.paired = [2]*referent{first, who}, r.now
		}
		if r.issuer == nil && r.sentence.Field == message.Text && (r.isRelease || r.announces(to)) {
			r.issuer = who
		}
	}
	weight := r.weightAt(name)
	if r.notice(who, weight); weight >= subjectWeight && isThing(who) {
		if r.actor == nil && r.sentence.Field == message.Title {
			who.standing += titleWeight
		}
		r.actor = who
	}
	return to
}

func (r *reader) add(who *referent, at text.Range, kind message.Kind) {
	if who != nil {
		who.Mentions = append(who.Mentions, Mention{at, kind})
		if r.notice(who, anaphorWeight); r.actor == nil && isThing(who) {
			r.actor = who
		}
	}
}

// ownerBeside returns whose name lies at an offset from a token of this sentence.
func (r *reader) ownerBeside(i, offset int) *referent {
	if r.beside(i, offset) == "" {
		return nil
	}
	return r.owners[i+offset]
}
