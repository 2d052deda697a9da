package main

type experimentCommand struct {
	Scopes    scopesExperiment    `cmd:"" help:"Sentiment scopes: the tables of Li and Lu, cross-validated."`
	Relevance relevanceExperiment `cmd:"" help:"Focus and relevance: the tables of Ben-Ami et al., cross-validated."`
	Syntax    syntaxExperiment    `cmd:"" help:"Score the tagger and parser on a treebank, or train them."`
}
