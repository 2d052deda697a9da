package entities

import (
	"slices"
	"strings"
	"unicode"

	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

// addTagged adds one of the tagger's names, mended by the directory's matches that overlap it.
func (s *story) addTagged(n Name, matches []companies.Match) {
	if !isProperType(n.Type) && n.Type != message.Asset {
		matches = nil
	}
	if len(matches) == 1 && s.free(matches[0].Range) && (s.completes(matches[0], n) || s.isItsStock(matches[0], n)) {
		n = Name{matches[0].Range, message.Company}
	} else if s.isList(n, matches) || s.runsOn(n, matches) {
		for _, m := range matches {
			if s.free(m.Range) && (!m.Ambiguous || m.Prominence == companies.Major) && !s.isPlainWord(m.Range) && !s.isIndex(m.Range) {
				s.addName(m.Range, message.Company)
			}
		}
		return
	}
	// What is left of "Rival Acme", once a ticker has settled "Acme", is no name.
	cut := slices.Index(s.taken[n.From:n.To], true)
	overtaken := cut > 0 && isWord(s.word(n.From+cut)) && s.word(n.From+cut-1) != "("
	if n.Range = s.trim(n.Range); n.Len() == 0 || overtaken && !s.isSpelt(n.Range) || isProperType(n.Type) && s.lacksCapital(n.Range) {
		return
	}
	if n.Len() == 1 && weekdays.Has(s.word(n.From)) {
		return
	}
	if n.Type == message.Company || n.Type == message.Organization {
		if len(matches) != 1 || matches[0].Range != n.Range {
			n.Range = s.withoutLead(n.Range)
		}
		if len(matches) == 0 && isInstitution(s.In(n.Range)) {
			n.Type = message.Organization
		}
		if end := companies.LegalFormEnd(s.Tokens[:s.SentenceOf(n.From).To], n.To); s.free(text.Range{From: n.To, To: end}) {
			n.To = end
		}
		if s.isIndex(n.Range) {
			n.Type = message.Asset
		} else if s.isPlainWord(n.Range) {
			return
		}
	}
	s.addName(n.Range, n.Type)
}

var weekdays = companies.NewWordSet("monday tuesday wednesday thursday friday saturday sunday")

var institutions = companies.NewWordSet("university college institute ministry department commission council parliament senate court")

func isInstitution(name []text.Token) bool {
	last := len(name) - 1
	return !isFormal(name) && (institutions.Has(name[last].Text) || last > 1 && institutions.Has(name[0].Text) && name[1].Text == "of")
}

func isProperType(t message.Type) bool {
	return t == message.Company || t == message.Organization || t == message.Person
}

// lacksCapital reports whether a name is in lower case, or a figure, in a sentence whose writer uses capitals.
func (s *story) lacksCapital(r text.Range) bool {
	for _, token := range s.In(r) {
		if strings.ContainsFunc(token.Text, func(r rune) bool {
			return r == '@' || r == '.' && len(token.Text) > 7 || unicode.IsLetter(r) && !unicode.IsLower(r)
		}) {
			return false
		}
	}
	if c, found := s.lookUp(s.In(r)); found && !c.Ambiguous && (c.Prominence == companies.Major || c.Own) {
		return false // "adidas"
	}
	return slices.ContainsFunc(s.In(s.SentenceOf(r.From).Range), func(t text.Token) bool { return companies.IsCapitalised(t.Text) })
}

// completes reports whether a match is the whole of a name of which the tagger found a part.
func (s *story) completes(m companies.Match, n Name) bool {
	return m.From <= n.From && n.To <= m.To && m.Len() > n.Len() && (!companies.IsPossessive(s.word(n.To)) || !s.isSpelt(n.Range)) &&
		(n.To == m.To || s.word(n.To) != "," || companies.IsLegalForm(s.word(n.To+1))) && (n.From == m.From || s.word(n.From-1) != ",") &&
		(!m.Ambiguous || n.Type == message.Company && m.Prominence == companies.Major)
}

// isItsStock reports whether a name is a company's with "shares" or "stock" after it.
func (s *story) isItsStock(m companies.Match, n Name) bool {
	return m.From == n.From && m.To == n.To-1 && holdings[lower(s.word(m.To))] && m.Prominence == companies.Major
}

var listMarks = text.Words(", and / - vs. vs or")

// isList reports whether the tagger took several well-known companies for one, as in "Boeing and Airbus".
func (s *story) isList(n Name, matches []companies.Match) bool {
	if len(matches) < 2 || matches[0].From != n.From || matches[len(matches)-1].To != n.To {
		return false
	}
	for i, m := range matches {
		if m.Prominence != companies.Major || i > 0 && (m.From != matches[i-1].To+1 || !listMarks[lower(s.word(m.From-1))]) {
			return false
		}
	}
	return true
}

// runsOn reports whether the tagger ran past a well-known company's name,
// as in "Oracle's Larry Ellison" and "Moderna Says It Will Ship".
func (s *story) runsOn(n Name, matches []companies.Match) bool {
	if last := len(matches) - 1; n.Type == message.Company && last >= 0 && matches[last].From > n.From && s.opensHiddenSentence(matches[last]) {
		return true
	}
	if n.Type != message.Company || !slices.ContainsFunc(matches, func(m companies.Match) bool { return m.Prominence == companies.Major }) ||
		matches[0].From <= n.From && n.To <= matches[0].To || isFormal(s.In(n.Range)) {
		return false
	}
	if first := matches[0]; first.From == n.From && (isApostrophe(s.word(first.To)) || posts.Has(s.word(first.To))) {
		return !first.Ambiguous || !saysItsBusiness(s.In(n.Range))
	}
	if s.headline[s.Tokens[n.From].Sentence] && s.hasProse() {
		return !saysItsBusiness(s.In(n.Range))
	}
	return slices.ContainsFunc(s.In(n.Range), func(t text.Token) bool { return breaksName(t.Text) })
}

// opensHiddenSentence reports whether an abbreviation hid the end of the sentence before a name: "in the U.S. BP Plc has".
func (s *story) opensHiddenSentence(m companies.Match) bool {
	before := s.word(m.From - 1)
	return m.Prominence == companies.Major && isFormal(s.In(m.Range)) && len(before) > 2 && strings.HasSuffix(before, ".")
}

func breaksName(token string) bool {
	return strings.Contains(`:;)*|"“”‘?`, token)
}

// withoutLead turns "iPhone assembler Foxconn" and "Japan's Sharp" into the name that they end with.
func (s *story) withoutLead(r text.Range) text.Range {
	for i := r.To - 2; i > r.From; i-- {
		word := s.word(i)
		common := len(word) > 3 && isWord(word) && !companies.IsCapitalised(word) && s.dir.Senses(companies.WordKey(word))&companies.PlainWord != 0
		owner := s.In(text.Range{From: r.From, To: i})
		owned := isApostrophe(word) && (s.dir.Senses(companies.KeyOf(owner))&companies.Place != 0 || s.looksPersonal(owner))
		if (common || owned || word == ":" || word == "*") && isProper(s.word(i+1)) {
			return text.Range{From: i + 1, To: r.To}
		}
	}
	return r
}

// trim cuts a name short of a ticker's notation or an earlier name, and of marks that cannot open or end it.
func (s *story) trim(r text.Range) text.Range {
	for r.Len() > 0 && (s.taken[r.From] || companies.WordKey(s.word(r.From)) == companies.KeyOf(nil) || isApostrophe(s.word(r.From))) {
		r.From++
	}
	if cut := slices.Index(s.taken[r.From:r.To], true); cut >= 0 {
		r.To = r.From + cut
	}
	for r.Len() > 0 && (s.word(r.To-1) == "(" || s.word(r.To-1) == "&" || listMarks[s.word(r.To-1)]) {
		r.To--
	}
	return r
}
