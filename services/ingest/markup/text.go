// Package markup turns HTML into text with its paragraphs, and tells HTML from
// plain text that only looks like it, such as "Boeing <BA.N>" or "a < b".
package markup

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A ticker in angle brackets has no end tag, attribute or lower-case name.
var (
	tag       = regexp.MustCompile(`^<(?:/(\w+)\s*>|(\w+)\s+[\w-]+\s*=|(p|div|li|ul|hr|(?i:br))\s*/?>)`)
	reference = regexp.MustCompile(`^&(?:#\d{1,7}|#[xX][[:xdigit:]]{1,6}|[A-Za-z][A-Za-z\d]{1,30});`)
)

// HasTags reports whether s holds an HTML element.
func HasTags(s string) bool {
	for rest := range following(s, '<') {
		if m := tag.FindStringSubmatch(rest[:min(len(rest), 64)]); m != nil && atom.Lookup([]byte(strings.ToLower(m[1]+m[2]+m[3]))) != 0 {
			return true
		}
	}
	return false
}

// IsEscaped reports whether s could be the output of an HTML escaper: every
// ampersand starts a character reference, and there is no bare "<".
func IsEscaped(s string) bool {
	for rest := range following(s, '&') {
		if leadingReference(rest) == "" {
			return false
		}
	}
	return !strings.Contains(s, "<")
}

// Unescape replaces character references such as "&#39;". Unlike a browser it
// wants the semicolon, so that "?a=1&copy=2" and "S&P" stay as they are.
func Unescape(s string) string {
	var out strings.Builder
	done := 0
	for rest := range following(s, '&') {
		if found := leadingReference(rest); found != "" {
			at := len(s) - len(rest)
			out.WriteString(s[done:at])
			out.WriteString(html.UnescapeString(found))
			done = at + len(found)
		}
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}

func leadingReference(s string) string { return reference.FindString(s[:min(len(s), 40)]) }

// following yields each suffix of s that starts with c.
func following(s string, c byte) func(func(string) bool) {
	return func(yield func(string) bool) {
		for i := strings.IndexByte(s, c); i >= 0 && yield(s[i:]); i = strings.IndexByte(s, c) {
			s = s[i+1:]
		}
	}
}

// Text returns the words of an HTML fragment, with a blank line between
// paragraphs. It works on tokens, so its cost is linear however deep the nesting.
func Text(fragment string) string {
	var (
		out    page
		hidden atom.Atom // the open element whose content is not shown
		inPre  bool
	)
	tokens := html.NewTokenizer(strings.NewReader(fragment))
	for {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return out.String()
		case html.TextToken:
			if hidden == 0 {
				out.write(string(tokens.Text()), inPre)
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			raw := string(tokens.Raw())
			name, _ := tokens.TagName()
			switch element := atom.Lookup(name); {
			case hidden != 0:
				if element == hidden && kind == html.EndTagToken {
					hidden = 0
				}
			case element == 0 && ticker.MatchString(raw):
				out.write(raw, false)
			case unseen[element] && kind == html.StartTagToken:
				hidden = element
			case element == atom.Br:
				out.gap = min(max(out.gap, space)+1, paragraph)
			case element == atom.Td, element == atom.Th:
				out.gap = max(out.gap, space)
			case blocks[element]:
				out.gap = paragraph
				inPre = element == atom.Pre && kind == html.StartTagToken
			}
		}
	}
}

var (
	ticker = regexp.MustCompile(`^<[A-Z][A-Za-z\d.=^-]*>$`)

	unseen = set(atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Iframe, atom.Svg, atom.Title, atom.Noembed, atom.Noframes)
	blocks = set(atom.P, atom.Div, atom.Li, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd, atom.Tr, atom.Table, atom.Caption,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hr, atom.Pre, atom.Blockquote, atom.Section, atom.Article,
		atom.Header, atom.Footer, atom.Aside, atom.Nav, atom.Main, atom.Figure, atom.Figcaption, atom.Address, atom.Center)
)

func set(elements ...atom.Atom) map[atom.Atom]bool {
	members := make(map[atom.Atom]bool, len(elements))
	for _, e := range elements {
		members[e] = true
	}
	return members
}

// page lays out words as a browser does: only the widest gap between two counts.
type page struct {
	strings.Builder
	gap int
}

const (
	space = iota + 1
	line
	paragraph
)

var gaps = [...]string{space: " ", line: "\n", paragraph: "\n\n"}

func (p *page) write(text string, keepLines bool) {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n' && keepLines:
			p.gap = min(max(p.gap, space)+1, paragraph)
		case c == ' ', c == '\n', c == '\t', c == '\r', c == '\f':
			p.gap = max(p.gap, space)
		default:
			if p.gap != 0 && p.Len() > 0 {
				p.WriteString(gaps[p.gap])
			}
			p.gap = 0
			p.WriteByte(c)
		}
	}
}
