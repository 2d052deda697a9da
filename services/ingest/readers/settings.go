package readers

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"tenor/services/ingest/times"
)

// Settings are Options as a user spells them, in flags, variables or a query.
type Settings struct {
	Map       []string `env:"INGEST_MAP" placeholder:"PART=FIELD" help:"Name a field that the usual names miss, as in text=Body,published_at=Day+Hour."`
	Timezone  string   `env:"INGEST_TIMEZONE" placeholder:"ZONE" help:"Zone of clock times that state none, such as UTC or America/New_York."`
	DateOrder string   `env:"INGEST_DATE_ORDER" placeholder:"dmy|mdy" help:"How to read 01/02/2024 where the file does not settle it."`
	Encoding  string   `env:"INGEST_ENCODING" placeholder:"NAME" help:"Encoding of files that are not UTF-8 and have no byte order mark, such as windows-1252."`
}

// Apply returns the options with the settings that are not empty.
func (s Settings) Apply(o Options) (Options, error) {
	var err error
	if len(s.Map) > 0 {
		if o.Map, err = ParseMapping(s.Map); err != nil {
			return o, fmt.Errorf("--map: %w", err)
		}
	}
	if s.Timezone != "" {
		if o.Timezone, err = times.Zone(s.Timezone); err != nil {
			return o, fmt.Errorf("--timezone: %w", err)
		}
	}
	switch strings.ToLower(s.DateOrder) {
	case "":
	case "dmy":
		o.DateOrder = times.DayFirst
	case "mdy":
		o.DateOrder = times.MonthFirst
	default:
		return o, fmt.Errorf("--date-order: %q is neither dmy nor mdy", s.DateOrder)
	}
	if s.Encoding != "" {
		if o.Encoding, err = htmlindex.Get(s.Encoding); err != nil {
			return o, fmt.Errorf("--encoding: %q is not an encoding such as windows-1252, utf-16le or shift_jis", s.Encoding)
		}
		if o.Encoding == unicode.UTF8 {
			o.Encoding = nil // its decoder would replace invalid bytes without a word
		}
	}
	return o, nil
}
