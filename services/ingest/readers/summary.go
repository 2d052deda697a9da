package readers

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tenor/shared/message"
)

// Refusal is a record that could not become a story. One with no Record is about
// the input as a whole.
type Refusal struct {
	File         string
	Line, Record int
	Cause        error
	// Final says that the rest of the input could not be read.
	Final bool
	// Raw is the record as it was written, or its start.
	Raw []byte
}

// Where names the file, line and record.
func (r *Refusal) Where() string {
	if r.Record == 0 {
		return printable(r.File)
	}
	return fmt.Sprintf("%s:%d: record %d", printable(r.File), r.Line, r.Record)
}

// Error is safe to print on a terminal.
func (r *Refusal) Error() string { return r.Where() + ": " + printable(r.Cause.Error()) }

func (r *Refusal) Unwrap() error { return r.Cause }

func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, s)
}

// Summary counts records. Read is Accepted plus Refused; an input that cannot be
// read at all counts as one refused record.
type Summary struct {
	Read, Accepted, Refused int

	// Of the accepted stories:
	CutShort, DateOnly, TimeMissing int
	// TimeIgnored counts those, among TimeMissing, whose time would be refused but for Options.TimeOptional.
	TimeIgnored int

	fields [roleCount][]string
	notes  []string
}

// maxListed bounds the field names and the notes that a summary keeps.
const maxListed = 10

func (s *Summary) count(story message.Story, d draft, err error) {
	s.Read++
	if err != nil {
		s.Refused++
		return
	}
	s.Accepted++
	tally := func(n *int, marked bool) {
		if marked {
			*n++
		}
	}
	tally(&s.CutShort, story.CutShort)
	tally(&s.DateOnly, story.DateOnly)
	tally(&s.TimeMissing, story.TimeMissing)
	tally(&s.TimeIgnored, story.TimeMissing && d.timeIgnored)
	for r, name := range d.from {
		if name != "" && len(s.fields[r]) < maxListed && !slices.Contains(s.fields[r], name) {
			s.fields[r] = append(s.fields[r], name)
		}
	}
}

func (s *Summary) note(file, note string) {
	if len(s.notes) < maxListed {
		s.notes = append(s.notes, file+": "+note)
	}
}

// Err is nil if nothing was refused.
func (s Summary) Err() error {
	if s.Refused > 0 {
		return fmt.Errorf("%d of %d records were refused", s.Refused, s.Read)
	}
	return nil
}

// Details returns, a line each, the fields that were used and what to know about the stories.
func (s Summary) Details() []string {
	var used, lines []string
	for r, names := range s.fields {
		if len(names) > 0 {
			used = append(used, fmt.Sprintf("%s from %s", role(r), strings.Join(names, " or ")))
		}
	}
	if len(used) > 0 {
		lines = append(lines, "fields: "+strings.Join(used, "; "))
	}
	for _, mark := range []struct {
		n    int
		what string
	}{
		{s.CutShort, "cut short by the vendor"},
		{s.DateOnly, "with a date but no clock time"},
		{s.TimeMissing - s.TimeIgnored, "with no time, given the time received"},
		{s.TimeIgnored, "with a time that ingest would refuse, given the time received; see --timezone and --date-order"},
	} {
		if mark.n > 0 {
			lines = append(lines, fmt.Sprintf("%d %s", mark.n, mark.what))
		}
	}
	lines = append(lines, s.notes...)
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return lines
}

// String returns the counts, and the details below them.
func (s Summary) String() string {
	counts := fmt.Sprintf("%d read: %d accepted, %d refused", s.Read, s.Accepted, s.Refused)
	return strings.Join(append([]string{counts}, s.Details()...), "\n  ")
}
