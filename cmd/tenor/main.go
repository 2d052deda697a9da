// Command tenor runs, operates and trains the Tenor pipeline.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Up         upCommand         `cmd:"" help:"Run the whole pipeline, with an embedded broker and Postgres unless others are named."`
	Analyze    analyzeCommand    `cmd:"" help:"Analyse news from files or standard input, with no servers."`
	Send       sendCommand       `cmd:"" help:"Give files to a running pipeline."`
	Status     statusCommand     `cmd:"" help:"Show which stage is behind and what was dead-lettered, or where one story is."`
	Redrive    redriveCommand    `cmd:"" help:"List the dead letters, or retry them."`
	Rescore    rescoreCommand    `cmd:"" help:"Score stored stories with another model, compare, and switch over or back."`
	Purge      purgeCommand      `cmd:"" help:"Delete the title and text of stored stories. Their numbers stay."`
	Serve      serveCommand      `cmd:"" help:"Serve the explorer, a web page over the database."`
	Companies  companiesCommand  `cmd:"" help:"Search the company directory, or add your own companies to it."`
	Train      trainCommand      `cmd:"" help:"Fit a model to labelled files."`
	Eval       evalCommand       `cmd:"" help:"Score a model on labelled files."`
	Model      modelCommand      `cmd:"" help:"Show what a model holds and what it was trained on."`
	Version    versionCommand    `cmd:"" help:"Show the versions of the program, its models and its company directory."`
	Experiment experimentCommand `cmd:"" help:"Repeat the papers' experiments on labelled files."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	cli := kong.Parse(&commands{},
		kong.Name("tenor"),
		kong.Description("Entity-level sentiment on financial news."),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	cli.FatalIfErrorf(cli.Run())
}
