package readers

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"tenor/services/ingest/markup"
	"tenor/services/ingest/times"
	"tenor/shared/message"
)

// draft is a story that has not been checked yet, and the fields that it came from.
type draft struct {
	message.Story
	from        [roleCount]string
	timeIgnored bool
}

// story finds the story in a record. With times.ErrOrder, the draft is whole but for its times.
func (in *input) story(r record, order times.Order) (draft, error) {
	var d draft
	if r.Problem != "" {
		return d, errors.New(r.Problem)
	}
	found := candidates(r.Fields)
	for _, f := range found {
		if !utf8.ValidString(f.Value) {
			return d, invalidText(f.Name)
		}
	}
	d.ID = d.take(found, idRole).Value
	d.Source = strings.TrimSpace(d.take(found, sourceRole).Value)
	d.URL = strings.TrimSpace(d.take(found, urlRole).Value)
	d.Title = words(d.take(found, titleRole))
	d.takeText(found.of(textRole))

	marks := [roleCount]*bool{retractedRole: &d.Retracted, cutShortRole: &d.CutShort, dateOnlyRole: &d.DateOnly, timeMissingRole: &d.TimeMissing}
	for r, mark := range marks {
		if mark == nil {
			continue
		}
		set, err := parseMark(d.take(found, role(r)))
		if err != nil {
			return d, err
		}
		*mark = *mark || set
	}
	return d, in.takeTimes(&d, found, order)
}

func invalidText(name string) error {
	return fmt.Errorf("%q holds invalid UTF-8: if the file is in another encoding, set --encoding, for example to windows-1252", name)
}

// fieldSet is a record's filled fields, by role and then from the most trusted.
type fieldSet []field

// candidates drops a role's usual fields where --map gives it one.
func candidates(fields []field) fieldSet {
	var mapped [roleCount]bool
	for _, f := range fields {
		mapped[f.Meaning.Role] = mapped[f.Meaning.Role] || f.Meaning.Rank == mappedRank
	}
	found := make(fieldSet, 0, len(fields))
	for _, f := range fields {
		if m := f.Meaning; m.Role != noRole && mapped[m.Role] == (m.Rank == mappedRank) && strings.TrimSpace(f.Value) != "" {
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, func(a, b field) int {
		return cmp.Or(cmp.Compare(a.Meaning.Role, b.Meaning.Role), cmp.Compare(a.Meaning.Rank, b.Meaning.Rank))
	})
	return found
}

func (s fieldSet) of(r role) fieldSet {
	for len(s) > 0 && s[0].Meaning.Role < r {
		s = s[1:]
	}
	end := 0
	for end < len(s) && s[end].Meaning.Role == r {
		end++
	}
	return s[:end]
}

func (d *draft) take(found fieldSet, r role) field {
	if found = found.of(r); len(found) == 0 {
		return field{}
	}
	d.from[r] = found[0].Name
	return found[0]
}

// takeText takes the fullest text. A summary that outlasts a truncated body is
// not the whole story either, so the mark stays.
func (d *draft) takeText(found fieldSet) {
	for _, f := range found {
		var cut bool
		f.Value, cut = trimTruncation(f.Value)
		d.CutShort = d.CutShort || cut
		if text := words(f); len(text) > len(d.Text) {
			d.Text, d.from[textRole] = text, f.Name
		}
	}
}

var truncation = regexp.MustCompile(`\s*(…|\.\.\.)?\s*\[\+?[\d,]+ (chars|characters)\]\s*$`)

// trimTruncation removes a vendor's "… [+5809 chars]".
func trimTruncation(text string) (string, bool) {
	start := max(0, len(text)-48)
	if tail := text[start:]; strings.Contains(tail, " char") {
		if at := truncation.FindStringIndex(tail); at != nil {
			return text[:start+at[0]], true
		}
	}
	return text, false
}

// words returns a field's text, untouched unless it is HTML.
func words(f field) string {
	switch {
	case f.Meaning.Verbatim:
		return f.Value
	case markup.HasTags(f.Value):
		return markup.Text(f.Value)
	case f.Meaning.Strict && !markup.IsEscaped(f.Value):
		return f.Value
	}
	return markup.Unescape(f.Value)
}

func parseMark(f field) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(f.Value)) {
	case "true", "t", "yes", "y", "1":
		return true, nil
	case "false", "f", "no", "n", "0", "":
		return false, nil
	}
	return false, fmt.Errorf("%q is %.40q, which is neither true nor false", f.Name, f.Value)
}
