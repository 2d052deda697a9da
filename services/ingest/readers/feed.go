package readers

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// feed streams the items of RSS or the entries of Atom. A feed library would hold
// the whole file, and would guess at times before we saw them.
type feed struct {
	in          *input
	decoder     *xml.Decoder
	depth       int
	site, title string
}

// storyNamespaces describe the story itself. In others, such as Media RSS, a title
// or description is a picture's.
var storyNamespaces = []string{
	"http://www.w3.org/2005/Atom", "http://purl.org/rss/1.0/modules/content/",
	"http://purl.org/dc/elements/1.1/", "http://purl.org/dc/terms/",
	"atom", "content", "dc", "dcterms", // when the feed forgets to declare them
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)

func (in *input) readFeed(text io.Reader, head []byte) (err error) {
	// Decoding comes before the tape, so that the parser's offsets are the tape's.
	if m := declaredEncoding.FindSubmatch(head); m != nil && in.options.Encoding == nil && !bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
		if text, err = charset.NewReaderLabel(string(m[1]), text); err != nil {
			return err
		}
	}
	source := &tape{stream: text}
	f := feed{in: in, decoder: xml.NewDecoder(source)}
	f.decoder.Strict, f.decoder.Entity = false, xml.HTMLEntity
	f.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		source.cut(f.decoder.InputOffset())
		line, _ := f.decoder.InputPos()
		token, err := f.token()
		if err == io.EOF {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			switch start.Name.Local {
			case "item", "entry":
				var fields []field
				if fields, err = f.item(start); err == nil {
					err = in.emit(record{Line: line, Fields: fields, Raw: source.cut(f.decoder.InputOffset())})
				}
			case "link", "title":
				err = f.describe(start)
			}
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			line, err = syntax.Line, fmt.Errorf("invalid XML: %.100s", syntax.Msg)
		}
		if err != nil {
			return in.abandon(line, source.kept, err)
		}
	}
}

func (f *feed) token() (xml.Token, error) {
	token, err := f.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		if f.depth++; f.depth > maxDepth {
			return nil, fmt.Errorf("XML nested more than %d levels deep", maxDepth)
		}
	case xml.EndElement:
		f.depth--
	}
	return token, err
}

// describe notes the feed's site and title. An item's id means something only within them.
func (f *feed) describe(start xml.StartElement) error {
	value, err := f.value(start)
	if start.Name.Local == "title" {
		f.title = cmp.Or(f.title, value)
	} else {
		f.site = cmp.Or(f.site, siteOf(value))
	}
	return err
}

func siteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
}

func (f *feed) item(item xml.StartElement) ([]field, error) {
	var fields []field
	for {
		token, err := f.token()
		if err != nil {
			return nil, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			value, err := f.value(t)
			if err != nil {
				return nil, err
			}
			name := t.Name.Local
			if t.Name.Space != item.Name.Space && !slices.Contains(storyNamespaces, t.Name.Space) || name == "source" && strings.Contains(value, "<") {
				name = "extension." + name
			}
			fields = append(fields, f.in.names.field(name, value))
			if name == "updated" { // the one time that Atom requires
				fields = append(fields, field{name, value, lastResort(publishedRole)})
			}
		case xml.EndElement:
			return append(fields, field{"the feed's site", cmp.Or(f.site, f.title), lastResort(sourceRole)}), nil
		}
	}
}

// value reads an element: a link's address, its text, or HTML if it has children.
func (f *feed) value(start xml.StartElement) (string, error) {
	var text, markup strings.Builder
	nested := false
	for depth := 1; depth > 0; {
		token, err := f.token()
		if err != nil {
			return "", err
		}
		switch t := token.(type) {
		case xml.CharData:
			text.Write(t)
			markup.WriteString(html.EscapeString(string(t)))
		case xml.StartElement:
			depth++
			nested = true
			markup.WriteString("<" + t.Name.Local + ">")
		case xml.EndElement:
			if depth--; depth > 0 && t.Name.Local != "br" {
				markup.WriteString("</" + t.Name.Local + ">")
			}
		}
	}
	if nested {
		return markup.String(), nil
	}
	if rel := attribute(start, "rel"); start.Name.Local == "link" && (rel == "" || rel == "alternate") {
		text.WriteString(attribute(start, "href"))
	}
	return strings.TrimSpace(text.String()), nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
