package companies

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tenor/shared/text"
)

// Lookup appends the companies that a name may be. If none has
// the whole name, it tries without the legal form, and then without "Group".
func (d *Directory) Lookup(found []Candidate, name []text.Token) []Candidate {
	tried, before := 0, len(found)
	for _, form := range [...][]text.Token{name, WithoutLegalForm(name), Core(name)} {
		if len(form) != tried && len(found) == before {
			found, tried = d.Named(found, form), len(form)
		}
	}
	return found
}

// Search returns the companies whose name or ticker a user may have typed, in any case, the likeliest first.
func (d *Directory) Search(query string, day Day) []Candidate {
	var found []Candidate
	if name := WithoutArticle(Tokens(strings.ToUpper(query))); len(name) > 0 {
		found = d.Holders(d.Lookup(nil, name), strings.Trim(query, "$ "))
	}
	slices.SortStableFunc(found, func(a, b Candidate) int { return cmp.Compare(b.Rank(day), a.Rank(day)) })
	seen := map[Company]bool{}
	return slices.DeleteFunc(found, func(c Candidate) bool {
		repeated := seen[c.Company]
		seen[c.Company] = true
		return repeated
	})
}

// Rank orders the candidates for a spelling on a day: the user's own first, then those
// that had it that day, then the prominent. It is zero for a brand that had another owner.
func (c Candidate) Rank(day Day) int {
	holds := c.Holds(day)
	if c.Kind == Unit && !holds {
		return 0
	}
	rank := 1 + 2*int(c.Prominence)
	if c.Kind != Short {
		rank++
	}
	if holds {
		rank += 8
	}
	if c.Own && c.Kind != Short && holds {
		rank += 16
	}
	return rank
}

// attestedFrom is two years before the SEC's lists begin. An undated ticker may have been another company's before then.
var attestedFrom = DayOf(time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))

// SurelyHolds reports whether a ticker was the candidate's on a day, with no need of a name to bear that out.
func (c Candidate) SurelyHolds(day Day) bool {
	return c.Holds(day) && (c.Prominence == Major || c.Own || c.From != 0 || day >= attestedFrom)
}

// Likeliest returns the candidate of the highest rank, if any has one.
func Likeliest(candidates []Candidate, day Day) (best Candidate, found bool) {
	top := 0
	for _, c := range candidates {
		if rank := c.Rank(day); rank > top {
			best, top = c, rank
		}
	}
	return best, top > 0
}
