package main

import "tenor/services/ingest/readers"

// inputFlags are the flags of every command that reads news.
type inputFlags struct {
	Input readers.Settings `embed:"" group:"Input"`
}

func (f inputFlags) options() (readers.Options, error) { return f.Input.Apply(readers.Options{}) }
