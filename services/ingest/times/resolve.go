package times

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// Order says which comes first in a date such as 01/02/2024. As evidence it is a
// set: DayFirst|MonthFirst is a file that has shown both.
type Order uint8

// The orders. The zero Order is unknown.
const (
	DayFirst Order = 1 << iota
	MonthFirst
)

// ErrOrder is the cause when day and month could be swapped.
var ErrOrder = errors.New("day and month could be either way round: set --date-order to dmy or mdy")

// HasDate reports whether the stamp states a day.
func (s Stamp) HasDate() bool { return s.hasDate }

// Shows returns the order that the stamp's date proves, if any.
func (s Stamp) Shows() Order {
	switch {
	case !s.numeric || s.short || max(s.month, s.day) > 31 || (s.month > 12) == (s.day > 12):
		return 0
	case s.month > 12:
		return DayFirst
	}
	return MonthFirst
}

// HasClock reports whether the stamp states a time of day. Midnight does not count
// unless it has a zone, since spreadsheets add it to dates.
func (s Stamp) HasClock() bool { return s.clock != 0 || s.hasClock && s.zone != nil }

// Refines reports whether the stamp is a time of day on the other's date.
func (s Stamp) Refines(date Stamp) bool {
	return s.HasClock() && s.year == date.year && s.month == date.month && s.day == date.day
}

// At joins a date to a clock time kept in another field.
func (s Stamp) At(clock Stamp) Stamp {
	s.text += " " + clock.text
	s.hasClock, s.clock = true, clock.clock
	s.zone, s.abbreviation = cmp.Or(clock.zone, s.zone), clock.abbreviation
	return s
}

// NeedsZone reports whether the stamp has a clock time and no one zone.
func (s Stamp) NeedsZone() bool { return s.hasClock && s.zone == nil }

// In gives the stamp a zone kept in another field.
func (s Stamp) In(zone *time.Location) Stamp {
	s.zone = zone
	return s
}

// Resolve returns the moment, or midnight UTC and true for a bare date. The order
// and zone, which may be zero, supply what the stamp does not state.
func (s Stamp) Resolve(order Order, zone *time.Location) (t time.Time, dateOnly bool, err error) {
	if t, err = s.date(order); err == nil && s.hasClock {
		t, err = s.moment(t.Add(s.clock), zone)
	}
	if err != nil {
		return time.Time{}, false, fmt.Errorf("%q: %w", s.text, err)
	}
	return t, !s.hasClock, nil
}

func (s Stamp) date(order Order) (time.Time, error) {
	if !s.hasDate {
		return time.Time{}, errors.New("a clock time with no date")
	}
	month, day := s.month, s.day
	if s.numeric && (month != day || s.short) {
		if order != DayFirst && order != MonthFirst {
			order = s.Shows()
		}
		if order == 0 && (max(month, day) <= 12 || s.short) {
			return time.Time{}, ErrOrder
		}
		if order == DayFirst {
			month, day = day, month
		}
	}
	t := time.Date(s.year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day || t.IsZero() {
		return time.Time{}, fmt.Errorf("there is no day %d in month %d of %d", day, month, s.year)
	}
	return t, nil
}

// moment finds when the zone's clocks showed wall.
func (s Stamp) moment(wall time.Time, zone *time.Location) (time.Time, error) {
	if s.zone != nil {
		zone = s.zone
	}
	if zone == nil && s.abbreviation != "" {
		return time.Time{}, fmt.Errorf("%s could be more than one zone: set --timezone, for example to Asia/Kolkata", s.abbreviation)
	}
	if zone == nil {
		return time.Time{}, errors.New("the clock time has no zone: set --timezone, for example to UTC or America/New_York")
	}
	// Near a change of clocks, the offsets before and after it may both fit, or neither.
	var found time.Time
	for _, side := range [...]time.Duration{-24 * time.Hour, 24 * time.Hour} {
		name, offset := wall.Add(side).In(zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second)
		if _, actual := t.In(zone).Zone(); actual != offset {
			continue
		}
		if !found.IsZero() && !found.Equal(t) {
			return time.Time{}, fmt.Errorf("clocks in %s showed that time twice: add its offset", zone)
		}
		if s.abbreviation != "" && name != s.abbreviation && abbreviation.MatchString(name) {
			return time.Time{}, fmt.Errorf("--timezone %s was on %s then, not %s", zone, name, s.abbreviation)
		}
		found = t
	}
	if found.IsZero() {
		return time.Time{}, fmt.Errorf("clocks in %s skipped that time", zone)
	}
	return found, nil
}
