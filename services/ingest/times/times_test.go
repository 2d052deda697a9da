package times

import (
	"strings"
	"testing"
	"time"
)

func resolve(text string, order Order, zoneName string) (string, error) {
	var zone *time.Location
	if zoneName != "" {
		zone, _ = Zone(zoneName)
	}
	stamp, err := Parse(text)
	if err != nil {
		return "", err
	}
	t, dateOnly, err := stamp.Resolve(order, zone)
	if dateOnly {
		return t.Format(time.DateOnly), err
	}
	return t.UTC().Format(time.RFC3339Nano), err
}

var spellings = map[string][]string{
	"2024-03-15T14:02:00Z": {
		"2024-03-15T14:02:00Z", "2024-03-15T19:32:00+05:30", "2024-03-15T10:02:00-0400", "2024-03-15 14:02:00+00",
		"2024-03-15t14:02z", "2024-03-15 14:02:00 UTC", "2024/03/15 23:02 JST", "2024-03-15 10:02:00 -0400 EDT",
		"20240315T140200Z", "1710511320", "1710511320.0", "1710511320000", "1710511320000000", "1710511320000000000",
		"Fri, 15 Mar 2024 14:02 GMT", "Fri, 15 Mar 24 08:02:00 CST", "Fri Mar 15 14:02:00 +0000 2024",
		"Fri Mar 15 2024 10:02:00 GMT-0400 (Eastern Daylight Time)", "March 15, 2024 — 10:02 am EDT",
		"Friday, March 15th, 2024 at 10:02 a.m. ET", "15 March 2024 3:02\u202fPM CET", "15.03.2024 15:02 MEZ",
		"3/15/24 7:02 AM PT", "2024-03-15 14:02 Europe/London", "2024-03-15T15:02:00+01:00[Europe/Paris]",
	},
	"2024-03-15T14:02:00.25Z": {"2024-03-15T14:02:00.250Z", "2024-03-15 14:02:00,25 UTC", "1710511320250", "1710511320.25"},
	"2024-01-15T05:00:00Z":    {"Jan 15, 2024 12:00 AM ET", "2024-01-15 00:00 EST"},
	"2024-01-15T17:00:00Z":    {"Jan 15, 2024 12pm ET"},
	"2024-03-15":              {"2024-03-15", "20240315", "15-Mar-24", "Mar. 15, 2024", "15/03/2024", "03/15/2024"},
	"2024-03-03":              {"03/03/2024"},
}

func TestSpellings(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			// A zone that is given must not move a time that states its own, or a bare date.
			for _, zone := range []string{"", "Asia/Tokyo"} {
				if got, err := resolve(text, 0, zone); got != want || err != nil {
					t.Errorf("%q in zone %q: got %s, %v, want %s", text, zone, got, err, want)
				}
			}
		}
	}
}

func TestWhatIsOpenIsSettledOrRefused(t *testing.T) {
	for _, c := range []struct {
		text       string
		order      Order
		zone, want string
	}{
		{"2024-03-15 14:02", 0, "", "set --timezone"},
		{"20240315T140200", 0, "", "set --timezone"},
		{"2024-03-15 14:02", 0, "America/New_York", "2024-03-15T18:02:00Z"},
		{"2024-01-15 14:02", 0, "America/New_York", "2024-01-15T19:02:00Z"},
		{"2024-01-15 14:02", 0, "+05:30", "2024-01-15T08:32:00Z"},
		{"2024-03-15 14:02 IST", 0, "", "more than one zone"},
		{"2024-03-15 14:02 CST", 0, "", "more than one zone"},
		{"2024-03-15 14:02 IST", 0, "Asia/Kolkata", "2024-03-15T08:32:00Z"},
		{"2024-03-15 14:02 IST", 0, "America/New_York", "not IST"},
		{"2024-03-10 02:30", 0, "America/New_York", "skipped"},
		{"2024-11-03 01:30", 0, "America/New_York", "twice"},
		{"01/02/2024", 0, "", "set --date-order"},
		{"01/02/2024", DayFirst | MonthFirst, "", "set --date-order"},
		{"01/02/2024", DayFirst, "", "2024-02-01"},
		{"01/02/2024", MonthFirst, "", "2024-01-02"},
		{"24-03-01", 0, "", "set --date-order"},
		{"24-03-01", DayFirst, "", "2001-03-24"},
		{"02/13/2024", DayFirst, "", "no day 2 in month 13"},
		{"2023-02-29", 0, "", "no day 29"},
		{"14:02 UTC", 0, "", "no date"},
		{"45366.58", 0, "", "spreadsheet"},
		{"2024-03-15 25:00 UTC", 0, "", "not a time"},
		{"March 2024", 0, "", "not a time"},
		{"March 15", 0, "", "not a time"},
		{"2 hours ago", 0, "", "not a time"},
		{"2", 0, "", "not a time"},
	} {
		got, err := resolve(c.text, c.order, c.zone)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && got != c.want {
			t.Errorf("%q, order %d, zone %q: got %s, %v, want %s", c.text, c.order, c.zone, got, err, c.want)
		}
	}
}

// What is read with no help must not change when help is given.
func FuzzSettingsNeverMoveAStatedTime(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		alone, err := resolve(text, 0, "")
		if err != nil {
			return
		}
		for _, order := range []Order{DayFirst, MonthFirst} {
			if helped, err := resolve(text, order, "Asia/Tokyo"); err == nil && helped != alone {
				t.Errorf("%q is %s alone and %s with settings", text, alone, helped)
			}
		}
	})
}
