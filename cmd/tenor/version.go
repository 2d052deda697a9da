package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"text/tabwriter"

	"tenor/services/ner-scope/companies"
	"tenor/shared/model"
)

// version is set by deploy/release.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	build, _ := debug.ReadBuildInfo() // there is always one in a module
	fmt.Printf("tenor %s, %s, %s/%s\n", cmp.Or(version, build.Main.Version), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	for _, name := range model.Names() {
		m, err := model.Open(name)
		if err != nil {
			return err
		}
		fmt.Println(m.ID())
	}
	fmt.Println(companies.Bundled().Version())
	return nil
}

type modelCommand struct {
	Model string `arg:"" optional:"" help:"A bundled model's name, or a model file. The default model if there is none."`
}

func (c *modelCommand) Run() error {
	m, err := model.Open(c.Model)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "%s\n\npart\tbytes\n", printable(m.ID())) // Flush reports errors
	for _, part := range slices.Sorted(maps.Keys(m.Parts)) {
		_, _ = fmt.Fprintf(table, "%s\t%d\n", printable(part), len(m.Parts[part]))
	}
	_, _ = fmt.Fprint(table, "\ntrained on\trows\tSHA-256\n")
	for _, source := range m.TrainedOn {
		_, _ = fmt.Fprintf(table, "%s\t%d\t%s\n", printable(source.File), source.Rows, printable(source.SHA256))
	}
	return table.Flush()
}
