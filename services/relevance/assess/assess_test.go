package assess_test

import (
	"strings"
	"testing"

	"tenor/services/relevance/assess"
	"tenor/services/relevance/storytest"
	"tenor/shared/message"
	"tenor/shared/model"
)

// judge returns what the bundled model makes of a marked-up story, by entity.
func judge(t *testing.T, method, title, text string) (map[string]message.Entity, string) {
	t.Helper()
	m, err := model.Open("fast")
	if err != nil {
		t.Fatal(err)
	}
	a, err := assess.Load(m, method)
	if err != nil {
		t.Fatal(err)
	}
	out := a.Assess(storytest.Mentions(title, text))
	entities := map[string]message.Entity{}
	for _, e := range out.Entities {
		entities[e.Name] = e
	}
	return entities, out.Model
}

func TestRolesAndSigns(t *testing.T) {
	entities, _ := judge(t, "", "[Acme] {+wins contract} from [Zenith]",
		"[Acme] {+won the Navy's radar contract from} [Zenith] on Monday.\n\n"+
			"Analysts at [Halden Securities] {-downgraded} [Zenith], according to a note to clients.\n\n"+
			"Disclosure: The author has no position in [Orbit]. Click here to subscribe to the free newsletter.")
	for name, role := range map[string]message.Role{
		"Acme": message.Subject, "Zenith": message.Subject, "Halden Securities": message.Source, "Orbit": message.Boilerplate,
	} {
		if e := entities[name]; e.Role != role || role != message.Subject && (e.Sentiment != message.Neutral || len(e.Expressions) > 0) {
			t.Errorf("%s should be a %s: %+v", name, role, e)
		}
	}
	for name, want := range map[string]message.Sentiment{"Acme": message.Positive, "Zenith": message.Negative} {
		found := false
		for _, x := range entities[name].Expressions {
			found = found || strings.HasPrefix(x.Text, "won") && x.Sentiment == want
		}
		if !found {
			t.Errorf("the contract should be %s for %s: %+v", want, name, entities[name].Expressions)
		}
	}
}

func TestEveryMethodBindsThePlainCaseAndSignsItsWork(t *testing.T) {
	for _, method := range assess.Names {
		entities, models := judge(t, method, "[Acme] {-recalls} its toasters", "[Acme] {-lost} a tenth of its value.")
		if len(entities["Acme"].Expressions) == 0 || strings.HasSuffix(models, "+"+method) == (method == assess.Best) {
			t.Errorf("%s, signed %s, gave %+v", method, models, entities["Acme"])
		}
	}
}
