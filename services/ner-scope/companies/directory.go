// Package companies is the directory of companies: their permanent ids, and
// the dated names, brands and tickers by which stories refer to them.
//
// A directory is searched as it lies in its file, so it opens in about a
// millisecond, and a look-up reads a few entries whatever its size. It says
// what a spelling could mean; package entities decides what it does mean.
package companies

import (
	_ "embed"
	"fmt"
	"os"
	"strings"
	"sync"

	"tenor/shared/text"
)

// Kind is how a spelling belongs to a company.
type Kind uint8

// The kinds of spelling.
const (
	Name   Kind = iota // its legal, everyday or former name
	Unit               // a brand or subsidiary that stands for it
	Short              // its name, less the words that say what it does
	Ticker             // a symbol on any exchange
	plainWord
	replacement
)

func (k Kind) String() string { return [...]string{"name", "unit", "short name", "ticker"}[k] }

// Prominence is how often a company is in the news.
type Prominence uint8

// The degrees of prominence.
const (
	Obscure Prominence = iota // traded over the counter, or on no exchange that is known
	Listed                    // on a main exchange
	Major                     // large or well known
)

func (p Prominence) String() string { return [...]string{"obscure", "listed", "major"}[p] }

// Senses is the set of things other than a company that a word may be.
type Senses uint8

// The senses.
const (
	PlainWord Senses = 1 << iota
	MaleName
	FemaleName
	Surname
	Place
	Term // a listed product, event, place or piece of jargon

	FirstName = MaleName | FemaleName
)

// Candidate is a company that a spelling may refer to, and when it did.
type Candidate struct {
	Company
	Period
	Kind       Kind
	Prominence Prominence
	// Ambiguous marks a spelling that is also a plain word, a person or a place.
	Ambiguous bool
	// Own marks a spelling from the user's list.
	Own bool
}

// Directory is the bundled companies, and a user's own if there are any. It is safe for concurrent use.
type Directory struct {
	tables  []*table // the bundled one is last
	version string
}

//go:embed bundled.companies
var bundledFile []byte

// Bundled returns the directory that is built into the program.
var Bundled = sync.OnceValue(func() *Directory {
	d, err := (&Directory{}).With(bundledFile)
	if err != nil {
		panic(fmt.Sprintf("the bundled company directory: %v", err))
	}
	return d
})

// Open returns the bundled directory under the user's file at path, if a path is given.
func Open(path string) (*Directory, error) {
	if path == "" {
		return Bundled(), nil
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("company directory: %w", err)
	}
	d, err := Bundled().With(file)
	if err != nil {
		return nil, fmt.Errorf("company directory %s: %w (`tenor companies import` makes one from a list)", path, err)
	}
	return d, nil
}

// With returns a directory in which a file's companies come before this one's.
func (d *Directory) With(file []byte) (*Directory, error) {
	body, version, err := unseal(file)
	if err != nil {
		return nil, err
	}
	t, err := openTable(body)
	if err != nil {
		return nil, err
	}
	if d.version != "" {
		version = d.version + "." + version
	}
	return &Directory{append([]*table{t}, d.tables...), version}, nil
}

// Version changes whenever the directory's content does.
func (d *Directory) Version() string { return fileName + "@" + d.version }

// Named appends the companies that have, or once had, exactly this spelling.
func (d *Directory) Named(found []Candidate, name []text.Token) []Candidate {
	return d.appendCandidates(found, KeyOf(name), formOf(name))
}

// Holders appends the companies that have, or once had, a ticker.
func (d *Directory) Holders(found []Candidate, ticker string) []Candidate {
	return d.appendCandidates(found, tickerKey(ticker), form{})
}

// Senses returns what else the word or phrase with this key may be.
func (d *Directory) Senses(key Key) Senses {
	t := d.tables[len(d.tables)-1]
	for i, to := t.find(key); i < to; i++ {
		if e := t.entry(i); e.kind() == plainWord {
			return Senses(e.payload())
		}
	}
	return 0
}

func (d *Directory) appendCandidates(found []Candidate, key Key, f form) []Candidate {
	for n, t := range d.tables {
		for i, to := t.find(key); i < to; i++ {
			if e := t.entry(i); e.matches(f) {
				found = append(found, Candidate{
					Company: d.replaced(t.company(e)), Period: e.Period, Kind: e.kind(), Prominence: e.prominence(),
					Ambiguous: e.value&ambiguousFlag != 0, Own: n < len(d.tables)-1,
				})
			}
		}
	}
	return found
}

// replaced returns the user's company that stands in for a bundled one, or else that one.
func (d *Directory) replaced(c Company) Company {
	for _, t := range d.tables[:len(d.tables)-1] {
		if from, to := t.find(idKey(c.ID())); from < to {
			return t.company(t.entry(from))
		}
	}
	return c
}

func (t *table) company(e entry) Company {
	record, _, _ := strings.Cut(t.records[int(e.payload())*recordUnit:], "\n")
	return Company{record}
}

// form is what a key ignores, but tells "Ups" from "UPS" and "GM's" from "GMS".
type form struct{ capitals, possessive bool }

func formOf(name []text.Token) form {
	return form{InCapitals(name), IsPossessive(name[len(name)-1].Text)}
}

func (e entry) matches(f form) bool {
	return e.kind() <= Ticker && (f.capitals || e.value&capitalsFlag == 0) && (!f.possessive || e.value&possessiveFlag != 0)
}

func (e entry) prominence() Prominence { return min(Prominence(e.value>>prominenceShift&0b11), Major) }
