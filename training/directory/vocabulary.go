package directory

import (
	"bufio"
	"compress/gzip"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"tenor/services/ner-scope/companies"
	"tenor/shared/text"
)

// The corpora that show which names are also something else. None is share-alike.
var (
	proseFiles = []string{
		"text/wikinews-business/all.jsonl.gz", "text/beige-book/all.jsonl.gz", "text/sec-mda-paragraphs/all.jsonl.gz",
		"newsmtsc/train.jsonl", "sentivent/train.jsonl", "wikinews-salience/all.jsonl", "ner/wikigold/train.jsonl",
	}
	typedFiles = []string{"ner/wikigold/train.jsonl", "ner/btc/train.jsonl", "ner/wnut17/train.jsonl"}
	wordLists  = map[string]companies.Senses{
		"lexicons/first-names/male.txt":        companies.MaleName,
		"lexicons/first-names/female.txt":      companies.FemaleName,
		"lexicons/bing-liu/positive-words.txt": companies.PlainWord,
		"lexicons/bing-liu/negative-words.txt": companies.PlainWord,
	}
)

// vocabulary is the senses of words, and of those phrases that are also names.
type vocabulary struct {
	senses map[companies.Key]companies.Senses
	// common marks the entries that a directory keeps even if no company is so named.
	common map[companies.Key]bool
}

type usage struct{ lower, capitalised, surname, place int }

type document struct {
	Text     string `json:"text"`
	Entities []struct {
		Text string `json:"text"`
		Type string `json:"type"`
	} `json:"entities"`
}

// readVocabulary counts how words are used, and the phrases among some names.
func readVocabulary(open string, names map[companies.Key]bool) (*vocabulary, error) {
	v := &vocabulary{map[companies.Key]companies.Senses{}, map[companies.Key]bool{}}
	for file, sense := range wordLists {
		list, err := os.ReadFile(filepath.Join(open, file))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(list)) {
			if line[0] != ';' {
				key := companies.WordKey(line)
				v.senses[key] |= sense
				v.common[key] = v.common[key] || sense != companies.PlainWord
			}
		}
	}
	v.addList(places, companies.Place|companies.Term)
	v.addList(terms, companies.Term)
	counts := usages{}
	for _, file := range proseFiles {
		if err := readLines(filepath.Join(open, file), func(d document) { v.countProse(counts, d.Text, names) }); err != nil {
			return nil, err
		}
	}
	for _, file := range typedFiles {
		if err := readLines(filepath.Join(open, file), counts.addTyped); err != nil {
			return nil, err
		}
	}
	for key, u := range counts {
		// A sense must be a fair share of the uses, or "Google" would be a verb and "Disney" a man.
		for sense, count := range map[companies.Senses]int{companies.PlainWord: u.lower, companies.Surname: u.surname, companies.Place: u.place} {
			if count >= 2 && count*12 >= u.capitalised || count == 1 && u.capitalised <= 2 && sense == companies.PlainWord {
				v.senses[key] |= sense
				v.common[key] = v.common[key] || count >= 5
			}
		}
	}
	return v, nil
}

var (
	//go:embed words/places.txt
	places string
	//go:embed words/terms.txt
	terms string
)

func (v *vocabulary) addList(list string, sense companies.Senses) {
	for line := range strings.Lines(list) {
		if line[0] == '#' {
			continue
		}
		for _, phrase := range split(line, ";") {
			key := companies.KeyOf(companies.Tokens(phrase))
			v.senses[key], v.common[key] = v.senses[key]|sense, true
		}
	}
}

type usages map[companies.Key]*usage

func (u usages) of(key companies.Key) *usage {
	if u[key] == nil {
		u[key] = &usage{}
	}
	return u[key]
}

var (
	titles       = companies.NewWordSet("mr mrs ms dr president senator minister")
	prepositions = text.Words("in near")
)

func (v *vocabulary) countProse(counts usages, prose string, names map[companies.Key]bool) {
	doc := text.Split("", prose)
	for _, sentence := range doc.Sentences {
		tokens := doc.In(sentence.Range)
		for i := 1; i < len(tokens); i++ {
			word, before := tokens[i].Text, tokens[i-1].Text
			if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
				continue
			}
			capitalised := companies.IsCapitalised(word)
			ends := i+1 == len(tokens) || !companies.IsCapitalised(tokens[i+1].Text)
			u := counts.of(companies.WordKey(word))
			if pair := companies.KeyOf(tokens[i-1 : i+1]); names[pair] && capitalised == companies.IsCapitalised(before) && len(before) > 1 {
				counts.of(pair).add(capitalised)
			}
			u.add(capitalised)
			if !capitalised || !ends {
				continue
			}
			if companies.IsCapitalised(before) && (titles.Has(before) || v.senses[companies.WordKey(before)]&companies.FirstName != 0) {
				u.surname++
			}
			if prepositions[before] && i+1 < len(tokens) && !companies.IsPossessive(tokens[i+1].Text) && !companies.InCapitals(tokens[i:i+1]) {
				u.place++
			}
		}
	}
}

func (u *usage) add(capitalised bool) {
	if capitalised {
		u.capitalised++
	} else {
		u.lower++
	}
}

func (u usages) addTyped(d document) {
	for _, entity := range d.Entities {
		name := companies.Tokens(entity.Text)
		switch {
		case entity.Type == "LOC":
			u.of(companies.KeyOf(name)).place++
		case entity.Type == "PER" && len(name) > 1:
			u.of(companies.KeyOf(name[len(name)-1:])).surname++
		}
	}
}

// readLines decodes each value of a JSON Lines file, which may be gzipped.
func readLines[T any](path string, use func(T)) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	var source io.Reader = bufio.NewReader(file)
	if strings.HasSuffix(path, ".gz") {
		if source, err = gzip.NewReader(source); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	for decoder := jsontext.NewDecoder(source); ; {
		var value T
		if err := json.UnmarshalDecode(decoder, &value); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		use(value)
	}
}
