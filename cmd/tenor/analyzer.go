package main

import (
	"golang.org/x/sync/errgroup"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/mentions"
	"tenor/services/relevance/assess"
	"tenor/shared/message"
	"tenor/shared/model"
)

// modelFlags are the flags of every command that analyses stories.
type modelFlags struct {
	Model     string `env:"TENOR_MODEL" group:"Analysis" placeholder:"NAME" help:"A bundled model (news, fast, medical), or a model file."`
	Companies string `env:"TENOR_COMPANIES" group:"Analysis" placeholder:"FILE" help:"A file from tenor companies import, laid over the bundled directory."`
	Relevance string `env:"TENOR_RELEVANCE" group:"Analysis" placeholder:"METHOD" help:"How expressions are bound to entities, if not by the best method."`
}

// analyzer is the ner-scope and relevance stages with no topic between them. It is safe for concurrent use.
type analyzer struct {
	finder   *mentions.Finder
	assessor *assess.Assessor
}

func (f modelFlags) analyzer() (*analyzer, error) {
	var directory *companies.Directory
	var loading errgroup.Group
	loading.Go(func() (err error) {
		directory, err = companies.Open(f.Companies)
		return err
	})
	m, err := model.Open(f.Model)
	if err != nil {
		return nil, err
	}
	var a analyzer
	if a.assessor, err = assess.Load(m, f.Relevance); err != nil {
		return nil, err
	}
	if err := loading.Wait(); err != nil {
		return nil, err
	}
	a.finder, err = mentions.Load(m, directory)
	return &a, err
}

// Analyze returns the message that the pipeline writes for a story.
func (a *analyzer) Analyze(story message.Story) message.StorySentiment {
	return a.assessor.Assess(a.finder.Find(story))
}
