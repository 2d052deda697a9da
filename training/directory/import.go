package directory

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"tenor/services/ingest/times"
	"tenor/services/ner-scope/companies"
)

// Imported is a directory file made from a user's list.
type Imported struct {
	File []byte
	// Companies counts those in the list, and Bundled those of them that the bundled directory has too.
	Companies, Bundled int
	// Ignored names the columns that were not used.
	Ignored []string
}

// Import turns a list of companies, in CSV or the SEC's JSON, into a directory file to lay over
// the bundled one. A company that both have stays one entity, with the spellings and history of both.
func Import(source io.Reader) (Imported, error) {
	l, err := readList(source)
	if err != nil {
		return Imported{}, err
	}
	if len(l.rows) == 0 {
		return Imported{}, errors.New("the list has no companies")
	}
	var all []*own
	byID := map[string]*own{}
	for _, r := range l.rows {
		e, err := parseEntry(r)
		if err != nil {
			return Imported{}, fmt.Errorf("%s: %w", r.place, err)
		}
		twin, isBundled := e.twin()
		id := cmp.Or(e.id, twin.ID(), e.cik, e.nameID())
		if byID[id] == nil {
			byID[id] = &own{ID: id, Prominence: companies.Listed}
			all = append(all, byID[id])
		}
		if byID[id].addEntry(e); isBundled && byID[id].Replaces == "" {
			byID[id].twin, byID[id].Replaces = twin, twin.ID()
		}
	}
	done := Imported{Companies: len(all), Ignored: l.ignored}
	merged := make([]*company, len(all))
	for i, o := range all {
		if merged[i] = &o.company; o.Replaces != "" {
			o.inherit()
			done.Bundled++
		}
	}
	done.File, err = companies.Encode(spell(merged, companies.Bundled().Senses), nil)
	return done, err
}

// entry is a checked row.
type entry struct {
	id, cik, name, sector string
	tickers, aliases      []string
	period                companies.Period
}

const longestCell = 200

var (
	tickerForm = regexp.MustCompile(`^[A-Z0-9][A-Z0-9.&^=_]{0,19}$`)
	// A ticker may come as "NYSE:BA", "$BA" or "BA US Equity".
	tickerTrim = regexp.MustCompile(`(?i)^((nyse|nasdaq|amex|otc)[a-z ]*: ?|\$)| US( Equity)?$`)
	noValue    = []string{"", "-", "--", "—", "n/a", "#n/a", "null", "none"}
)

func parseEntry(r row) (e entry, err error) {
	for c, value := range r.cells {
		if slices.Contains(noValue, strings.ToLower(value)) {
			r.cells[c] = ""
		} else if strings.ContainsFunc(value, unicode.IsControl) {
			return e, fmt.Errorf("the %s has a control character", headings[c][0])
		}
	}
	e = entry{
		id: r.cells[idColumn], name: cleanLegalName(withoutSecurity(r.cells[nameColumn])), sector: r.cells[sectorColumn],
		tickers: split(r.cells[tickerColumn], ";,|"), aliases: split(r.cells[aliasColumn], ";|"),
	}
	if e.name == "" {
		return e, errors.New("the name is missing")
	}
	for _, name := range append([]string{e.name}, e.aliases...) {
		if len(name) > longestCell {
			return e, fmt.Errorf("a name is over the limit of %d bytes", longestCell)
		} else if letters(parse(name).tokens) == 0 {
			return e, fmt.Errorf("%q is not a company's name", name)
		}
	}
	for i, ticker := range e.tickers {
		if e.tickers[i] = companies.Symbol(tickerTrim.ReplaceAllString(ticker, "")); !tickerForm.MatchString(e.tickers[i]) {
			return e, fmt.Errorf("%q is not a ticker such as BA, BRK.B or 7203.T", ticker)
		}
	}
	if number := r.cells[cikColumn]; number != "" {
		cik, err := strconv.ParseUint(strings.TrimSuffix(number, ".0"), 10, 31)
		if err != nil {
			return e, fmt.Errorf("the cik %q is not a number", number)
		}
		e.cik = cikID(int(cik))
	}
	for c, day := range map[column]*companies.Day{fromColumn: &e.period.From, untilColumn: &e.period.Until} {
		if date := r.cells[c]; date != "" {
			if *day, err = readDay(date); err != nil {
				return e, fmt.Errorf("%q is not a date, or could be two: write it as 2024-12-31", date)
			}
		}
	}
	if e.period.Until != 0 && e.period.Until <= e.period.From {
		return e, errors.New("its until is not after its from")
	}
	return e, nil
}

var security = regexp.MustCompile(`(?i)(\s+-)?\s+(class [a-c]\b|(common|ordinary|capital) (stock|shares)|american depositary).*$`)

// withoutSecurity turns an exchange's "Alphabet Inc. - Class A Common Stock" into the company's name.
func withoutSecurity(name string) string { return security.ReplaceAllString(name, "") }

func split(cell, separators string) (items []string) {
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (e entry) nameID() string { return nameID(e.name) }

// twin returns the bundled company that an entry is: one with its number, with its
// ticker and a like name, or with its very name and no ticker that says otherwise.
func (e entry) twin() (companies.Candidate, bool) {
	name := parse(e.name).tokens
	namesakes := companies.Bundled().Named(companies.Bundled().Named(nil, name), companies.WithoutLegalForm(name))
	for _, ticker := range e.tickers {
		for _, holder := range companies.Bundled().Holders(nil, ticker) {
			named := slices.ContainsFunc(namesakes, func(c companies.Candidate) bool { return c.Company == holder.Company })
			if holder.ID() == e.cik || named || e.cik == "" && holder.Resembles(name) {
				return holder, true
			}
		}
	}
	var best companies.Candidate
	for _, c := range namesakes {
		unopposed := e.cik == "" && len(e.tickers) == 0 || c.Identity(0).Ticker == "" && !strings.HasPrefix(c.ID(), "cik:")
		if c.ID() == e.cik || c.ID() == e.nameID() {
			return c, true
		} else if unopposed && c.Kind == companies.Name && (best.ID() == "" || c.Prominence > best.Prominence) {
			best = c
		}
	}
	return best, best.ID() != ""
}

// own is a user's company, and the bundled one that it replaces.
type own struct {
	company
	twin    companies.Candidate
	aliases []string
}

func (o *own) addEntry(e entry) {
	o.Sector = cmp.Or(o.Sector, e.sector)
	name := companies.Dated{Text: properCase(usual(e.name), cmp.Or(e.tickers...)), Period: e.period}
	o.Names = append(o.Names, name)
	o.add(companies.Name, companies.Dated{Text: e.name, Period: e.period})
	for _, alias := range e.aliases {
		o.add(companies.Name, companies.Dated{Text: alias, Period: e.period})
		o.aliases = append(o.aliases, alias)
	}
	for _, ticker := range e.tickers {
		o.Tickers = append(o.Tickers, companies.Dated{Text: ticker, Period: e.period})
	}
}

// inherit keeps what the bundled directory knows and the list does not say: its dates,
// and its everyday name where the list has only a name that the directory knew already.
func (o *own) inherit() {
	o.Sector, o.Prominence = cmp.Or(o.Sector, o.twin.Sector()), max(o.Prominence, o.twin.Prominence)
	isKnown := func(name companies.Dated) bool {
		words := parse(name.Text).tokens
		return name.Period == companies.Period{} && slices.ContainsFunc(companies.Bundled().Named(nil, companies.WithoutLegalForm(words)),
			func(c companies.Candidate) bool { return c.Company == o.twin.Company })
	}
	o.Names = withHistory(slices.DeleteFunc(o.Names, isKnown), slices.Collect(o.twin.Names()))
	o.given = slices.DeleteFunc(o.given, func(s companies.Spelling) bool { return isKnown(s.Dated) && !slices.Contains(o.aliases, s.Text) })
	bundled := slices.Collect(o.twin.Tickers())
	for i, ticker := range o.Tickers {
		same := slices.IndexFunc(bundled, func(d companies.Dated) bool { return d.Text == ticker.Text })
		if same >= 0 && ticker.Period == (companies.Period{}) {
			o.Tickers[i].From = bundled[same].From
		}
	}
	o.Tickers = withHistory(o.Tickers, bundled)
}

// withHistory orders names or tickers as they are to be tried: what the user dated,
// what the directory knows to be past, the user's others, and the directory's others.
func withHistory(users, bundled []companies.Dated) []companies.Dated {
	var all []companies.Dated
	for _, past := range []bool{true, false} {
		for _, item := range slices.Concat(users, bundled) {
			if item.Until != 0 == past && !slices.Contains(all, item) {
				all = append(all, item)
			}
		}
	}
	return all
}

// readDay reads a date in any spelling that has one meaning.
func readDay(date string) (companies.Day, error) {
	stamp, err := times.Parse(date)
	if err != nil {
		return 0, err
	}
	t, _, err := stamp.In(time.UTC).Resolve(0, nil)
	return companies.DayOf(t), err
}
