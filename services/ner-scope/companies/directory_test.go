package companies_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tenor/services/ner-scope/companies"
)

func TestSearchGivesTheCompanyOfTheDay(t *testing.T) {
	for _, c := range []struct {
		query string
		year  int
		want  string
	}{
		{"facebook", 2019, "cik:1326801 Facebook FB"},
		{"Facebook, Inc.", 2024, "cik:1326801 Meta Platforms META"},
		{"$FB", 2019, "cik:1326801 Facebook FB"},
		{"brk-b", 2024, "cik:1067983 Berkshire Hathaway BRK.B"},
		{"The Boeing Company", 2024, "cik:12927 Boeing BA"},
		{"Nestlé", 2024, "company:nestle Nestle NSRGY"},
		{"LinkedIn", 2015, "company:linkedin LinkedIn LNKD"},
		{"LinkedIn", 2024, "cik:789019 Microsoft MSFT"},
	} {
		day := companies.DayOf(time.Date(c.year, 6, 1, 0, 0, 0, 0, time.UTC))
		found := companies.Bundled().Search(c.query, day)
		if len(found) == 0 {
			t.Errorf("%s is not found", c.query)
			continue
		}
		if who := found[0].Identity(day); who.ID+" "+who.Name+" "+who.Ticker != c.want {
			t.Errorf("%s in %d is %v, want %s", c.query, c.year, who, c.want)
		}
	}
}

func TestOpenRefusesWhatIsNoDirectory(t *testing.T) {
	whole, err := os.ReadFile("bundled.companies")
	if err != nil {
		t.Fatal(err)
	}
	changed := []byte(string(whole))
	changed[len(changed)/2] ^= 1
	for fault, data := range map[string][]byte{"a list": []byte("name\nAcme\n"), "empty": nil, "cut off": whole[:len(whole)/2], "changed": changed} {
		path := filepath.Join(t.TempDir(), "my.companies")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := companies.Open(path); err == nil || !strings.Contains(err.Error(), "tenor companies import") {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		if _, err := companies.Open("bundled.companies"); err != nil {
			b.Fatal(err)
		}
	}
}
