package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/training/directory"
)

type companiesCommand struct {
	Find    findCompanies    `cmd:"" help:"Show which companies a name or ticker may be, and why."`
	Import  importCompanies  `cmd:"" help:"Turn your own list, in CSV or the SEC's JSON, into a directory file."`
	Rebuild rebuildCompanies `cmd:"" help:"Build the bundled directory again from its sources, in a checkout."`
}

type findCompanies struct {
	Query     []string  `arg:"" help:"A name, brand or ticker."`
	Date      time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"The day of the story. Default: the latest that is known."`
	Companies string    `env:"TENOR_COMPANIES" placeholder:"FILE" help:"A directory file to lay over the bundled one."`
}

func (c *findCompanies) Run(context.Context) error {
	dir, err := companies.Open(c.Companies)
	if err != nil {
		return err
	}
	query, day := strings.Join(c.Query, " "), companies.DayOf(c.Date)
	found := dir.Search(query, day)
	if len(found) == 0 {
		return fmt.Errorf("%s has no company with the name or ticker %q; `tenor companies import` adds your own", dir.Version(), query)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "ID\tNAME\tTICKER\tSECTOR\tWHY") // Flush reports a failure
	for _, candidate := range found {
		who := candidate.Identity(day)
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", printable(who.ID), printable(who.Name),
			cmp.Or(who.Ticker, "-"), printable(cmp.Or(who.Sector, "-")), explain(candidate, day))
	}
	return table.Flush()
}

func explain(c companies.Candidate, day companies.Day) string {
	why := "its " + c.Kind.String()
	if c.From != 0 {
		why += " from " + c.From.String()
	}
	if c.Until != 0 {
		why += " until " + c.Until.String()
	}
	why += "; " + c.Prominence.String()
	if c.Own {
		why += "; from your list"
	}
	switch {
	case c.Rank(day) == 0:
		why += "; not linked on this date"
	case c.Ambiguous:
		why += "; has other meanings, so context decides"
	}
	return why
}

type importCompanies struct {
	List   *os.File `arg:"" help:"The list, or - for standard input."`
	Output string   `short:"o" default:"my.companies" help:"The file to write."`
}

func (c *importCompanies) Run(context.Context) error {
	list, listErr := c.List.Stat()
	if output, err := os.Stat(c.Output); listErr == nil && err == nil && os.SameFile(list, output) {
		return errors.New("--output is the list itself")
	}
	imported, err := directory.Import(c.List)
	if err != nil {
		return fmt.Errorf("%s: %w", c.List.Name(), err)
	}
	if err := os.WriteFile(c.Output, imported.File, 0o644); err != nil {
		return err
	}
	fmt.Printf("companies: %d (%d new, %d also in the bundled directory)\n", imported.Companies, imported.Companies-imported.Bundled, imported.Bundled)
	if len(imported.Ignored) > 0 {
		fmt.Println("columns not used:", shorten(strings.Join(imported.Ignored, ", "), 200))
	}
	fmt.Printf("wrote %[1]s; to use it, set TENOR_COMPANIES=%[1]s\n", c.Output)
	return nil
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
