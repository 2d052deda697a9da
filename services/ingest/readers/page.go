package readers

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"tenor/services/ingest/markup"
)

// readPage reads a web page as one story.
func (in *input) readPage(text io.Reader) error {
	raw, err := readWhole(text)
	if err != nil {
		return in.refuse(1, raw, err)
	}
	page := raw
	if declared, name, _ := charset.DetermineEncoding(raw, ""); name != "utf-8" && !utf8.Valid(raw) {
		page, _ = declared.NewDecoder().Bytes(raw)
	}
	// The HTML parser would drop or replace these without a word.
	if !utf8.Valid(page) {
		return in.refuse(1, raw, invalidText("page"))
	}
	if bytes.IndexByte(page, 0) >= 0 {
		return in.refuse(1, raw, errors.New("the page holds a NUL byte"))
	}
	article, err := markup.ReadArticle(string(page))
	if err != nil {
		return in.refuse(1, raw, err)
	}
	fields := []field{
		{"the page's title", article.Title, verbatim(titleRole)},
		{"the page's article", article.Text, verbatim(textRole)},
		{"the page's address", article.URL, verbatim(urlRole)},
		{"the page's site", siteOf(article.URL), verbatim(sourceRole)},
		{"the page's time", article.Published, verbatim(publishedRole)},
		{"the page's time of update", article.Updated, verbatim(updatedRole)},
	}
	fields = slices.DeleteFunc(fields, func(f field) bool { return in.options.Map.ignored[f.Meaning.Role] })
	return in.emit(record{Line: 1, Raw: raw, Fields: fields})
}

// readText reads plain text as one story.
func (in *input) readText(text io.Reader) error {
	raw, err := readWhole(text)
	if err != nil {
		return in.refuse(1, raw, err)
	}
	return in.emit(record{Line: 1, Raw: raw, Fields: []field{{"the whole input", string(raw), meaning{Role: textRole, Strict: true}}}})
}
