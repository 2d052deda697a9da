package scopes

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/training/score"
)

// Corpus is the labelled tweets of one language, and what is known of its words.
type Corpus struct {
	// name is the file's, less its extension: "en" and "es" are the paper's corpora.
	name    string
	tweets  []tweet
	types   int
	lists   wordLists
	vectors vectors
}

// Read reads tweets, a folder of word lists and a file of embeddings, of which the last two may be
// empty. The lists of en.jsonl are then those in word-lists-en beside it, if there is such a folder.
func Read(path, lists, embeddings string) (c *Corpus, err error) {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	c = &Corpus{name: name}
	if c.tweets, c.types, err = readTweets(path); err != nil {
		return nil, err
	}
	beside := filepath.Join(filepath.Dir(path), "word-lists-"+name)
	if _, err := os.Stat(beside); lists == "" && err == nil {
		lists = beside
	}
	if c.lists, err = readLists(lists); err == nil && embeddings != "" {
		c.vectors, err = readVectors(embeddings)
	}
	return c, err
}

// Lacks says what a variant needs that the corpus does not have, if anything.
func (c *Corpus) Lacks(v Variant) string {
	switch {
	case v.embeddings && c.vectors == nil:
		return "word embeddings, from --vectors"
	case v.pos && !v.ours && c.tweets[0].POS == nil:
		return "a pos column"
	}
	return ""
}

// Folds returns the folds that are reported: all but the first, on which settings were chosen.
func (c *Corpus) Folds() (folds []int) {
	for _, t := range c.tweets {
		if t.Fold > 1 && !slices.Contains(folds, t.Fold) {
			folds = append(folds, t.Fold)
		}
	}
	slices.Sort(folds)
	return folds
}

// Results are each variant's counts on each fold, by name.
type Results map[string][]counts

// Run cross-validates some variants on some folds, and reports each step.
func (c *Corpus) Run(ctx context.Context, variants []Variant, folds []int, report func(string)) (Results, error) {
	results := Results{}
	for _, fold := range folds {
		in := func(t tweet) bool { return t.Fold == fold }
		if !slices.ContainsFunc(c.tweets, in) || !slices.ContainsFunc(c.tweets, func(t tweet) bool { return !in(t) }) {
			return nil, fmt.Errorf("fold %d must have some of the rows, and not all", fold)
		}
		words, err := c.lexicon(fold)
		if err != nil {
			return nil, err
		}
		for _, v := range variants {
			report(fmt.Sprintf("fold %d: %s", fold, v.Name))
			result, err := v.run(ctx, c, words, fold)
			if err != nil {
				return nil, fmt.Errorf("fold %d, %s: %w", fold, v.Name, err)
			}
			results[v.Name] = append(results[v.Name], result)
		}
	}
	return results, nil
}

// The paper's tasks. A name counts for each if its words are exact, and for the later ones also:
const (
	entity       = iota
	sentiment    // its sentiment is right
	subjectivity // it is rightly neutral or not
	polarity     // its sentiment is right; neutral names are left out on both sides
	tasks
)

var taskNames = [tasks]string{"entity", "sentiment", "subjectivity", "polarity"}

type counts [tasks]score.Counts

func (c *counts) add(wanted, given []scope.Name) {
	opinion := func(n scope.Name) bool { return message.Sentiments[n.Sentiment] != message.Neutral }
	for _, w := range wanted {
		for task := range tasks {
			c[task].Add(task != polarity || opinion(w), false)
		}
	}
	for _, g := range given {
		var right [tasks]bool
		if at := slices.IndexFunc(wanted, func(w scope.Name) bool { return w.Range == g.Range }); at >= 0 {
			w := wanted[at]
			right = [tasks]bool{true, w.Sentiment == g.Sentiment, opinion(w) == opinion(g), opinion(g) && w.Sentiment == g.Sentiment}
		}
		for task := range tasks {
			if c[task].Add(false, task != polarity || opinion(g)); right[task] {
				c[task].Hits++
			}
		}
	}
}

// measure returns one of a task's figures on each fold.
func (r Results) measure(variant string, task int, figure func(score.Counts) float64) (values []float64) {
	for _, fold := range r[variant] {
		values = append(values, figure(fold[task]))
	}
	return values
}

// pValue is a two-sided paired t-test of a variant's F1 against that of ss, if both were run on several folds.
func (r Results) pValue(variant string, task int) (p float64, ok bool) {
	differences, ss := r.measure(variant, task, score.Counts.F1), r.measure("ss", task, score.Counts.F1)
	if variant == "ss" || len(ss) < 2 {
		return 0, false
	}
	for i := range ss {
		differences[i] -= ss[i]
	}
	mean, deviation := stat.MeanStdDev(differences, nil)
	if mean == 0 {
		return 1, true
	}
	n := float64(len(ss))
	return 2 * distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(-math.Abs(mean)/stat.StdErr(deviation, n)), true
}
