package scopes

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/training/tagger"
)

// patterns are the features of Table 1 that a word has by its form, and that package linear lacks.
var patterns = map[string]*regexp.Regexp{
	"laugh":       regexp.MustCompile(`^(a?([hj]+[aei]+){2,}[hj]?|l+o+l+|lmf?ao+|rofl)$`),
	"dash":        regexp.MustCompile(`.-.`),
	"exclamation": regexp.MustCompile(`[!¡]`),
	"question":    regexp.MustCompile(`[?¿]`),
}

// wordLists are the authors' lists. Most hold words; those named for prefixes, suffixes and syllables become patterns.
type wordLists struct {
	words    map[string]string
	patterns map[string]*regexp.Regexp
}

func readLists(folder string) (wordLists, error) {
	lists := wordLists{map[string]string{}, map[string]*regexp.Regexp{}}
	if folder == "" {
		return lists, nil
	}
	files, err := os.ReadDir(folder)
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			return lists, err
		}
		switch name, list := strings.ToLower(file.Name()), strings.ToValidUTF8(string(data), " "); {
		case strings.Contains(name, "prefix"):
			lists.patterns[name] = regexp.MustCompile("^" + anyOf(list) + "...")
		case strings.Contains(name, "suff"):
			lists.patterns[name] = regexp.MustCompile(".." + anyOf(list) + "$")
		case name == "syllables":
			parts := append(regexp.MustCompile(`(?m)^##.*`).Split(list, 4), "", "", "")
			onset, vowel, coda := anyOf(parts[1]), anyOf(parts[2]), anyOf(parts[3])
			lists.patterns[name] = regexp.MustCompile("^(" + onset + "?" + vowel + "+" + coda + "?)+$")
		default:
			lists.words[name] = list
		}
	}
	return lists, err
}

func anyOf(list string) string {
	return "(" + strings.Join(strings.Fields(regexp.QuoteMeta(list)), "|") + ")"
}

// lengthened reports whether a word has one letter three times running, as in "sooo".
func lengthened(word string) bool {
	letters := []rune(word)
	for i := 2; i < len(letters); i++ {
		if letters[i] == letters[i-1] && letters[i] == letters[i-2] {
			return true
		}
	}
	return false
}

// lexicon tags every word with its columns, lists and patterns, none of which depends
// on a label. How words are capitalised is counted outside the test fold only.
func (c *Corpus) lexicon(fold int) (*lexicon.Lexicon, error) {
	v := tagger.NewVocabulary()
	for name, list := range c.lists.words {
		v.List(name, list)
	}
	seen := map[string]bool{}
	for i := range c.tweets {
		t := &c.tweets[i]
		if t.Fold != fold {
			v.Count(t.doc)
		}
		for j, token := range t.doc.Tokens {
			if seen[token.Text] {
				continue
			}
			seen[token.Text] = true
			for name, column := range t.wordColumns() {
				if column != nil && column[j] != "_" && column[j] != "NONE" {
					v.Tag(token.Text, name+" "+column[j])
				}
			}
			c.lists.tagForm(v, linear.Fold(token.Text))
		}
	}
	return lexicon.Read(v.Bytes())
}

func (l wordLists) tagForm(v *tagger.Vocabulary, word string) {
	if lengthened(word) {
		v.Tag(word, "lengthened")
	}
	for _, set := range []map[string]*regexp.Regexp{patterns, l.patterns} {
		for name, pattern := range set {
			if pattern.MatchString(word) {
				v.Tag(word, name)
			}
		}
	}
}
