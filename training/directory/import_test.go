package directory_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/training/directory"
)

func imported(t *testing.T, list string) *companies.Directory {
	t.Helper()
	done, err := directory.Import(strings.NewReader(list))
	if err != nil {
		t.Fatal(err)
	}
	dir, err := companies.Bundled().With(done.File)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func first(dir *companies.Directory, query string, year int) string {
	day := companies.DayOf(time.Date(year, 6, 1, 0, 0, 0, 0, time.UTC))
	found := dir.Search(query, day)
	if len(found) == 0 {
		return "nothing"
	}
	who := found[0].Identity(day)
	return fmt.Sprintf("%s|%s|%s", who.ID, who.Name, who.Ticker)
}

func TestImportReadsListsAsPeopleSaveThem(t *testing.T) {
	for form, list := range map[string]string{
		"plain":          "name,ticker\nZorvé Mills Inc.,ZRVM\n",
		"spreadsheet":    "\ufeffMy holdings;\r\n;\r\nSymbol;Company Name;Weight\r\nzrvm;\"Zorvé Mills, Inc.\";0,5\r\n;;\r\n",
		"tabs":           "Ticker\tIssuer\nNYSE: ZRVM\tZorve\u0301 Mills\n",
		"old Mac":        "name,ticker\rZorvé Mills,ZRVM US Equity\r",
		"exchange":       "Symbol|Security Name\nZRVM|Zorvé Mills Inc. - Class A Common Stock\n",
		"UTF-16":         "\xff\xfe" + strings.Join(strings.Split("name,ticker\nZorv_ Mills,ZRVM", ""), "\x00") + "\x00",
		"array":          `[{"name": "Zorvé Mills", "tickers": ["ZRVM"], "weight": null}]`,
		"SEC's objects":  `{"0": {"ticker": "ZRVM", "title": "ZORVÉ MILLS INC /DE/"}}`,
		"SEC's exchange": `{"fields": ["name", "ticker", "exchange"], "data": [["Zorvé Mills Inc.", "ZRVM", null]]}`,
	} {
		dir := imported(t, strings.ReplaceAll(list, "_", "\xe9"))
		for _, query := range []string{"zorve mills", "ZRVM"} {
			if got, want := first(dir, query, 2024), "company:zorve-mills|Zorvé Mills|ZRVM"; got != want {
				t.Errorf("%s: %s is %s, want %s", form, query, got, want)
			}
		}
	}
}

func TestImportLaysAListOverTheBundledDirectory(t *testing.T) {
	dir := imported(t, `id,cik,name,ticker,aliases,from,until
,1326801,META PLATFORMS INC,META,,,
ours-7,,Alphabet Inc.,GOOG,Big G,,
,,"Delta Apparel, Inc.",DLA,Delta,,
ours-9,,Oldco Mills,OLDM,,,2020-01-01
ours-9,,Newco Mills,NEWM,,2020-01-01,
,9999999,Boeing Bakeries,BA,,,
`)
	for _, c := range []struct {
		query string
		year  int
		want  string
	}{
		{"Facebook", 2019, "cik:1326801|Facebook|FB"},
		{"Facebook", 2024, "cik:1326801|Meta Platforms|META"},
		{"YouTube", 2024, "ours-7|Alphabet|GOOG"},
		{"Big G", 2024, "ours-7|Alphabet|GOOG"},
		{"Delta", 2024, "cik:1101396|Delta Apparel|DLA"},
		{"Delta Air Lines", 2024, "cik:27904|Delta Air Lines|DAL"},
		{"Newco Mills", 2019, "ours-9|Oldco Mills|OLDM"},
		{"OLDM", 2024, "ours-9|Newco Mills|NEWM"},
		{"BA", 2024, "cik:9999999|Boeing Bakeries|BA"},
		{"Boeing", 2024, "cik:12927|Boeing|BA"},
	} {
		if got := first(dir, c.query, c.year); got != c.want {
			t.Errorf("%s in %d is %s, want %s", c.query, c.year, got, c.want)
		}
	}
	if dir.Version() == companies.Bundled().Version() {
		t.Errorf("the version is still %s", dir.Version())
	}
}

func TestImportNamesTheFault(t *testing.T) {
	for list, want := range map[string]string{
		"":                                              "no column holds",
		"ticker\nBA\n":                                  "no column holds",
		"name,ticker\n":                                 "no companies",
		"name,ticker\nAcme, Inc.,ACME\n":                "line 2 has 3 cells",
		"name,ticker\nAcme,A\n,B\n":                     "line 3: the name is missing",
		"name,ticker\n\"Acme,A\nZed,Z\n":                "line 2",
		"name,ticker\nAcme,not listed\n":                `"not listed" is not a ticker`,
		"name,from\nAcme,01/02/2024\n":                  `"01/02/2024" is not a date`,
		"name,from\nAcme,45017\n":                       `"45017" is not a date`,
		"name,from,until\nAcme,1 Apr 2024,31/03/2024\n": "until is not after",
		"name\nSoci\xe9t\xe9\n":                         "line 2 is not UTF-8",
		"name\nAcme\x1b[31m\n":                          "control character",
		"name\n" + strings.Repeat("a", 1000):            "over the limit",
		`{"0": {"title": "Acme"}`:                       "neither the SEC's JSON",
		`{"name": "Acme"}`:                              "neither the SEC's JSON",
		`[{"name": "Acme"}] [{"name": "B"}]`:            "more follows",
		"PK\x03\x04\x00":                                "not text",
	} {
		if _, err := directory.Import(strings.NewReader(list)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", list, err, want)
		}
	}
}
