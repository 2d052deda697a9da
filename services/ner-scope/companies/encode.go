package companies

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// Facts is all that a directory holds about one company.
type Facts struct {
	ID, Sector string
	Prominence Prominence
	// Names and Tickers are what is reported: of each, the first that holds on a story's day.
	Names, Tickers []Dated
	// Spellings are what is matched, along with Tickers.
	Spellings []Spelling
	// Replaces is the id of the bundled company that a user's one stands in for.
	Replaces string
}

// Spelling is one way in which a story may refer to a company.
type Spelling struct {
	Dated
	Kind      Kind
	Ambiguous bool
	// Capitals marks an acronym, which "Sap" and "Ups" are not spellings of.
	Capitals bool
}

// Encode returns the directory file that holds some companies, and the other senses of some words.
func Encode(all []*Facts, words map[Key]Senses) ([]byte, error) {
	var entries []entry
	var records []byte
	for _, facts := range all {
		if err := facts.check(); err != nil {
			return nil, err
		}
		place := len(records) / recordUnit
		if place >= 1<<(32-payloadShift) {
			return nil, errors.New("too many companies: a directory holds 64 MB of ids, names and tickers")
		}
		entries = facts.appendEntries(entries, uint32(place)<<payloadShift|uint32(facts.Prominence)<<prominenceShift)
		records = append(records, formatRecord(facts)...)
		records = append(records, strings.Repeat("\n", recordUnit-len(records)%recordUnit)...)
	}
	for key, senses := range words {
		entries = append(entries, entry{key: key, value: uint32(senses)<<payloadShift | uint32(plainWord)})
	}
	return seal(encodeTable(entries, records))
}

func (f *Facts) check() error {
	if f.ID == "" || len(f.Names) == 0 {
		return fmt.Errorf("company %q needs an id and a name", f.ID)
	}
	all := f.ID + f.Sector
	for _, list := range [][]Dated{f.Names, f.Tickers} {
		for _, item := range list {
			all += item.Text
		}
	}
	if strings.ContainsFunc(all, unicode.IsControl) {
		return fmt.Errorf("company %q has a control character in its id, sector, name or ticker", f.ID)
	}
	return nil
}

func (f *Facts) appendEntries(entries []entry, value uint32) []entry {
	for _, ticker := range f.Tickers {
		entries = append(entries, entry{tickerKey(ticker.Text), value | uint32(Ticker), ticker.Period})
	}
	for _, s := range f.Spellings {
		e := entry{tickerKey(s.Text), value | uint32(s.Kind), s.Period}
		if s.Kind != Ticker {
			name := WithoutArticle(Tokens(s.Text))
			e.key = KeyOf(name)
			if formOf(name).possessive {
				e.value |= possessiveFlag
			}
		}
		if s.Ambiguous {
			e.value |= ambiguousFlag
		}
		if s.Capitals {
			e.value |= capitalsFlag
		}
		entries = append(entries, e)
	}
	if f.Replaces != "" {
		entries = append(entries, entry{key: idKey(f.Replaces), value: value | uint32(replacement)})
	}
	return entries
}
