package entities

import (
	"strings"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
)

// longestName bounds the tokens of a name that is cut up or looked for again, and so the work at each token.
const longestName = 8

// shortForms says which longer spelling each short one could stand for.
type shortForms map[companies.Key]*spelling

func (f shortForms) offer(key companies.Key, sp *spelling) {
	if rival := f[key]; rival == nil || sp.weight() > rival.weight() {
		f[key] = sp
	}
}

// group joins the spellings that the story shows to be one entity's.
func (s *story) group() {
	starts, ends, surnames := shortForms{}, shortForms{}, shortForms{}
	for _, sp := range s.spellings {
		core := companies.Core(sp.words)
		switch {
		case len(sp.words) == 1 || len(sp.words) > longestName:
		case sp.Type == message.Person:
			surnames.offer(companies.KeyOf(sp.words[len(sp.words)-1:]), sp)
		default:
			starts.offer(companies.Initials(sp.words), sp)
			if len(core) > 1 {
				starts.offer(companies.Initials(core), sp)
			}
			for n := 1; n < len(sp.words) && sp.Type == message.Company; n++ {
				starts.offer(companies.KeyOf(sp.words[:n]), sp)
				if n < len(core) {
					ends.offer(companies.KeyOf(core[n:]), sp)
				}
			}
		}
	}
	for _, sp := range s.spellings {
		if sp.trust < firm {
			s.lengthen(sp, starts[sp.key], ends[sp.key], surnames[sp.key])
		}
	}
	for _, sp := range s.spellings {
		if sp.full == nil && sp.trust == unknown && sp.Type == message.Company {
			s.findParent(sp)
		}
	}
	s.joinTickers()
}

// lengthen gives "Coherus", "IBM" and "Musk" the meaning of the story's longer name for each.
func (s *story) lengthen(sp, start, end, person *spelling) {
	switch {
	case s.dir.Senses(sp.key)&companies.Term != 0 && sp.trust == unknown && sp.Type != message.Person && (start == nil || start.trust == unknown):
		// "Venezuela" is not short for "Petroleos de Venezuela".
	case person != nil && (sp.Type == message.Person || start == nil && sp.trust == unknown):
		sp.join(person)
	case start != nil && (sp.trust == unknown || start.trust > unknown || isFormal(start.words) || !sp.major || !s.isUnitOf(start, len(sp.words))):
		if sp.Type == start.Type || sp.Type == message.Company || start.Type == message.Company && s.dir.Senses(sp.key)&companies.Place == 0 && sp.Type != message.Asset || companies.InCapitals(sp.words) {
			sp.join(start)
		}
	case end != nil && sp.trust == unknown && sp.Type == message.Company:
		sp.join(end)
	}
}

// findParent gives "Boeing Global Services" and "Goldman Sach" to the company whose name they open with, or nearly are.
func (s *story) findParent(sp *spelling) {
	last := sp.words[len(sp.words)-1].Text
	before := companies.KeyOf(sp.words[:len(sp.words)-1])
	for _, variant := range [...]string{last + "s", strings.TrimSuffix(last, "s"), strings.TrimSuffix(last, ".com")} {
		if twin := s.byKey[before.With(variant)]; twin != nil && twin != sp && twin.Type == message.Company && len(variant) > 3 {
			sp.join(twin)
			return
		}
	}
	for n := min(len(sp.words)-1, longestName); n > 0; n-- {
		if !s.isUnitOf(sp, n) {
			return
		}
		head := sp.words[:n]
		parent := s.byKey[companies.KeyOf(head)]
		if parent != nil && parent.meaning() != sp && parent.meaning().trust > unknown && !isFormal(sp.words) {
			sp.join(parent)
			return
		}
		s.candidates = s.dir.Named(s.candidates[:0], head)
		if c, found := companies.Likeliest(s.candidates, s.day); found && !c.Ambiguous && (c.Prominence == companies.Major || c.Own) {
			sp.become(c, s.day, likely)
			return
		}
	}
}

// isUnitOf reports whether a name's words after the first few only say what or where a business is.
func (s *story) isUnitOf(sp *spelling, head int) bool {
	for _, word := range sp.words[min(head, len(sp.words)):] {
		senses := s.dir.Senses(companies.WordKey(word.Text)) | s.dir.Senses(companies.WordKey(strings.TrimSuffix(word.Text, "s")))
		plain := senses&(companies.PlainWord|companies.Place|companies.Term) != 0
		if isWord(word.Text) && !plain && !companies.IsDescriptor(word.Text) && !companies.IsLegalForm(word.Text) || separateBodies.Has(word.Text) {
			return false
		}
	}
	return true
}

var separateBodies = companies.NewWordSet("foundation university school fund etf index center stadium arena union")

// joinTickers gives a word in capitals to the name that it follows in brackets, or to the story's company whose ticker it is.
func (s *story) joinTickers() {
	for i := range s.symbols {
		sym := &s.symbols[i]
		sp := s.byKey[companies.WordKey(sym.ticker)]
		if sp != nil && sym.follows != nil && sp.trust < firm && companies.InCapitals(sp.words) &&
			(sym.owned || lower(sym.ticker[:1]) == lower(sym.follows.words[0].Text[:1])) {
			sp.join(sym.follows)
			sp.isTicker = sym.owned && !isAcronym(sym.ticker, sym.follows.words)
		}
	}
	var listed map[companies.Company]*spelling
	for _, sp := range s.spellings {
		word := sp.words[0].Text
		if sp.full != nil || sp.trust != unknown || len(sp.words) > 1 || !isTicker(word) {
			continue
		}
		holder, held := s.holder(word)
		if !held || !holder.Holds(s.day) {
			continue
		}
		if listed == nil {
			listed = map[companies.Company]*spelling{}
			for _, other := range s.spellings {
				listed[other.meaning().company] = other
			}
		}
		if owner := listed[holder.Company]; owner != nil {
			sp.join(owner)
			sp.isTicker = true
		} else if (sp.Type == message.Company || sp.Type == message.Organization) && s.dir.Senses(sp.key) == 0 && (holdings[lower(s.beside(sp.From, 1))] || holder.Prominence == companies.Major && len(word) > 3) {
			sp.become(holder, s.day, likely)
		}
	}
}
