package readers

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// layout is how a table is written.
type layout struct {
	separator  rune
	header     []string
	headerLine int
	padded     bool // a space follows each separator
}

const (
	separators   = ",;\t|"
	maxTitleRows = 30
	// maxHeadingWords tells a column's name from prose.
	maxHeadingWords = 4
)

// findLayout picks the separator and the row under which the most columns have a
// usual name. Unless the input is named as a table, it must also look like one.
func (in *input) findLayout(head []byte, named bool) (layout, bool) {
	var best layout
	bestScore := 0
	for _, separator := range separators {
		rows, lines := sampleRows(head, separator)
		for i, row := range rows {
			known := 0
			for _, name := range row {
				if len(name) <= maxNameBytes && in.names.meaning(name).Role != noRole {
					known++
				}
			}
			regular := isRegular(rows[i:])
			headed := known >= 2 && !slices.ContainsFunc(row, isProse)
			if !named && !headed && (!regular || i > 0 && known == 0) {
				continue
			}
			// A title row such as "Date:,today" has a usual name too, but few filled cells.
			score := 4*known + 1
			if regular {
				score += 2
			}
			if score > bestScore {
				best, bestScore = layout{separator, row, lines[i], separator != '\t' && isPadded(row)}, score
			}
		}
	}
	return best, bestScore > 0
}

func sampleRows(head []byte, separator rune) (rows [][]string, lines []int) {
	reader := layout{separator: separator}.newReader(bytes.NewReader(head))
	for range 10 * maxTitleRows {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) || len(rows) == maxTitleRows {
			break
		}
		if err == nil && !isBlank(row) {
			line, _ := reader.FieldPos(0)
			rows, lines = append(rows, row), append(lines, line)
		}
	}
	return rows, lines
}

// isRegular reports whether the first row could name the columns of the next few.
func isRegular(rows [][]string) bool {
	header := rows[0]
	if len(rows) < 2 || len(header) < 2 || slices.ContainsFunc(header, isProse) ||
		slices.ContainsFunc(header, func(name string) bool { return strings.HasPrefix(name, " ") }) {
		return false
	}
	return !slices.ContainsFunc(rows[1:min(len(rows), 4)], func(row []string) bool { return len(row) != len(header) })
}

func isProse(cell string) bool { return len(strings.Fields(cell)) > maxHeadingWords }

func isBlank(row []string) bool {
	return !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func isPadded(header []string) bool {
	return len(header) > 1 && !slices.ContainsFunc(header[1:], func(name string) bool { return !strings.HasPrefix(name, " ") })
}

func (l layout) newReader(text io.Reader) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = l.separator, -1, l.padded
	return reader
}

func (in *input) readTable(text io.Reader, l layout) error {
	columns := make([]field, len(l.header))
	for i, name := range l.header {
		columns[i] = in.names.field(strings.TrimSpace(name), "")
	}
	if !hasRole(columns, titleRole, textRole, retractedRole) {
		return fmt.Errorf("no column is a title or a text%s", mapAdvice(columns))
	}
	if missing := in.names.unmatched(); len(missing) > 0 {
		return fmt.Errorf("--map names %q, which is not a column%s", missing[0], mapAdvice(columns))
	}
	if l.headerLine > 1 {
		in.summary.note(in.name, fmt.Sprintf("its header is on line %d; what is above was skipped", l.headerLine))
	}

	source := &tape{stream: text}
	reader := l.newReader(source)
	for {
		row, err := reader.Read()
		line := source.line()
		raw := source.cut(reader.InputOffset())
		line += countLines(raw[:len(raw)-len(bytes.TrimLeft(raw, "\r\n"))])
		raw = bytes.Trim(raw, "\r\n")

		if misquoted, ok := errors.AsType[*csv.ParseError](err); ok {
			row, err = l.reread(raw, misquoted)
		} else if err == io.EOF {
			return nil
		} else if err != nil {
			return in.abandon(line, raw, err)
		}
		switch {
		case line <= l.headerLine, err == nil && (isBlank(row) || slices.EqualFunc(row, columns, isHeading)):
			continue
		case err == nil:
			err = l.checkWidth(row)
		}
		if err != nil {
			err = in.refuse(line, raw, err)
		} else {
			fields := slices.Clone(columns[:min(len(columns), len(row))])
			for i := range fields {
				fields[i].Value = row[i]
			}
			err = in.emit(record{Line: line, Fields: fields, Raw: raw})
		}
		if err != nil {
			return err
		}
	}
}

// isHeading finds the header again where files have been joined.
func isHeading(cell string, column field) bool { return strings.Trim(cell, " \ufeff") == column.Name }

// checkWidth refuses a row whose cells may have slipped under other columns.
func (l layout) checkWidth(row []string) error {
	common := min(len(row), len(l.header))
	if !isBlank(row[common:]) || !isBlank(l.header[common:]) {
		return fmt.Errorf("the row has %d cells and the header %d: is it cut off, or is a %q not quoted?", len(row), len(l.header), l.separator)
	}
	return nil
}

// reread takes quotes as text in a row whose writer did not escape them, as TSV
// writers seldom do. Reading a whole file that way would let one stray quote
// swallow the rows after it without a word.
func (l layout) reread(raw []byte, fault *csv.ParseError) ([]string, error) {
	switch {
	case errors.Is(fault, csv.ErrBareQuote):
		reader := l.newReader(bytes.NewReader(raw))
		reader.LazyQuotes = true
		return reader.Read()
	case countLines(raw) > 0:
		return nil, fmt.Errorf("a quote is left open, and takes in lines %d to %d", fault.StartLine, fault.StartLine+countLines(raw))
	case l.separator == '\t':
		return strings.Split(string(raw), "\t"), nil
	}
	return nil, errors.New("a quote is left open, or one inside a quoted cell is not doubled")
}
