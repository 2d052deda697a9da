package entities

import (
	"cmp"
	"strings"

	"tenor/shared/message"
	"tenor/shared/text"
)

// noun is what a noun can refer to.
type noun struct {
	message.Type
	// sectors are those in which such a company may be. Empty means any.
	sectors string
	// modified marks a noun that needs a word before it: "the iPhone maker", but not "the maker".
	modified bool
	// subject marks a noun that is not used of a broker who only comments.
	subject bool
}

var nouns = func() map[string]noun {
	all := map[string]noun{}
	add := func(n noun, list string) {
		for word := range text.Words(list) {
			all[word] = n
		}
	}
	company := func(sectors, list string) { add(noun{Type: message.Company, sectors: sectors}, list) }
	company("", "firm corporation conglomerate startup multinational manufacturer subsidiary")
	add(noun{Type: message.Company, subject: true}, "company stock shares")
	add(noun{Type: message.Company, modified: true}, `giant maker group chain operator producer provider supplier developer
		specialist behemoth titan juggernaut powerhouse pioneer major owner distributor vendor`)
	company("Financials", "bank lender insurer reinsurer brokerage broker")
	company("Consumer Discretionary, Consumer Staples", "retailer grocer discounter brewer toymaker homebuilder hotelier")
	company("Consumer Discretionary", "automaker carmaker")
	company("Industrials", "planemaker airline railroad contractor")
	company("Industrials, Communication Services", "carrier")
	company("Communication Services", "broadcaster publisher streamer telecom telco")
	company("Information Technology", "chipmaker")
	company("Health Care", "drugmaker biotech pharma biopharma")
	company("Energy, Materials", "miner driller refiner steelmaker explorer")
	company("Utilities", "utility")
	company("Real Estate", "reit landlord")
	add(noun{Type: message.Drug}, "drug medicine medication treatment therapy vaccine pill antibody")
	add(noun{Type: message.Disease}, "disease condition illness disorder infection syndrome")
	add(noun{Type: message.Organization}, "agency regulator ministry watchdog")
	return all
}()

func (n noun) fits(who *referent) bool {
	return who.Type == n.Type && (!n.subject || !who.isSource || who.standing > 2*standingWeight) && (n.sectors == "" || who.Sector == "" || strings.Contains(n.sectors, who.Sector))
}

var (
	// phraseBreaks cannot lie between "the" and its noun.
	phraseBreaks = text.Words(`the a an of in on at to for by with from as and or but that which who is are was were has have had will said
		its their other another same only first next any each every new combined merged parent central target acquiring whole average`)
	// compounds show that the noun before them only describes them, as in "the stock market".
	compounds = text.Words(`market markets exchange exchanges index indexes industry sector space business account accounts loan loans
		stocks names group of outstanding option options buyback repurchase split dividend`)
	plurals = text.Words("companies firms stocks banks retailers automakers carmakers airlines carriers chipmakers drugmakers rivals sides giants partners")
)

// longestNominal bounds the words from "the" to its noun, as in "the Chicago-based aerospace giant".
const longestNominal = 8

// readNominal reads a phrase that opens with "the", "this" or "both".
func (r *reader) readNominal(from int) int {
	if to := r.readPair(from); to > from {
		return to
	}
	if lower(r.word(from)) == "both" {
		return from + 1
	}
	var head noun
	to := from
	for i := from + 1; i < min(r.sentence.To, from+longestNominal); i++ {
		word := r.Tokens[i].Text
		if r.owners[i] != nil || phraseBreaks[word] || !isWord(word) && (word != "-" || !r.Joined(i)) {
			break
		}
		if word == "Company" || word == "REIT" {
			word = lower(word)
		}
		if n, found := nouns[word]; found && (!n.modified || i > from+1) && (i == from+1 || word != "stock" && word != "shares") {
			head, to = n, i+1
		} else if to > from && (to == from+2 || word != "-") {
			break
		}
	}
	if to == from || r.describesNext(to-1) {
		return from + 1
	}
	who := r.likeliest(head.fits)
	if who != nil && head.subject && who == r.actor && who.standing < 1.5*standingWeight {
		// In "Acme says the stock is cheap", a name that the story seldom gives is speaking of its topic.
		who = cmp.Or(r.likeliest(func(other *referent) bool { return head.fits(other) && other.standing > 2*standingWeight }), who)
	}
	if apposed := r.ownerBeside(from, -2); r.beside(from, -1) == "," && apposed != nil && head.fits(apposed) && r.beside(to-1, 1) == "," {
		who = apposed
	}
	r.add(who, text.Range{From: from, To: to}, message.Nominal)
	return to
}

// describesNext reports whether a noun is about what follows it, as in "the chipmaker Intel" and "the shares of Intel".
func (r *reader) describesNext(head int) bool {
	next := r.beside(head, 1)
	if next == "," && r.beside(head, 3) == "," {
		return r.ownerBeside(head, 2) != nil
	}
	return r.ownerBeside(head, 1) != nil || compounds[next] || next == "-" && r.Joined(head+1)
}

// readPair reads "both companies", "the two firms", "the former" and "the latter".
func (r *reader) readPair(from int) int {
	to := from + 2
	if r.beside(from, 1) == "two" || lower(r.word(from)) == "both" && r.beside(from, 1) == "the" {
		to++
	}
	const freshFor = 6
	if r.pair[0] == nil || to > r.sentence.To || r.owners[to-1] != nil || r.now-min(r.pair[0].seen, r.pair[1].seen) > freshFor {
		return from
	}
	at := text.Range{From: from, To: to}
	switch word, next := r.word(to-1), r.beside(to-1, 1); {
	case plurals[word] && (at.Len() == 3 || lower(r.word(from)) == "both" || word == "companies" && followsSubject(next)):
		r.add(r.pair[0], at, message.Nominal)
		r.add(r.pair[1], at, message.Nominal)
	case word == "former" && followsSubject(next):
		r.add(r.pair[0], at, message.Nominal)
	case word == "latter" && followsSubject(next):
		r.add(r.pair[1], at, message.Nominal)
	default:
		return from
	}
	return to
}

// isBareShares reports whether "shares" has no owner but the story's, as in "Shares fell 4%".
func (r *reader) isBareShares(i int) bool {
	before := r.beside(i, -1)
	return (before == "" || before == "," || before == ";") && r.sentence.Field == message.Text && followsSubject(r.beside(i, 1))
}
