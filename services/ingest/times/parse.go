// Package times reads times as news exports spell them, and never guesses.
// Parse keeps just what the text states; Resolve says what is still missing.
// General date parsers cannot do this: they assume a zone and a day order.
package times

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Stamp is what a text states about a moment: a date, a clock time, a zone or
// any of them together.
type Stamp struct {
	text string

	hasDate bool
	// numeric marks a date such as 01/02/2024, whose month and day are as
	// written, month first, until an Order says otherwise.
	numeric          bool
	year, month, day int
	// short marks a numeric date such as 24-03-01, which may as well start with its year.
	short bool

	hasClock bool
	clock    time.Duration

	zone         *time.Location
	abbreviation string // of a zone, when it does not settle one
}

const maxLength = 100

var (
	epoch   = regexp.MustCompile(`^(\d{9,10})(?:\.(\d{1,9}))?$|^(\d{9,10})(\d{3}|\d{6}|\d{9})(?:\.0)?$`)
	serial  = regexp.MustCompile(`^[34]\d{4}([.,]\d+)?$`)
	compact = regexp.MustCompile(`^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T _]?(\d\d)(\d\d)(\d\d)?(Z|[ +-].*)?| (.*))?$`)
	clock   = regexp.MustCompile(`(?i)(\d{1,2})(?::(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?: *([ap])\.?m\b\.?)?| *([ap])\.?m\b\.?)`)
	offset  = regexp.MustCompile(`^ *(?:GMT|UTC)? *([+-])(\d\d?):?(\d\d)?\b(?: *\(.*\)| *\[.*\]| +[A-Z]{3,5}$)?`)
	token   = regexp.MustCompile(`[A-Z][a-z]+(?:/[A-Z][A-Za-z_]+)+|\pL+|\d+|[^-\s.,/|()–—·•]`)
)

// Parse reads a date, a clock time or both, or a count of seconds, milliseconds,
// microseconds or nanoseconds since 1970.
func Parse(text string) (Stamp, error) {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return exact(text, t), nil
	}
	s := Stamp{text: text}
	if serial.MatchString(text) {
		return Stamp{}, fmt.Errorf("%.60q may be a spreadsheet's count of days: format the column as a date, and save it again", text)
	}
	if len(text) > maxLength || !s.parse(strings.Join(strings.Fields(text), " ")) {
		return Stamp{}, fmt.Errorf("%.60q is not a time in any spelling that Tenor reads", text)
	}
	return s, nil
}

func exact(text string, t time.Time) Stamp {
	t = t.UTC()
	year, month, day := t.Date()
	return Stamp{
		text: text, hasDate: true, year: year, month: int(month), day: day,
		hasClock: true, clock: t.Sub(t.Truncate(24 * time.Hour)), zone: time.UTC,
	}
}

func (s *Stamp) parse(text string) bool {
	if m := compact.FindStringSubmatch(text); m != nil {
		text = fmt.Sprintf("%s-%s-%s %s", m[1], m[2], m[3], m[8])
		if m[4] != "" {
			text += fmt.Sprintf("%s:%s:%02d %s", m[4], m[5], number(m[6]), m[7])
		}
	} else if m := epoch.FindStringSubmatch(text); m != nil {
		*s = exact(s.text, time.Unix(int64(number(m[1]+m[3])), int64(fraction(m[2]+m[4]))))
		return true
	}
	if m := clock.FindStringSubmatch(text); m != nil {
		before, after, _ := strings.Cut(text, m[0])
		if !s.setClock(number(m[1]), number(m[2]), number(m[3]), fraction(m[4]), strings.ToLower(m[5]+m[6])) {
			return false
		}
		text = before + " " + s.cutOffset(after)
	}
	return s.parseWords(text)
}

func (s *Stamp) setClock(hour, minute, second int, part time.Duration, half string) bool {
	if half != "" {
		if hour > 12 {
			return false
		}
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	s.hasClock = true
	s.clock = time.Duration((hour*60+minute)*60+second)*time.Second + part
	return hour < 24 && minute < 60 && second < 60
}

// cutOffset takes a leading "+05:30" or "GMT-0400 (EDT)" as the zone.
func (s *Stamp) cutOffset(text string) (rest string) {
	m := offset.FindStringSubmatch(text)
	if m == nil || number(m[2]) > 14 || number(m[3]) > 59 {
		return text
	}
	seconds := (number(m[2])*60 + number(m[3])) * 60
	if m[1] == "-" {
		seconds = -seconds
	}
	s.zone = time.FixedZone("", seconds)
	return text[len(m[0]):]
}

// parseWords reads what is left around the clock: the date, and a zone's name.
func (s *Stamp) parseWords(text string) bool {
	var numbers []string
	for _, word := range token.FindAllString(text, -1) {
		lower := strings.ToLower(word)
		switch month := monthNamed(lower); {
		case unicode.IsDigit(rune(word[0])):
			numbers = append(numbers, word)
		case month != 0 && s.month == 0:
			s.month = month
		case isWeekday(lower), slices.Contains([]string{"t", "at", "on", "of", "st", "nd", "rd", "th"}, lower):
		case s.zone != nil || s.abbreviation != "" || !s.setZone(word):
			return false
		}
	}
	if len(numbers) == 0 && s.month == 0 {
		return s.hasClock
	}
	s.hasDate = true
	var year, day string
	switch {
	case s.month != 0 && len(numbers) == 2 && len(numbers[0]) == 4:
		year, day = numbers[0], numbers[1]
	case s.month != 0 && len(numbers) == 2:
		day, year = numbers[0], numbers[1]
	case s.month == 0 && len(numbers) == 3 && len(numbers[0]) == 4:
		year, s.month, day = numbers[0], number(numbers[1]), numbers[2]
	case s.month == 0 && len(numbers) == 3:
		s.numeric, s.month, day, year = true, number(numbers[0]), numbers[1], numbers[2]
	}
	s.short = s.numeric && len(year) == 2 && len(numbers[0]) == 2 && strings.Contains(text, numbers[0]+"-")
	s.year, s.day = number(year), number(day)
	if len(year) == 2 {
		s.year = 1969 + (s.year+31)%100 // POSIX's window, 1969 to 2068
	}
	return len(year) == 2 || len(year) == 4
}

func monthNamed(word string) int {
	for m := time.January; m <= time.December; m++ {
		if abbreviates(word, m.String()) {
			return int(m)
		}
	}
	return 0
}

func isWeekday(word string) bool {
	for d := time.Sunday; d <= time.Saturday; d++ {
		if abbreviates(word, d.String()) {
			return true
		}
	}
	return false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}

// number reads digits that a pattern has matched; none is zero.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func fraction(digits string) time.Duration {
	return time.Duration(number((digits + "000000000")[:9]))
}
