package main

import (
	"context"
	"fmt"
	"os"

	"tenor/training/directory"
)

type companiesCommand struct {
	Rebuild rebuildCompanies `cmd:"" help:"Build the bundled directory again from its sources, in a checkout."`
}

type rebuildCompanies struct {
	Data   string `default:"../shared/data/open" type:"existingdir" help:"The folder of open data."`
	Output string `short:"o" default:"services/ner-scope/companies/bundled.companies" help:"The file to write."`
}

func (c *rebuildCompanies) Run(context.Context) error {
	file, err := directory.Build(c.Data)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Output, file, 0o644); err != nil {
		return err
	}
	fmt.Printf("wrote %s (%d bytes)\n", c.Output, len(file))
	return nil
}
