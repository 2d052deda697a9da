package entities_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/entities"
	"tenor/shared/message"
	"tenor/shared/text"
)

// Any words and any tagger give entities that the later stages can rely on.
func TestResultsAreWellFormed(t *testing.T) {
	words := append(strings.Fields(`Apple Boeing Co Inc. Group Bank of America Zorvex Capital Dow Target Ann Lee MU BA A ALL NYSE TSX BRK B
		( ( ) ) [ : : , , . . - -- / & ' 's " “ ” $ $MU $5 <BA.N> <.SPX> <EUR=> <.> BA.N 7203.T 3M é 株式 💥
		the The both two companies former company maker shares stock its it we he said CEO chief executive and PRNewswire today announced`), "\n\n")
	types := []message.Type{message.Company, message.Company, message.Person, message.Organization, message.Asset, message.Drug}
	random := rand.New(rand.NewPCG(1, 2))
	babble := func(most int) string {
		var b strings.Builder
		for range random.IntN(most) {
			b.WriteString(words[random.IntN(len(words))] + " "[:min(random.IntN(5), 1)])
		}
		return b.String()
	}
	for range 10000 {
		title, body := babble(6), babble(40)
		doc := text.Split(title, body)
		var names []entities.Name
		for _, sentence := range doc.Sentences {
			for from := sentence.From + random.IntN(4); from < sentence.To; {
				to := min(from+1+random.IntN(3), sentence.To)
				names = append(names, entities.Name{From: from, To: to, Type: types[random.IntN(len(types))]})
				from = to + random.IntN(6)
			}
		}
		found := entities.Resolve(companies.Bundled(), doc, time.Time{}, companies.Bundled().Scan(doc), names)
		entities.Corefer(companies.Bundled(), doc, found)
		if fault := faultIn(doc, found); fault != "" {
			t.Fatalf("%s in %q, %q: %s", fault, title, body, describe(doc, found))
		}
	}
}

func faultIn(doc *text.Document, found []entities.Entity) string {
	ids, named := map[string]bool{}, map[int]bool{}
	for _, e := range found {
		if ids[e.ID] || strings.HasSuffix(e.ID, ":") || e.Name == "" || e.Type == "" || len(e.Mentions) == 0 {
			return "a repeated or empty identity " + e.ID
		}
		ids[e.ID] = true
		for i, m := range e.Mentions {
			if m.Len() < 1 || doc.Tokens[m.From].Sentence != doc.Tokens[m.To-1].Sentence || i > 0 && m.From < e.Mentions[i-1].To {
				return "a misplaced mention of " + e.ID
			}
			for token := m.From; token < m.To && (m.Kind == message.Name || m.Kind == message.Ticker); token++ {
				if named[token] {
					return "overlapping names"
				}
				named[token] = true
			}
		}
	}
	return ""
}

const paragraph = `{Boeing Co} (NYSE: BA) said on Tuesday that it would cut output of its best-selling jet, as the planemaker ` +
	`struggles with late parts from {Zorvex%[1]d Aero Systems Inc.} and weaker demand in Asia. "We expect a slow year," Chief Executive ` +
	`{p:Ann Lee} said. Revenue fell 8%% to $4.7 billion in the quarter, short of the average estimate, and costs rose for a third ` +
	`period in a row. Analysts at {Goldman Sachs} think that {Zorvex%[1]d} will recover by the spring, though few investors agree.` + "\n\n"

// The cost for each byte should be about the same in all of these.
func BenchmarkStory(b *testing.B) {
	story := func(paragraphs, suppliers int) string {
		var all strings.Builder
		for i := range paragraphs {
			fmt.Fprintf(&all, paragraph, i%suppliers)
		}
		return all.String()
	}
	for _, c := range [][2]string{
		{"3KB", story(7, 3)},
		{"300KB", story(700, 3)},
		{"700 companies", story(700, 700)},
		{"one sentence", strings.NewReplacer(".", "", "\n", " ").Replace(story(700, 700))},
	} {
		doc, names := tagged(c[1])
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			b.ReportAllocs()
			for b.Loop() {
				found := entities.Resolve(companies.Bundled(), doc, time.Time{}, companies.Bundled().Scan(doc), names)
				entities.Corefer(companies.Bundled(), doc, found)
			}
		})
	}
}
