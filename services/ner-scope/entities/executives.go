package entities

import (
	"tenor/services/ner-scope/companies"
	"tenor/shared/message"
	"tenor/shared/text"
)

var (
	offices = text.Words("ceo cfo coo chief chairman founder")
	// titleWords are all that an executive's title is made of.
	titleWords = text.Words("ceo cfo coo chief executive financial operating finance officer chairman president founder co - and &")
)

// readExecutive reads a title, and the person and company around it: "Acme CEO Ann Lee", "Ann Lee, Acme's
// chief executive", "Ann Lee, CEO of Acme". From then on the surname stands for the company. It needs no tagger
// to have found the person, so it works alike on labelled stories, which name only companies.
func (r *reader) readExecutive(from int) int {
	to, isOffice := from, false
	for ; to < r.sentence.To && r.owners[to] == nil && titleWords[lower(r.word(to))]; to++ {
		word := lower(r.word(to))
		isOffice = isOffice || offices[word] && word != "chief" || word == "executive" || word == "officer"
	}
	if !isOffice || to == from {
		return max(to, from+1)
	}
	start := from
	for before := r.beside(start, -1); isApostrophe(before) || before == "-" || lower(before) == "co"; before = r.beside(start, -1) {
		start--
	}
	employer := r.ownerBeside(start, -1)
	for employer != nil && r.ownerBeside(start, -1) == employer {
		start--
	}
	next := r.beside(to-1, 1)
	switch before := r.beside(start, -1); {
	case lower(before) == "former":
		return to
	case employer != nil:
	case next == "of" || next == "at":
		employer = r.ownerBeside(to-1, 2)
	case !isProper(before):
		employer = r.likeliest(isCompany)
	}
	if employer == nil || !isCompany(employer) {
		return to
	}
	if surname := r.surnameAfter(to - 1); surname != "" {
		r.employers[surname] = employer
	} else if r.beside(start, -1) == "," && r.isPersonal(start, -2) && r.isPersonal(start, -3) {
		r.employers[r.word(start-2)] = employer
	}
	return to
}

// surnameAfter returns the last word of the person's name that follows a token.
func (r *reader) surnameAfter(i int) string {
	const longest = 3
	if r.beside(i, 1) == "," {
		i++
	}
	length := 0
	for length <= longest && r.isPersonal(i, length+1) {
		length++
	}
	if length < 2 || length > longest {
		return ""
	}
	surname := r.word(i + length)
	if r.owners[i+length] == nil && r.dir.Senses(companies.WordKey(surname)) == companies.PlainWord && r.sentence.Field == message.Title {
		return ""
	}
	return surname
}

// isPersonal reports whether the word at an offset from a token could be part of a person's name.
func (r *reader) isPersonal(i, offset int) bool {
	who := r.ownerBeside(i, offset)
	return isProper(r.beside(i, offset)) && (who == nil || who.Type == message.Person)
}

// readSurname makes an executive's surname a mention of their company.
func (r *reader) readSurname(i int) {
	if word := r.Tokens[i].Text; len(r.employers) > 0 && isUpper(word[0]) && !isProper(r.beside(i, 1)) {
		r.add(r.employers[word], one(i), message.Nominal)
	}
}
