package companies_test

import (
	"strings"
	"testing"

	"tenor/services/ner-scope/companies"
	"tenor/shared/text"
)

func TestScan(t *testing.T) {
	for sentence, want := range map[string]string{ // "?" marks an ambiguous match
		"Boeing Co. and Airbus SE fell, but Target rose.":          "Boeing Co.; Airbus SE; ?Target",
		"Target Corp. missed its target.":                          "Target Corp.",
		"Apple Hospitality REIT is not Apple.":                     "Apple Hospitality REIT; ?Apple",
		"WALMART AND JOHNSON & JOHNSON BEAT ESTIMATES":             "WALMART; JOHNSON & JOHNSON",
		"Wal-Mart, J.P. Morgan And Exxon Mobil Lead The Gains":     "Wal-Mart; J.P. Morgan; Exxon Mobil",
		"JPMorgan Chase & Co. hired from Bank of America.":         "JPMorgan Chase & Co.; Bank of America",
		"McDonald's beat Nestlé's growth, as did eBay and 3M.":     "McDonald's; Nestlé; eBay; 3M",
		"Ups and downs at UPS":                                     "?UPS",
		"Netflix Co-Chair leaves as GM's does":                     "Netflix; GM",
		"Ford said that ALL of IT was down, like the visa system.": "?Ford",
		"Intel. Corp is another sentence.":                         "Intel",
	} {
		doc := text.Split("", sentence)
		var found []string
		for _, match := range companies.Bundled().Scan(doc) {
			found = append(found, map[bool]string{true: "?"}[match.Ambiguous]+doc.Span(match.Range).Text)
		}
		if got := strings.Join(found, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", sentence, got, want)
		}
	}
}
