package directory

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"encoding/json/jsontext"
	"encoding/json/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"tenor/services/ner-scope/companies"
)

// MaxListBytes limits a user's list.
const MaxListBytes = 64 << 20

// column is what a column of a user's list holds.
type column int

const (
	nameColumn column = iota
	tickerColumn
	aliasColumn
	sectorColumn
	idColumn
	cikColumn
	fromColumn
	untilColumn
	columnCount
)

// headings are each column's usual names, the surest first.
var headings = [columnCount][]string{
	nameColumn:   {"name", "company name", "company", "security name", "issuer name", "issuer", "legal name", "entity name", "security", "title"},
	tickerColumn: {"ticker", "tickers", "symbol", "ticker symbol", "stock symbol", "trading symbol"},
	aliasColumn:  {"aliases", "alias", "other names", "brands"},
	sectorColumn: {"sector", "gics sector", "industry"},
	idColumn:     {"id", "company id", "entity id"},
	cikColumn:    {"cik", "cik str"},
	fromColumn:   {"from", "valid from"},
	untilColumn:  {"until", "valid until"},
}

// row is one line of a list. place is for messages.
type row struct {
	place string
	cells [columnCount]string
}

// list is a user's rows, and the columns that were passed over.
type list struct {
	rows    []row
	ignored []string
}

func readList(source io.Reader) (list, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), MaxListBytes+1))
	switch start := bytes.TrimSpace(data); {
	case err != nil:
		return list{}, err
	case len(data) > MaxListBytes:
		return list{}, fmt.Errorf("the list is over the limit of %d MB", MaxListBytes>>20)
	case bytes.IndexByte(data, 0) >= 0:
		return list{}, errors.New("not text: unpack an archive, or save a spreadsheet as CSV UTF-8")
	case bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")):
		return readJSON(data)
	}
	return readCSV(data)
}

// header maps columns to cells, counting from 1.
type header [columnCount]int

func readHeader(names []string) (h header, known int) {
	keys := make([]companies.Key, len(names))
	for i, name := range names {
		keys[i] = companies.WordKey(name)
	}
	for c, usual := range headings {
		for _, name := range usual {
			h[c] = cmp.Or(h[c], 1+slices.Index(keys, companies.WordKey(name)))
		}
		known += min(h[c], 1)
	}
	return h, known
}

func (h header) row(place string, cells []string) row {
	r := row{place: place}
	for c, at := range h {
		if 0 < at && at <= len(cells) {
			r.cells[c] = strings.Join(strings.Fields(norm.NFC.String(cells[at-1])), " ")
		}
	}
	return r
}

func (h header) ignored(names []string) (ignored []string) {
	for i, name := range names {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains(h[:], i+1) {
			ignored = append(ignored, name)
		}
	}
	return ignored
}

var errNoNames = fmt.Errorf("no column holds the companies' names: head one %q", headings[nameColumn][0])

func newCSVReader(data []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// findHeader returns the separator and the line under which the most columns have a usual name.
func findHeader(data []byte) (separator rune, line int) {
	const titleRows = 30
	most := 0
	for _, candidate := range ",;\t|" {
		reader := newCSVReader(data, candidate)
		for range titleRows {
			names, err := reader.Read()
			if h, known := readHeader(names); err == nil && h[nameColumn] > 0 && known > most {
				most, separator = known, candidate
				line, _ = reader.FieldPos(0)
			}
		}
	}
	return separator, line
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readCSV(data []byte) (l list, err error) {
	data = []byte(lineBreaks.Replace(string(data)))
	separator, headerLine := findHeader(data)
	if headerLine == 0 {
		return l, errNoNames
	}
	var names []string
	var h header
	for reader := newCSVReader(data, separator); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return l, nil
		} else if err != nil && names != nil {
			return l, err
		} else if err != nil {
			continue
		}
		line, _ := reader.FieldPos(0)
		switch place := "line " + strconv.Itoa(line); {
		case line == headerLine:
			names = cells
			h, _ = readHeader(names)
			l.ignored = h.ignored(names)
		case names == nil || filled(cells) == 0 || slices.Equal(cells, names):
		case filled(cells) > len(names) || len(cells) < filled(names):
			return l, fmt.Errorf("%s has %d cells and the header %d: is it cut off, or is a %q not quoted?", place, len(cells), len(names), separator)
		case !utf8.ValidString(strings.Join(cells, "")):
			return l, fmt.Errorf("%s is not UTF-8: save the list as CSV UTF-8", place)
		default:
			l.rows = append(l.rows, h.row(place, cells))
		}
	}
}

// filled counts the cells up to the last that is not blank.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(cells[n-1]) == "" {
		n--
	}
	return n
}

// cell is a JSON value as a table would hold it.
type cell string

func (c *cell) UnmarshalJSON(value []byte) error {
	switch jsontext.Value(value).Kind() {
	case '"':
		return json.Unmarshal(value, (*string)(c))
	case '0':
		*c = cell(value)
	case '[':
		var items []cell
		err := json.Unmarshal(value, &items)
		*c = cell(strings.Join(texts(items), ";"))
		return err
	}
	return nil
}

func texts(cells []cell) []string {
	all := make([]string, len(cells))
	for i, c := range cells {
		all[i] = string(c)
	}
	return all
}

// readJSON reads the SEC's company_tickers_exchange.json, which is a table, its
// company_tickers.json, which is numbered objects, or an array of objects.
func readJSON(data []byte) (l list, err error) {
	var table struct {
		Fields []string `json:"fields"`
		Data   [][]cell `json:"data"`
	}
	add := func(names []string, cells []cell) {
		h, _ := readHeader(names)
		if l.rows == nil {
			l.ignored = h.ignored(names)
		}
		l.rows = append(l.rows, h.row("entry "+strconv.Itoa(len(l.rows)+1), texts(cells)))
	}
	if json.Unmarshal(data, &table) == nil && table.Fields != nil {
		for _, cells := range table.Data {
			add(table.Fields, cells)
		}
		return l, nil
	}
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	outer, err := decoder.ReadToken()
	numbered := outer.Kind() == '{'
	for err == nil && decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		var object map[string]cell
		if numbered {
			err = decoder.SkipValue()
		}
		if err = cmp.Or(err, json.UnmarshalDecode(decoder, &object)); err == nil {
			names := slices.Sorted(maps.Keys(object))
			cells := make([]cell, len(names))
			for i, name := range names {
				cells[i] = object[name]
			}
			add(names, cells)
		}
	}
	if err == nil && !jsontext.Value(data).IsValid() {
		err = errors.New("more follows the list")
	}
	if err != nil {
		return l, fmt.Errorf("neither the SEC's JSON nor an array of companies: %w", err)
	}
	return l, nil
}
