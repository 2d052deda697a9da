package companies

import (
	"iter"
	"strconv"
	"strings"
	"time"

	"tenor/shared/message"
	"tenor/shared/text"
)

// Day counts days since 1970. Zero is a day that is not known.
type Day uint16

// DayOf returns the UTC day of a time, which may be zero.
func DayOf(t time.Time) Day {
	if t.IsZero() {
		return 0
	}
	return Day(min(max(t.Unix()/(24*60*60), 1), 1<<16-1))
}

func (d Day) String() string { return time.Unix(int64(d)*24*60*60, 0).UTC().Format(time.DateOnly) }

// Period runs from one day up to, but not including, another. A zero end is open.
type Period struct{ From, Until Day }

// Holds reports whether a day lies in the period. An unknown day is taken to
// be after every dated change, so that no result depends on the clock.
func (p Period) Holds(day Day) bool {
	if day == 0 {
		return p.Until == 0
	}
	return p.From <= day && (p.Until == 0 || day < p.Until)
}

// Dated is a name or ticker, and when it was the company's.
type Dated struct {
	Text string
	Period
}

// Company is one company's facts. They are read from its record as they are
// asked for, so that opening a directory parses nothing.
type Company struct{ record string }

// A record is the id, the sector, the names and the tickers.
const (
	fieldMark = "\x1d"
	itemMark  = "\x1e"
	dateMark  = "\x1f"
)

func (c Company) field(n int) string {
	rest := c.record
	for range n {
		_, rest, _ = strings.Cut(rest, fieldMark)
	}
	field, _, _ := strings.Cut(rest, fieldMark)
	return field
}

// ID returns the company's permanent id.
func (c Company) ID() string { return c.field(0) }

// Sector returns its sector, if that is known.
func (c Company) Sector() string { return c.field(1) }

// Names yields its usual name and those that it had before.
func (c Company) Names() iter.Seq[Dated] { return items(c.field(2)) }

// Tickers yields its tickers, the main share class first.
func (c Company) Tickers() iter.Seq[Dated] { return items(c.field(3)) }

// Identity returns the company as it was on a day. It has no ticker if it was not listed then.
func (c Company) Identity(day Day) message.Identity {
	name := textOn(c.Names(), day)
	if name == "" {
		for first := range c.Names() {
			name = first.Text
			break
		}
	}
	return message.Identity{ID: c.ID(), Type: message.Company, Name: name, Ticker: textOn(c.Tickers(), day), Sector: c.Sector()}
}

// Resembles reports whether a name could be one of the company's.
func (c Company) Resembles(name []text.Token) bool {
	for own := range c.Names() {
		if Resembles(Tokens(own.Text), name) {
			return true
		}
	}
	return false
}

// TakenLater reports whether a name is one that the company took only after a day, as a shell does in a merger.
func (c Company) TakenLater(name []text.Token, day Day) bool {
	for own := range c.Names() {
		if own.Holds(day) {
			return own.Until != 0 && !Resembles(Tokens(own.Text), name) && c.Resembles(name)
		}
	}
	return false
}

func textOn(list iter.Seq[Dated], day Day) string {
	for item := range list {
		if item.Holds(day) {
			return item.Text
		}
	}
	return ""
}

func items(field string) iter.Seq[Dated] {
	return func(yield func(Dated) bool) {
		for rest := field; rest != ""; {
			var item string
			item, rest, _ = strings.Cut(rest, itemMark)
			words, dates, _ := strings.Cut(item, dateMark)
			from, until, _ := strings.Cut(dates, dateMark)
			if !yield(Dated{words, Period{readDay(from), readDay(until)}}) {
				return
			}
		}
	}
}

func readDay(digits string) Day {
	if digits == "" {
		return 0
	}
	day, _ := strconv.ParseUint(digits, 10, 16) // the file's checksum has vouched for it
	return Day(day)
}

func formatRecord(f *Facts) string {
	return strings.Join([]string{f.ID, f.Sector, formatItems(f.Names), formatItems(f.Tickers)}, fieldMark)
}

func formatItems(list []Dated) string {
	parts := make([]string, len(list))
	for i, item := range list {
		parts[i] = item.Text
		if item.Period != (Period{}) {
			parts[i] += dateMark + strconv.Itoa(int(item.From)) + dateMark + strconv.Itoa(int(item.Until))
		}
	}
	return strings.Join(parts, itemMark)
}
