package directory

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"tenor/services/ner-scope/companies"
)

// filer is one of the SEC's filers, with each name and ticker that it was seen to have.
type filer struct {
	cik        int
	sightings  []sighting
	prominence companies.Prominence
}

type sighting struct {
	name, ticker string
	first, last  companies.Day
	rank         int // in the newest list, which is in order of market value
}

const (
	historyFile = "companies/sec-history/ticker_name_history_2021-2025.csv"
	currentFile = "companies/sec-tickers/company_tickers_2026-06-01.csv"
	// majorRank is how many of the largest filers count as major.
	majorRank = 700
	unranked  = 1 << 30
)

// The first and last days that the two files cover.
var (
	historyStart = companies.DayOf(time.Date(2021, 12, 30, 0, 0, 0, 0, time.UTC))
	historyEnd   = companies.DayOf(time.Date(2025, 2, 28, 0, 0, 0, 0, time.UTC))
	currentDay   = companies.DayOf(time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))
)

func readFilers(open string) ([]*filer, error) {
	byCIK := map[int]*filer{}
	var all []*filer
	add := func(number string, s sighting) (*filer, error) {
		cik, err := strconv.Atoi(number)
		if byCIK[cik] == nil {
			byCIK[cik] = &filer{cik: cik}
			all = append(all, byCIK[cik])
		}
		s.name, s.ticker = cleanLegalName(s.name), companies.Symbol(s.ticker)
		if s.name != "" && s.ticker != "" {
			byCIK[cik].sightings = append(byCIK[cik].sightings, s)
		}
		return byCIK[cik], err
	}
	err := readTable(filepath.Join(open, currentFile), func(rank int, row []string) error {
		f, err := add(row[0], sighting{name: row[3], ticker: row[1], first: currentDay, last: currentDay, rank: rank})
		if row[2] != "OTC" && row[2] != "" {
			f.prominence = max(f.prominence, companies.Listed)
			if rank < majorRank {
				f.prominence = companies.Major
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	err = readTable(filepath.Join(open, historyFile), func(_ int, row []string) error {
		first, firstErr := parseDay(row[3])
		last, lastErr := parseDay(row[4])
		f, err := add(row[0], sighting{name: row[2], ticker: row[1], first: first, last: last, rank: unranked})
		// The history names no exchange, but over-the-counter symbols are mostly of five letters.
		if len(f.sightings) > 0 && f.sightings[0].rank == unranked && len(row[1]) < 5 {
			f.prominence = companies.Listed
		}
		return cmp.Or(firstErr, lastErr, err)
	})
	return joinSuccessors(slices.DeleteFunc(all, func(f *filer) bool { return len(f.sightings) == 0 })), err
}

// joinSuccessors makes one filer of a company that took a new number and kept its name and
// ticker, as in a move to a holding company. The older number stays its id.
func joinSuccessors(all []*filer) []*filer {
	type listing struct {
		name   companies.Key
		ticker string
	}
	holders := map[listing]*filer{}
	return slices.DeleteFunc(all, func(f *filer) bool {
		into := f
		listings := make([]listing, len(f.sightings))
		for i, s := range f.sightings {
			listings[i] = listing{companies.KeyOf(companies.Core(parse(s.name).tokens)), s.ticker}
			if into == f {
				into = cmp.Or(holders[listings[i]], f)
			}
		}
		for _, l := range listings {
			holders[l] = into
		}
		if into != f {
			into.cik, into.sightings = min(into.cik, f.cik), append(into.sightings, f.sightings...)
		}
		return into != f
	})
}

// company dates the filer's names and tickers. Its usual name is in the case that proper gives, if any.
func (f *filer) company(proper map[companies.Key]string) *company {
	c := &company{ID: cikID(f.cik), Prominence: f.prominence}
	bareKey := func(name string) companies.Key {
		return companies.KeyOf(companies.WithoutLegalForm(parse(name).tokens))
	}
	names := dated(f.sightings, func(s sighting) (string, companies.Key) { return s.name, bareKey(s.name) })
	names[len(names)-1].From = 0
	for i, legal := range names {
		if i == 0 {
			legal.Until = 0 // the last name outlives the listing
		}
		name := withAcronyms(cmp.Or(proper[bareKey(legal.Text)], properCase(usual(legal.Text), f.sightings[0].ticker)))
		c.Names = append(c.Names, companies.Dated{Text: name, Period: legal.Period})
		c.add(companies.Name, companies.Dated{Text: name, Until: legal.Until})
		c.add(companies.Name, companies.Dated{Text: legal.Text, Until: legal.Until})
	}
	slices.Reverse(c.Names) // so that an older name is found first on a day when it held
	c.Tickers = dated(f.shares(), func(s sighting) (string, companies.Key) { return s.ticker, companies.WordKey(s.ticker) })
	return c
}

// shares leaves out warrants, units, rights and preferred stock, unless there is nothing else.
func (f *filer) shares() []sighting {
	shares := slices.DeleteFunc(slices.Clone(f.sightings), func(s sighting) bool {
		return slices.ContainsFunc(f.sightings, func(other sighting) bool {
			suffix, extends := strings.CutPrefix(s.ticker, other.ticker)
			return extends && derivative.MatchString(suffix) && (len(s.ticker) > 4 || suffix[0] == '.')
		}) || preferred.MatchString(s.ticker)
	})
	if len(shares) == 0 {
		return f.sightings[:1]
	}
	return shares
}

var (
	derivative = regexp.MustCompile(`^\.?(W|WS|WT|U|UN|R|RT|RI|P|O|N|M|Z)$`)
	preferred  = regexp.MustCompile(`\.(P[A-Z]?|WT|WS|UN|RI)$`)
	stateMark  = regexp.MustCompile(`(?i)(\s*[/\\]\s*([a-z]{2,3}|new|cayman|canada|bermuda)\s*[/\\]?)+\s*$|\s*[/\\]\s*$|\s*\((the|de|new|holdings?|class .)\)`)
)

// dated gives each value the period in which it was seen. The one seen last and ranked highest comes first.
func dated(sightings []sighting, value func(sighting) (string, companies.Key)) []companies.Dated {
	var merged []sighting
	at := map[companies.Key]int{}
	for _, s := range sightings {
		words, key := value(s)
		if i, ok := at[key]; ok {
			merged[i].first, merged[i].last = min(merged[i].first, s.first), max(merged[i].last, s.last)
			continue
		}
		at[key], s.name = len(merged), words
		merged = append(merged, s)
	}
	slices.SortStableFunc(merged, func(a, b sighting) int {
		return cmp.Or(cmp.Compare(b.last, a.last), cmp.Compare(a.rank, b.rank), cmp.Compare(len(a.ticker), len(b.ticker)))
	})
	list := make([]companies.Dated, len(merged))
	for i, s := range merged {
		list[i] = companies.Dated{Text: s.name, Period: s.period()}
	}
	return list
}

// period is the longest time for which a sighting may have held, given how seldom the lists were copied.
func (s sighting) period() (p companies.Period) {
	const betweenCopies = 31
	if s.first > historyStart {
		p.From = min(s.first-betweenCopies, historyEnd)
	}
	switch s.last {
	case currentDay:
	case historyEnd:
		p.Until = currentDay
	default:
		p.Until = s.last + 1
	}
	return p
}

// cleanLegalName drops the SEC's notes, as in "WATERS CORP /DE/" and "Aena S.A./ADR".
func cleanLegalName(name string) string {
	name = strings.Join(strings.Fields(stateMark.ReplaceAllString(name, "")), " ")
	for _, spaced := range []string{" N V", " S A", " L P", " A G", " P L C", " S P A", " A/S"} {
		if stem, ok := strings.CutSuffix(name, spaced); ok {
			return stem + " " + strings.NewReplacer(" ", "", "A/S", "ASA").Replace(spaced)
		}
	}
	return name
}

// properCase turns "BANK OF HAWAII" into "Bank of Hawaii", and keeps what looks like an acronym.
func properCase(name, ticker string) string {
	if name != strings.ToUpper(name) {
		return name
	}
	words := strings.Fields(name)
	for i, word := range words {
		switch lower := strings.ToLower(word); {
		case i > 0 && (lower == "of" || lower == "and" || lower == "the" || lower == "for"):
			words[i] = lower
		case word != ticker && strings.ContainsAny(word, "AEIOUY") && (len(word) > 3 || i > 0 || functionWords.Has(word)):
			words[i] = cases.Title(language.English).String(lower)
		}
	}
	return strings.Join(words, " ")
}

var lostAcronym = regexp.MustCompile(`\b([B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{2,3}|Ii|Iii|Iv|Vi|Vii|Us|Usa|Reit|Etf)( |$)`)

// withAcronyms mends the "Pdc Energy" and "Acquisition Ii" of a list that was put in title case blindly.
func withAcronyms(name string) string { return lostAcronym.ReplaceAllStringFunc(name, strings.ToUpper) }

func cikID(cik int) string { return "cik:" + strconv.Itoa(cik) }

func parseDay(date string) (companies.Day, error) {
	t, err := time.Parse(time.DateOnly, date)
	return companies.DayOf(t), err
}

// readTable passes each whole row of a CSV file but its header.
func readTable(path string, use func(n int, row []string) error) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	reader := csv.NewReader(bytes.NewReader(data))
	reader.LazyQuotes, reader.FieldsPerRecord = true, -1 // the alias list has a few broken rows
	rows, err := reader.ReadAll()
	for n := 1; err == nil && n < len(rows); n++ {
		if len(rows[n]) == len(rows[0]) {
			err = use(n-1, rows[n])
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
