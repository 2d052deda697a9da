// Package directory builds company directories: the bundled one from public
// lists and the project's own facts, and a user's from their list.
package directory

import (
	"path/filepath"
	"slices"
	"strings"

	"tenor/services/ner-scope/companies"
)

// builder gathers the sources into one company each.
type builder struct {
	all      []*company
	byID     map[string]*company
	byTicker map[string][]*company
	byName   map[companies.Key]*company
}

// Build returns the bundled directory's file, from the folder of open data. The same data gives the same bytes.
func Build(open string) ([]byte, error) {
	b := &builder{byID: map[string]*company{}, byTicker: map[string][]*company{}, byName: map[companies.Key]*company{}}
	for _, source := range []func(string) error{b.addFilers, b.addSP500, b.addFacts, b.addWorldIndices, b.addIndianCompanies} {
		if err := source(open); err != nil {
			return nil, err
		}
	}
	names := map[companies.Key]bool{}
	for _, c := range b.all {
		for _, given := range c.given {
			tokens := parse(given.Text).tokens
			for n := range tokens {
				names[companies.KeyOf(tokens[:n+1])] = true
			}
		}
	}
	v, err := readVocabulary(open, names)
	if err != nil {
		return nil, err
	}
	kept := map[companies.Key]companies.Senses{}
	for key, senses := range v.senses {
		if v.common[key] || names[key] {
			kept[key] = senses
		}
	}
	return companies.Encode(spell(b.all, func(key companies.Key) companies.Senses { return v.senses[key] }), kept)
}

func (b *builder) add(c *company) {
	b.all = append(b.all, c)
	b.index(c)
}

func (b *builder) index(c *company) {
	b.byID[c.ID] = c
	for _, ticker := range c.Tickers {
		if !slices.Contains(b.byTicker[ticker.Text], c) {
			b.byTicker[ticker.Text] = append(b.byTicker[ticker.Text], c)
		}
	}
	for _, given := range c.given {
		key := coreKey(given.Text)
		if rival := b.byName[key]; given.Kind != companies.Ticker && (rival == nil || rival.Prominence < c.Prominence) {
			b.byName[key] = c
		}
	}
}

func coreKey(name string) companies.Key { return companies.KeyOf(companies.Core(parse(name).tokens)) }

func (b *builder) addFilers(open string) error {
	// The alias list has errors, so it gives only the letter case of names that the SEC writes in capitals.
	proper := map[companies.Key]string{}
	err := readTable(filepath.Join(open, "companies/ticker-aliases/company_symbol_list.csv"), func(_ int, row []string) error {
		if strings.TrimSpace(row[1]) != "" {
			name := usual(row[1])
			proper[companies.KeyOf(parse(name).tokens)] = name
		}
		return nil
	})
	if err != nil {
		return err
	}
	filers, err := readFilers(open)
	for _, f := range filers {
		b.add(f.company(proper))
	}
	return err
}

func (b *builder) addSP500(open string) error {
	return readTable(filepath.Join(open, "companies/sp500/constituents.csv"), func(_ int, row []string) error {
		for _, c := range b.byTicker[row[0]] {
			if slices.ContainsFunc(c.Tickers, func(t companies.Dated) bool { return t.Text == row[0] && t.Holds(0) }) {
				c.Sector, c.Prominence = row[2], companies.Major
				if name := cleanLegalName(row[1]); !strings.Contains(name, "(") {
					c.given = slices.Insert(c.given, 0, companies.Spelling{Text: name})
				}
				b.index(c)
			}
		}
		return nil
	})
}

// addWorldIndices adds the members of indices outside the US, and their symbols at home.
func (b *builder) addWorldIndices(open string) error {
	type member struct {
		Name    string   `json:"name"`
		Symbol  string   `json:"symbol"`
		Indices []string `json:"indices"`
		Akas    []string `json:"akas"`
	}
	american := func(index string) bool {
		return strings.HasPrefix(index, "S&P") || index == "NASDAQ 100" || index == "DOW JONES"
	}
	return readLines(filepath.Join(open, "companies/world-indices/companies.jsonl"), func(m member) {
		if slices.ContainsFunc(m.Indices, american) {
			return
		}
		name, _, _ := strings.Cut(m.Name, " (")
		c := b.addAbroad(append([]string{name}, m.Akas...))
		if c != nil && strings.Contains(m.Symbol, ".") {
			c.add(companies.Ticker, companies.Dated{Text: m.Symbol})
		}
	})
}

// addIndianCompanies adds those of SEntFiN's entities that have a company's legal form.
func (b *builder) addIndianCompanies(open string) error {
	type entity struct {
		Symbol  string   `json:"symbol"`
		Aliases []string `json:"aliases"`
	}
	return readLines(filepath.Join(open, "sentfin/aliases.jsonl"), func(e entity) {
		legal := parse(e.Aliases[0]).tokens
		if len(companies.WithoutLegalForm(legal)) == len(legal) && !strings.Contains(e.Aliases[0], "Bank") {
			return
		}
		// "GlaxoSmithKline" means the Indian unit only in Indian news, so a name that is taken stays so.
		names := slices.DeleteFunc(slices.Clone(e.Aliases[1:]), func(alias string) bool {
			return alias == e.Symbol && len(alias) > 5 || strings.TrimSpace(alias) == "" || b.byName[coreKey(alias)] != nil
		})
		if c := b.addAbroad(append(e.Aliases[:1], names...)); c != nil {
			c.add(companies.Ticker, companies.Dated{Text: e.Symbol + ".NS"})
		}
	})
}

// addAbroad returns the company that is listed abroad under these names, which is new unless one is
// known by the first. It returns nil if that one is more likely a namesake in the US.
func (b *builder) addAbroad(names []string) *company {
	c := b.byName[coreKey(names[0])]
	switch {
	case c == nil && b.byID[nameID(names[0])] == nil:
		c = &company{ID: nameID(names[0]), Names: []companies.Dated{{Text: usual(names[0])}}}
		b.all = append(b.all, c)
	case c == nil || c.everyday:
		return nil
	case !slices.ContainsFunc(c.Tickers, isForeignSymbol) && len(c.Tickers) > 0:
		return nil
	}
	c.Prominence = max(c.Prominence, companies.Listed)
	for _, name := range names {
		if letters(parse(name).tokens) > 0 {
			c.add(companies.Name, companies.Dated{Text: name})
		}
	}
	b.index(c)
	return c
}

// isForeignSymbol knows the over-the-counter symbols of depositary receipts and foreign shares.
func isForeignSymbol(ticker companies.Dated) bool {
	return len(ticker.Text) == 5 && strings.ContainsAny(ticker.Text[4:], "YF")
}
