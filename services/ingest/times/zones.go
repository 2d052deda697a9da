package times

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // slim images and Windows have no zone files
)

// offsets holds, in hours, the abbreviations that mean one thing in financial
// news. IST, CST, AST and GST are absent because they do not.
var offsets = map[string]float64{
	"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2,
	"EET": 2, "EEST": 3, "MSK": 3, "SAST": 2, "WAT": 1, "EAT": 3, "PKT": 5, "WIB": 7, "ICT": 7, "HKT": 8, "SGT": 8,
	"MYT": 8, "PHT": 8, "JST": 9, "KST": 9, "AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12,
	"NZDT": 13, "BRT": -3, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9,
	"AKDT": -8, "HST": -10,
}

// regions holds the abbreviations that follow daylight saving.
var regions = map[string]string{
	"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles",
}

var (
	abbreviation = regexp.MustCompile(`^[A-Z]{2,4}T$`)
	// RFC 822, which feeds follow, defines CST as US Central; so does the twelve-hour clock.
	american = regexp.MustCompile(`(?i)^[a-z]{3}, \d\d? [a-z]{3} |\d *[ap]\.?m\b`)

	locations sync.Map // name to *time.Location, since loading one parses a file
)

// Zone returns the zone with an IANA name, an offset or an abbreviation that has one meaning.
func Zone(name string) (*time.Location, error) {
	var s Stamp
	if s.cutOffset(name) != "" {
		s.zone = nil
		s.setZone(name)
	}
	if s.zone == nil {
		return nil, fmt.Errorf("%.60q names no one time zone: use a name such as America/New_York or UTC, or an offset such as +05:30", name)
	}
	return s.zone, nil
}

func (s *Stamp) setZone(word string) bool {
	upper := strings.ToUpper(word)
	hours, fixed := offsets[upper]
	if upper == "CST" && american.MatchString(s.text) {
		hours, fixed = -6, true
	}
	switch {
	case fixed:
		s.zone = time.FixedZone(upper, int(hours*3600))
	case regions[upper] != "":
		s.zone = location(regions[upper])
	case strings.Contains(word, "/"):
		s.zone = location(word)
	case abbreviation.MatchString(word):
		s.abbreviation = word
	}
	return s.zone != nil || s.abbreviation != ""
}

func location(name string) *time.Location {
	if known, ok := locations.Load(name); ok {
		return known.(*time.Location)
	}
	loaded, err := time.LoadLocation(name)
	if err != nil {
		return nil
	}
	locations.Store(name, loaded)
	return loaded
}
