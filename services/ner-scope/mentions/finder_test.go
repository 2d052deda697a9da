package mentions_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/mentions"
	"tenor/shared/message"
	"tenor/shared/model"
)

func load(t testing.TB, name string) *mentions.Finder {
	t.Helper()
	m, err := model.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := mentions.Load(m, companies.Bundled())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func eachModel(t *testing.T, test func(*testing.T, *mentions.Finder)) {
	for _, name := range []string{"fast", model.Default} {
		t.Run(name, func(t *testing.T) { test(t, load(t, name)) })
	}
}

func TestTwoNamesShareASentenceByScope(t *testing.T) {
	eachModel(t, func(t *testing.T, f *mentions.Finder) {
		const words = "“Señal” 📉: Boeing shares jumped 6%, while Intel slumped after a profit warning."
		var got []string
		for _, e := range f.Find(message.Story{Text: words}).Entities {
			if m := e.Mentions[0]; e.Ticker != "" {
				scope := string([]rune(words)[m.Scope.Start:m.Scope.End])
				got = append(got, e.Ticker+" "+string(m.Sentiment))
				if strings.Contains(scope, "jumped") != (e.Ticker == "BA") || strings.Contains(scope, "slumped") != (e.Ticker == "INTC") {
					t.Errorf("%s has the scope %q", e.Name, scope)
				}
			}
		}
		if want := []string{"BA positive", "INTC negative"}; !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestASentenceWithNoNameStillHasExpressions(t *testing.T) {
	eachModel(t, func(t *testing.T, f *mentions.Finder) {
		found := f.Find(message.Story{Text: "Revenue fell 8% in the quarter, the spokesman said."})
		if len(found.Entities) != 0 || len(found.Expressions) != 1 || found.Expressions[0].Sentiment != message.Negative {
			t.Errorf("entities %v, expressions %v", found.Entities, found.Expressions)
		}
	})
}

func TestOtherLanguagesAreMarkedAndNotScored(t *testing.T) {
	f := load(t, "fast")
	for words, foreign := range map[string]bool{
		"Las acciones de Boeing cayeron después de que la empresa anunciara pérdidas":      true,
		"Siemens senkt die Prognose und streicht tausende Stellen":                         true,
		"Airbus relève ses objectifs après une forte hausse des livraisons":                true,
		"トヨタ自動車は通期の業績予想を上方修正した":                                                            true,
		"Акции Газпрома упали после отчёта":                                                true,
		"LAS ACCIONES DE BOEING CAYERON TRAS ANUNCIAR PÉRDIDAS MILLONARIAS ESTE LUNES":     true,
		"Volkswagen Kürzt Prognose Und Streicht Weitere Stellen Wegen Schwacher Nachfrage": true,
		"BOEING HALTS DELIVERIES AFTER NEW FLAW IS FOUND":                                  false,
		"Moderna's seasonal vaccine shows immunogenicity":                                  false,
		"Kaleyra, Zymeworks, Arcturus, Nuvalent And Xperi Lead Premarket Gainers":          false,
		"AAPL MSFT NVDA GOOGL AMZN TSLA AVGO":                                              false,
		"Nestlé":                                                                           false,
	} {
		if found := f.Find(message.Story{Title: words}); found.UnknownLanguage != foreign || foreign && len(found.Entities)+len(found.Expressions) > 0 {
			t.Errorf("%q: unknown language %t, %d entities", words, found.UnknownLanguage, len(found.Entities))
		}
	}
}

func jumble(random *rand.Rand) string {
	pieces := strings.Fields(`Apple Inc. (NASDAQ: AAPL) $TSLA <BA.N> Bank of America 's the company its shares fell rose 4% , . . and but
		Target é 📈 “ ” ( ) CEO said Ford Motor Co downgraded by not loss narrowed U.S. oil Fed - 3M both companies`)
	var b strings.Builder
	for range random.IntN(60) {
		b.WriteString(pieces[random.IntN(len(pieces))] + []string{" ", " ", " ", " ", "", "\n\n"}[random.IntN(6)])
	}
	return b.String()
}

func TestSpansQuoteTheStoryAndRepeatOnAnyGoroutine(t *testing.T) {
	eachModel(t, func(t *testing.T, f *mentions.Finder) {
		random := rand.New(rand.NewPCG(5, 6))
		var again sync.WaitGroup
		defer again.Wait()
		for range 100 {
			story := message.Story{Title: jumble(random), Text: jumble(random)}
			found := f.Find(story)
			checkSpans(t, found)
			again.Go(func() {
				if !reflect.DeepEqual(f.Find(story), found) {
					t.Errorf("%+v gave two answers", story)
				}
			})
		}
	})
}

func checkSpans(t *testing.T, found message.Mentions) {
	fields := map[message.Field][]rune{message.Title: []rune(found.Title), message.Text: []rune(found.Text)}
	quotes := func(s message.Span) {
		if string(fields[s.Field][s.Start:s.End]) != s.Text || s.Text == "" {
			t.Errorf("%+v is not in %+v", s, found.Story)
		}
	}
	for _, x := range found.Expressions {
		if quotes(x.Span); strings.Trim(x.Text, "“”(),.-") == "" {
			t.Errorf("%q is no expression", x.Text)
		}
	}
	for _, e := range found.Entities {
		for _, m := range e.Mentions {
			quotes(m.Span)
			p := m.Probabilities
			if sum := p.Positive + p.Neutral + p.Negative; m.Kind == message.Name && (m.Scope.Start > m.Start || m.Scope.End < m.End || sum < 0.99 || sum > 1.01) {
				t.Errorf("%+v in %+v", m, found.Story)
			}
		}
	}
}
