package readers

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"encoding/json/jsontext"
)

// format is what a name or media type says that an input is. Content that speaks
// for itself outranks it.
type format int

const (
	unknownFormat format = iota
	jsonFormat
	jsonLinesFormat
	tableFormat
	feedFormat
	pageFormat
	textFormat
	// structuredFormat is anything but plain text, for senders whose garbage must not pass for a story.
	structuredFormat
	onlyFeedFormat
)

var formats = map[string]format{
	"json": jsonFormat, "jsonl": jsonLinesFormat, "ndjson": jsonLinesFormat, "jsonlines": jsonLinesFormat,
	"csv": tableFormat, "tsv": tableFormat, "tab": tableFormat, "tab-separated-values": tableFormat,
	"rss": feedFormat, "atom": feedFormat, "xml": feedFormat, "rdf": feedFormat,
	"html": pageFormat, "htm": pageFormat, "xhtml": pageFormat,
	"txt": textFormat, "plain": textFormat,
}

func formatOfName(name string) format {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return formats[strings.TrimPrefix(extension, ".")]
}

func formatOfMediaType(mediaType string) format {
	mediaType, _, _ = mime.ParseMediaType(mediaType)
	_, subtype, _ := strings.Cut(mediaType, "/")
	subtype, _, _ = strings.Cut(strings.TrimPrefix(subtype, "x-"), "+")
	if known, ok := formats[subtype]; ok {
		return known
	}
	return structuredFormat
}

var errNotFeed = errors.New("not an RSS or Atom feed")

const xmlProlog = `^(?s:\s|<\?.*?\?>|<!--.*?-->)*`

var (
	jsonStart = regexp.MustCompile(`^(\{\s*("|\}|$)|\[\s*([{\[\]"]|$))`)
	feedStart = regexp.MustCompile(xmlProlog + `(<!DOCTYPE (rss|feed|rdf)|<(\w+:)?(rss|feed|RDF)\b)`)
	pageStart = regexp.MustCompile(xmlProlog + `(?i:<!doctype html|<(html|head|body|meta)[\s>])`)
)

// read tells an input's format and runs that format's reader.
func (in *input) read(stream io.Reader, hint format) error {
	text, err := in.open(stream)
	if err != nil {
		return err
	}
	head, end := peek(text)
	lines := text
	if endsLinesWithCR(head) {
		lines, head = bufio.NewReaderSize(crToLF{text}, window), bytes.ReplaceAll(head, []byte{'\r'}, []byte{'\n'})
	}
	start := bytes.TrimSpace(head)
	firstLine, _, _ := bytes.Cut(start, []byte{'\n'})
	oneLine := len(firstLine) == len(start)
	// What is named JSON Lines is read so, unless it is plainly one value, perhaps indented.
	document := hint != jsonLinesFormat || oneLine || len(firstLine) <= len("[{\r")
	switch {
	case hint == onlyFeedFormat && !feedStart.Match(start):
		return errNotFeed
	case len(start) == 0 && end == io.EOF:
		return nil
	case len(start) == 0:
		return cmp.Or(end, fmt.Errorf("it starts with %d bytes of blank space", len(head)))
	case isObject(firstLine):
		return in.readJSONLines(lines, 1)
	case document && (jsonStart.Match(start) || hint == jsonFormat && start[0] != '<') && !hasObjectLines(start):
		return in.readJSON(lines, oneLine && start[0] == '{')
	case feedStart.Match(start):
		return in.readFeed(text, head)
	case pageStart.Match(start) && slices.Contains([]format{jsonFormat, jsonLinesFormat, tableFormat, feedFormat}, hint):
		return errors.New("a web page under the name of another format: did a download fail?")
	case pageStart.Match(start), hint == pageFormat:
		return in.readPage(text)
	case hint == jsonFormat, hint == jsonLinesFormat, hint != tableFormat && (hasObjectLines(start) || bytes.HasPrefix(start, []byte("{"))):
		return in.readJSONLines(lines, 1)
	case bytes.IndexByte(firstLine, 0) >= 0, bytes.HasPrefix(start, []byte("%PDF-")):
		return errors.New("not text, or text with NUL bytes: save a spreadsheet as CSV, unpack an archive, or set --encoding for UTF-16 with no byte order mark")
	case hint == feedFormat, bytes.HasPrefix(start, []byte("<?xml")):
		return errNotFeed
	}
	if layout, ok := in.findLayout(head, hint == tableFormat); ok {
		return in.readTable(lines, layout)
	}
	if hint == structuredFormat {
		return errors.New("not JSON, a table, a feed or a web page; send plain text as text/plain")
	}
	return in.readText(text)
}

// peek returns the input's start, and the error if it ends there. One line of JSON
// is enough, so that a slow pipe's first story does not wait for more.
func peek(text *bufio.Reader) (head []byte, end error) {
	for lined := false; len(head) < window; {
		_, err := text.Peek(len(head) + 1)
		head, _ = text.Peek(text.Buffered())
		if err != nil {
			return head, err
		}
		if !lined {
			var line []byte
			if line, _, lined = bytes.Cut(bytes.TrimLeft(head, " \t\r\n"), []byte{'\n'}); lined && isObject(line) {
				break
			}
		}
	}
	return head, nil
}

// endsLinesWithCR recognises what a spreadsheet saves as "Macintosh" text.
func endsLinesWithCR(head []byte) bool {
	at := bytes.IndexAny(head, "\r\n")
	return at >= 0 && at+1 < len(head) && head[at] == '\r' && !bytes.HasPrefix(bytes.TrimLeft(head[at:], "\r"), []byte{'\n'})
}

type crToLF struct{ stream io.Reader }

func (c crToLF) Read(p []byte) (int, error) {
	n, err := c.stream.Read(p)
	for i, b := range p[:n] {
		if b == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}

func isObject(line []byte) bool {
	return bytes.HasPrefix(line, []byte("{")) && jsontext.Value(line).IsValid(lenient...)
}

// hasObjectLines finds JSON Lines behind a broken first line. In a document, a
// whole object on a line is followed by a comma or a closing bracket.
func hasObjectLines(head []byte) bool {
	object := false
	for line := range bytes.Lines(head) {
		if object && line[0] == '{' {
			return true
		}
		if len(bytes.TrimSpace(line)) > 0 {
			object = isObject(line)
		}
	}
	return object
}
