package directory

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"tenor/services/ner-scope/companies"
)

// facts/README.md gives the form of these files.
//
//go:embed facts/*.txt
var factFiles embed.FS

// fact is one line of them.
type fact struct {
	sector                         string
	names, tickers, units, symbols []companies.Spelling
}

func (b *builder) addFacts(string) error {
	paths, err := fs.Glob(factFiles, "facts/*.txt")
	faults := []error{err}
	for _, path := range paths {
		data, err := factFiles.ReadFile(path)
		faults = append(faults, err)
		sector := ""
		for n, line := range strings.Split(string(data), "\n") {
			if heading, ok := strings.CutPrefix(line, "["); ok {
				sector = strings.TrimSuffix(heading, "]")
			} else if line != "" && line[0] != '#' {
				f, err := parseFact(line, sector)
				if err == nil {
					err = b.addFact(f)
				}
				if err != nil {
					faults = append(faults, fmt.Errorf("%s:%d: %w", path, n+1, err))
				}
			}
		}
	}
	return errors.Join(faults...)
}

func parseFact(line, sector string) (fact, error) {
	f := fact{sector: sector}
	columns := strings.Split(line, "|")
	lists := []*[]companies.Spelling{&f.names, &f.tickers, &f.units, &f.symbols}
	kinds := []companies.Kind{companies.Name, companies.Ticker, companies.Unit, companies.Ticker}
	if len(columns) > len(lists) {
		return f, errors.New("too many columns")
	}
	for i, column := range columns {
		items := strings.Split(column, ";")
		if kinds[i] == companies.Ticker {
			items = strings.Fields(column)
		}
		for _, item := range items {
			if item = strings.TrimSpace(item); item == "" {
				continue
			}
			spelling, err := parseSpelling(item)
			if err != nil {
				return f, err
			}
			spelling.Kind = kinds[i]
			*lists[i] = append(*lists[i], spelling)
		}
	}
	if len(f.names) == 0 {
		return f, errors.New("no name")
	}
	return f, nil
}

// parseSpelling reads "?Whole Foods>2017-08", whose marks are all optional.
func parseSpelling(item string) (s companies.Spelling, err error) {
	item, s.Ambiguous = strings.CutPrefix(item, "?")
	item, until, _ := strings.Cut(item, "<")
	item, from, _ := strings.Cut(item, ">")
	s.Text = item
	var fromErr, untilErr error
	s.From, fromErr = parseMonth(from, 0)
	s.Until, untilErr = parseMonth(until, 31)
	return s, cmp.Or(fromErr, untilErr)
}

// parseMonth reads a day, or a month and then goes some days into it.
func parseMonth(date string, days companies.Day) (companies.Day, error) {
	switch len(date) {
	case 0:
		return 0, nil
	case len("2006-01"):
		day, err := parseDay(date + "-01")
		return day + days, err
	}
	return parseDay(date)
}

// addFact lays a fact over the filer that it is about, or else adds a company.
func (b *builder) addFact(f fact) error {
	c, err := b.filerOf(f)
	if err != nil {
		return err
	}
	if c == nil {
		c = &company{ID: nameID(f.names[0].Text)}
		if b.byID[c.ID] != nil {
			return fmt.Errorf("%s is already in the directory", c.ID)
		}
		b.all = append(b.all, c)
	} else if c.everyday {
		return fmt.Errorf("%s has another line", f.names[0].Text)
	}
	c.Sector, c.Prominence, c.everyday = cmp.Or(c.Sector, f.sector), companies.Major, true
	c.given = slices.Concat(f.names, f.units, f.symbols, c.given)
	c.Names = f.reportedNames()
	var tickers []companies.Dated
	for _, t := range f.tickers {
		if seen := slices.IndexFunc(c.Tickers, func(d companies.Dated) bool { return d.Text == t.Text }); seen >= 0 {
			t.Until = cmp.Or(t.Until, c.Tickers[seen].Until)
			c.Tickers = slices.Delete(c.Tickers, seen, seen+1)
		}
		tickers = append(tickers, t.Dated)
	}
	for _, other := range c.Tickers { // other classes, and notes: they link, and a successor is also reported
		if other.From > 0 && !slices.ContainsFunc(tickers, func(d companies.Dated) bool { return d.Until == 0 }) {
			tickers = append(tickers, other)
		} else {
			c.add(companies.Ticker, other)
		}
	}
	c.Tickers = tickers
	b.index(c)
	return nil
}

// reportedNames returns the former names, the oldest first, and then the usual one.
func (f fact) reportedNames() []companies.Dated {
	var names []companies.Dated
	for _, name := range f.names[1:] {
		if name.Until != 0 {
			names = append(names, name.Dated)
		}
	}
	slices.SortStableFunc(names, func(a, b companies.Dated) int { return cmp.Compare(a.Until, b.Until) })
	return append(names, companies.Dated{Text: f.names[0].Text})
}

// filerOf returns the filer that had one of a fact's tickers under one of its names. The SEC's lists
// check the facts in this way: a ticker that they should hold and do not is an error.
func (b *builder) filerOf(f fact) (*company, error) {
	for _, ticker := range f.tickers {
		if ticker.Until != 0 && ticker.Until < historyStart {
			continue
		}
		for _, c := range b.byTicker[ticker.Text] {
			for _, name := range f.names {
				if slices.ContainsFunc(c.given, func(s companies.Spelling) bool {
					return s.Kind == companies.Name && companies.Resembles(parse(s.Text).tokens, parse(name.Text).tokens)
				}) {
					return c, nil
				}
			}
		}
		if !isForeignSymbol(ticker.Dated) { // most receipts are issued without their company filing
			return nil, fmt.Errorf("the SEC's lists have no %s with the ticker %s", f.names[0].Text, ticker.Text)
		}
	}
	return nil, nil
}
