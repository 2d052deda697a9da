package entities_test

import (
	"strings"
	"testing"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/entities"
	"tenor/shared/message"
	"tenor/shared/text"
)

var marks = map[string]message.Type{"p": message.Person, "o": message.Organization, "a": message.Asset, "d": message.Drug, "i": message.Disease}

// tagged reads a story in which "{Acme}" is a company and "{p:Ann Lee}" a person to the tagger. A title ends at "||".
func tagged(story string) (*text.Document, []entities.Name) {
	title, body, hasTitle := strings.Cut(story, "||")
	if !hasTitle {
		title, body = "", title
	}
	var spans []message.Span
	var types []message.Type
	strip := func(field message.Field, marked string) string {
		var plain []rune
		for {
			before, rest, found := strings.Cut(marked, "{")
			if plain = append(plain, []rune(before)...); !found {
				return string(plain)
			}
			var name string
			name, marked, _ = strings.Cut(rest, "}")
			kind := message.Company
			if mark, words, _ := strings.Cut(name, ":"); marks[mark] != "" {
				kind, name = marks[mark], words
			}
			start := len(plain)
			plain = append(plain, []rune(name)...)
			spans, types = append(spans, message.Span{Field: field, Start: start, End: len(plain)}), append(types, kind)
		}
	}
	doc := text.Split(strip(message.Title, title), strip(message.Text, body))
	names := make([]entities.Name, len(spans))
	for i, span := range spans {
		names[i] = entities.Name{Range: doc.Locate(span), Type: types[i]}
	}
	return doc, names
}

// describe lists entities as "Name TICKER: mention, mention", with the type before any but a company.
func describe(doc *text.Document, found []entities.Entity) string {
	var lines []string
	for _, e := range found {
		var mentions []string
		for _, m := range e.Mentions {
			mentions = append(mentions, doc.Span(m.Range).Text)
		}
		line := strings.TrimSpace(e.Name+" "+e.Ticker) + ": " + strings.Join(mentions, ", ")
		if e.Type != message.Company {
			line = string(e.Type) + " " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " | ")
}

func check(t *testing.T, year int, cases map[string]string) {
	t.Helper()
	for story, want := range cases {
		doc, names := tagged(story)
		found := entities.Resolve(companies.Bundled(), doc, time.Date(year, 6, 1, 0, 0, 0, 0, time.UTC), companies.Bundled().Scan(doc), names)
		if got := describe(doc, found); got != want {
			t.Errorf("%s\n got %s\nwant %s", story, got, want)
		}
	}
}

// prose makes a story long enough for missing evidence to count.
const prose = " Trading was thin. Volumes fell. More is due on Friday."

func TestTickersSettleALink(t *testing.T) {
	check(t, 2024, map[string]string{
		"{Micron} ({o:NASDAQ}: {MU}) rose.":                     "Micron Technology MU: Micron, MU",
		"{Berkshire} (NYSE: BRK-B) rose.":                       "Berkshire Hathaway BRK.B: Berkshire, BRK-B",
		"{Berkshire} <BRKa.N> rose, as did the index <.SPX>.":   "Berkshire Hathaway BRK.B: Berkshire, <BRKa.N>",
		"Boeing Co (BA.N) fell.":                                "Boeing BA: Boeing Co, BA.N",
		"Buying $AAPL for $5 and $ZZZZZ":                        "Apple AAPL: $AAPL",
		"{Delta} (NYSE: DLA) sells shirts.":                     "Delta Apparel DLA: Delta, DLA",
		"Shares of Zorvex Mills (NYSE: ZRVX) rose. Zorvex won.": "Zorvex Mills ZRVX: Zorvex Mills, ZRVX, Zorvex",
		"{Zorvex AG} <ZRVG.DE> rose.":                           "Zorvex ZRVG.DE: Zorvex AG, <ZRVG.DE>",
		"{Zorvex Mills Inc.} (NYSE: BA) rose.":                  "Zorvex Mills BA: Zorvex Mills Inc., BA",
		"Shares in Target (TGT) and Macy's (M) fell.":           "Target TGT: Target, TGT | Macy's M: Macy's, M",
		"{Zorvex Mills} (TSX: T) rose.":                         "Zorvex Mills T.TO: Zorvex Mills, T",
		"{Nvidia} rose, and NVDA is up 9% this year.":           "Nvidia NVDA: Nvidia, NVDA",
		"{o:NVDA} and INTC fell as NATO met.":                   "Nvidia NVDA: NVDA | Intel INTC: INTC",
		"Prices of {a:grain} <.SPGR> rose.":                     "asset grain: grain",
		"{Allstate} said that ALL of it was paid.":              "Allstate ALL: Allstate",
		"The {o:Civil Aviation Team} ({CAT}) met.":              "organization Civil Aviation Team: Civil Aviation Team, CAT",
	})
}

func TestAStorysNamesAreGrouped(t *testing.T) {
	check(t, 2024, map[string]string{
		"{Zorvex Therapeutics Inc.} rose. {p:Zorvex} won. Zorvex's drug works.": "Zorvex Therapeutics: Zorvex Therapeutics Inc., Zorvex, Zorvex",
		"{Northern Zinc Works} rose. {NZW} won.":                                "Northern Zinc Works: Northern Zinc Works, NZW",
		"{Google} and {YouTube} lifted {Alphabet Inc.}":                         "Alphabet GOOGL: Google, YouTube, Alphabet Inc.",
		"{Boeing Global Services} grew, but {Boeing} shrank.":                   "Boeing BA: Boeing Global Services, Boeing",
		"{Apple Hospitality REIT} rose and {Apple} fell.":                       "Apple Hospitality REIT APLE: Apple Hospitality REIT | Apple AAPL: Apple",
		"{Delta Apparel} fell. {Delta} sells shirts.":                           "Delta Apparel DLA: Delta Apparel, Delta",
		"{Google Maps} grew.":                                                   "Alphabet GOOGL: Google Maps",
		"{Merck KGaA} is not {Merck & Co.}":                                     "Merck KGaA: Merck KGaA | Merck MRK: Merck & Co.",
		"{p:Ann Zorn} left {Zorn Capital}. {p:Zorn} is 60.":                     "person Ann Zorn: Ann Zorn, Zorn | Zorn Capital: Zorn Capital",
		"{d:Aspirin} eased {i:multiple sclerosis}; {d:aspirin} is cheap.":       "drug Aspirin: Aspirin, aspirin | disease multiple sclerosis: multiple sclerosis",
		"{Banco Zorvés} sube. {BANCO ZORVES} baja.":                             "Banco Zorvés: Banco Zorvés, BANCO ZORVES",
	})
}

func TestNamesAndTickersAreThoseOfTheDay(t *testing.T) {
	const story = "{Facebook} and {Whole Foods} rose."
	check(t, 2016, map[string]string{story: "Facebook FB: Facebook | Whole Foods Market WFM: Whole Foods"})
	check(t, 2024, map[string]string{story: "Meta Platforms META: Facebook | Amazon AMZN: Whole Foods"})
}

func TestTheTaggersSpansAreMended(t *testing.T) {
	check(t, 2024, map[string]string{
		"It hired from {Bank} of {a:America} and Nvidia.":  "Bank of America BAC: Bank of America | Nvidia NVDA: Nvidia",
		"{Boeing and Intel} fell.":                         "Boeing BA: Boeing | Intel INTC: Intel",
		"{Lowe}'s beats, as does {Kellogg}'s rival.":       "Lowe's LOW: Lowe's | Kellanova K: Kellogg",
		"It sells in the {U.S. BP Plc} has a unit there.":  "BP BP: BP Plc",
		"A study by {Zorvex University} says so.":          "organization Zorvex University: Zorvex University",
		"So said {Oracle's Ann Lee}.":                      "Oracle ORCL: Oracle",
		"{Main phone maker Zorvex} and {Japan's Qorix}.":   "Zorvex: Zorvex | Qorix: Qorix",
		"{Zorvex}, Inc. and {p:Pfizer} rose.":              "Zorvex: Zorvex, Inc. | Pfizer PFE: Pfizer",
		"{Moderna Says It Will Ship} Doses Soon||" + prose: "Moderna MRNA: Moderna",
	})
}

func TestNamesakesAreNoCompanies(t *testing.T) {
	check(t, 2024, map[string]string{
		"Target rates rose, and Apple pie needs a {visa}.":       "",
		"{ALL} of the {IT} budget went, he {p:said}.":            "",
		"Broker Lifts {Target} And Its Price {Target}":           "Target TGT: Target",
		"The {Dow} fell, and so did the {Nasdaq}.":               "asset Dow: Dow | asset Nasdaq: Nasdaq",
		"Prices rose on {p:Friday}.":                             "",
		"Harrison {Ford} fears the {Delta} variant.":             "",
		"Target cuts forecast, and {a:Gap shares} fall":          "Target TGT: Target | Gap GPS: Gap",
		"{Dow} (NYSE: DOW) fell.":                                "Dow Inc. DOW: Dow, DOW",
		"It sells the {MacBook Air} in {Rhode Island}." + prose:  "",
		"It is a {Moderate Buy} in {PDF} form." + prose:          "",
		"It is the view of {Julia Zorn}." + prose:                "person Julia Zorn: Julia Zorn",
		"The startup {Blue Lamp} grew, as did {Zorvex}." + prose: "Blue Lamp: Blue Lamp | Zorvex: Zorvex",
		"It backs {Intel}, {Blue Lamp} and others." + prose:      "Intel INTC: Intel | Blue Lamp: Blue Lamp",
		"It owns shops, as {Arcadia Group Ltd.} does." + prose:   "Arcadia Group: Arcadia Group Ltd.",
		"Why {Zooming} Out Helps Nervous Investors||" + prose:    "",
	})
}
