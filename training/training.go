// Package training builds a whole model from labelled files. The packages under
// it hold all learning, scoring and experiment code, which no service imports.
package training

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/mentions"
	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/shared/text"
	"tenor/training/corpus"
	"tenor/training/fit"
	"tenor/training/tagger"
)

// Sources are the files that a model learns from.
type Sources struct {
	Labelled []string
	// Words are word lists, and Text is unlabelled stories, for the lexicon.
	Words, Text []string
	// DataDir leads to the files that rows name with text_from.
	DataDir string
}

// Job is the training of one model.
type Job struct {
	// Seed decides which headlines are also learned in other capitals. Nothing else is random.
	Seed uint64
	// Tagger tunes the linear tagger's fit.
	Tagger fit.Options
	// Report is told of each step.
	Report func(step string)

	info   model.Info
	sets   []*corpus.Set
	types  []message.Type
	words  *lexicon.Lexicon
	parts  model.Parts
	tagged bool // the tagger was given
}

// Read reads the sources and builds the lexicon.
func (j *Job) Read(name string, sources Sources) (err error) {
	j.info = model.Info{Name: name}
	vocabulary := tagger.NewVocabulary()
	for i, path := range slices.Concat(sources.Labelled, sources.Text) {
		j.Report("reading " + path)
		set, err := corpus.Read(path, sources.DataDir)
		if err != nil {
			return err
		}
		for _, story := range set.Stories {
			vocabulary.Count(text.Split(story.Title, story.Text))
		}
		if j.info.TrainedOn = append(j.info.TrainedOn, set.Source); i < len(sources.Labelled) {
			j.sets = append(j.sets, set)
		}
	}
	for _, path := range sources.Words {
		list, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		j.info.TrainedOn = append(j.info.TrainedOn, corpus.Describe(path, list, vocabulary.List(path, string(list))))
	}
	switch j.types = tagger.Types(j.sets); {
	case len(j.types) == 0:
		return errors.New("the files label no names: each row needs a list of entities")
	case len(j.types) > scope.MaxTypes:
		return fmt.Errorf("the files label %d types of entity, and a model can have %d", len(j.types), scope.MaxTypes)
	}
	j.parts = model.Parts{lexicon.Part: vocabulary.Bytes()}
	j.words, err = lexicon.Read(j.parts[lexicon.Part])
	return err
}

// sentences yields the training examples.
func (j *Job) sentences(yield func(tagger.Sentence) bool) {
	labeller := tagger.NewLabeller(j.sets, j.types, j.words)
	random := rand.New(rand.NewPCG(j.Seed, 0))
	for _, set := range j.sets {
		for i := range set.Stories {
			for _, story := range []*corpus.Story{&set.Stories[i], tagger.Recase(&set.Stories[i], random)} {
				if story == nil {
					continue
				}
				doc := text.Split(story.Title, story.Text)
				for _, s := range labeller.Label(set, story, doc, mentions.Marks(doc, companies.Bundled().Scan(doc))) {
					if !yield(s) {
						return
					}
				}
			}
		}
	}
}

// Export writes the examples for a tagger that is trained elsewhere.
func (j *Job) Export(w io.Writer) error { return tagger.Export(w, slices.Collect(j.sentences)) }

// UseEncoder makes the tagger a neural one, which must not have seen the held-out rows.
func (j *Job) UseEncoder(weights []byte) { j.parts["encoder"], j.tagged = weights, true }

// UseBase keeps the tagger of a model, which must not have seen the held-out rows.
func (j *Job) UseBase(base *model.File) error {
	settings, err := message.Decode[mentions.Settings](base.Parts[mentions.SettingsPart])
	if err != nil {
		return fmt.Errorf("model %s has no tagger", base.Name)
	}
	j.parts, j.types, j.tagged = maps.Clone(base.Parts), settings.Types, true
	j.info.TrainedOn = slices.Concat(base.TrainedOn, j.info.TrainedOn)
	return nil
}

// Train returns the model file. Unless it was given a tagger, it first fits one without the held-out
// rows, on which it then calibrates it and shows relevance its errors, and then the final one on all rows.
func (j *Job) Train(ctx context.Context) ([]byte, error) {
	if !j.tagged {
		if err := j.fitTagger(ctx, "trial tagger", false); err != nil {
			return nil, err
		}
	}
	if err := j.fitOnHeldOut(ctx); err != nil {
		return nil, err
	}
	if !j.tagged {
		if err := j.fitTagger(ctx, "tagger", true); err != nil {
			return nil, err
		}
	}
	return model.Encode(j.info, j.parts)
}

func (j *Job) fitTagger(ctx context.Context, step string, allRows bool) error {
	problem := tagger.NewProblem(scope.NewGraph(len(j.types)), linear.NewFeatures(j.words, len(j.types)), len(expression.Lattice.Jumps))
	for s := range j.sentences {
		if allRows || !s.Set.HeldOut(s.Story) {
			problem.Add(s)
		}
	}
	options := j.Tagger
	options.Progress = func(iteration int, loss float64) {
		j.Report(fmt.Sprintf("%s: step %d of at most %d, loss %.0f", step, iteration, options.Iterations, loss))
	}
	weights, err := problem.Fit(ctx, options)
	if err != nil {
		return fmt.Errorf("%s: %w", step, err)
	}
	j.parts[linear.Part] = weights.Bytes()
	return nil
}
