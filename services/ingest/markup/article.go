package markup

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Article is a web page without its menus, adverts and links to other stories.
// Its times are as the page spells them.
type Article struct {
	Title, Text, URL   string
	Published, Updated string
}

const maxElements = 50_000

// ReadArticle finds the article in a page. It fetches nothing.
func ReadArticle(page string) (Article, error) {
	document, err := html.Parse(strings.NewReader(page))
	if err != nil {
		return Article{}, fmt.Errorf("unreadable HTML: %w", err)
	}
	article := describe(document)
	dropCaptions(document)

	parser := readability.NewParser()
	parser.MaxElemsToParse = maxElements
	found, err := parser.ParseAndMutate(document, nil)
	if err != nil {
		return Article{}, fmt.Errorf("finding the page's article: %w", err)
	}
	article.Title = found.Title()
	if found.Node != nil {
		var body strings.Builder
		if err := found.RenderHTML(&body); err != nil {
			return Article{}, err
		}
		article.Text = strings.TrimPrefix(Text(body.String()), article.Title+"\n\n")
	}
	return article, nil
}

// dropCaptions removes what describes a picture, which is often of another day and company.
func dropCaptions(document *html.Node) {
	for _, n := range slices.Collect(document.Descendants()) {
		if n.DataAtom == atom.Figcaption {
			n.Parent.RemoveChild(n)
		}
	}
}

var (
	publishedTag = regexp.MustCompile(`(?i)(^|[:.])(published[_-]?(time|at)|date[_.-]?published|pub(lish|lication)?[_-]?date|issued)$|^(dc\.)?date$`)
	updatedTag   = regexp.MustCompile(`(?i)(^|[:.])((modified|updated)[_-]?(time|at)|date[_.-]?modified)$`)
	linkedData   = regexp.MustCompile(`"(datePublished|dateModified)"\s*:\s*"([^"]*)"`)
)

// describe reads a page's address and times. Readability would parse the times
// itself, and assume a zone.
func describe(document *html.Node) Article {
	var a Article
	note := func(name, value string) {
		switch {
		case name == "canonical", name == "og:url":
			if strings.Contains(value, "://") {
				a.URL = cmp.Or(a.URL, value)
			}
		case publishedTag.MatchString(name):
			a.Published = fuller(a.Published, value)
		case updatedTag.MatchString(name):
			a.Updated = fuller(a.Updated, value)
		}
	}
	var shown []string // the datetime of each <time>
	for n := range document.Descendants() {
		switch n.DataAtom {
		case atom.Link:
			note(attribute(n, "rel"), attribute(n, "href"))
		case atom.Meta:
			note(cmp.Or(attribute(n, "property"), attribute(n, "itemprop"), attribute(n, "name")), attribute(n, "content"))
		case atom.Time:
			if name := attribute(n, "itemprop"); name != "" {
				note(name, attribute(n, "datetime"))
			} else {
				shown = append(shown, attribute(n, "datetime"))
			}
		case atom.Script:
			if attribute(n, "type") == "application/ld+json" && n.FirstChild != nil {
				for _, m := range linkedData.FindAllStringSubmatch(n.FirstChild.Data, -1) {
					note(m[1], m[2])
				}
			}
		}
	}
	if len(shown) == 1 { // among several, some belong to other stories
		a.Published = cmp.Or(a.Published, shown[0])
	}
	return a
}

// fuller keeps the first time stated, unless the next only adds a clock or zone to it.
func fuller(first, next string) string {
	if strings.HasPrefix(next, first) {
		return next
	}
	return first
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}
