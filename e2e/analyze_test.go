package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tenor/shared/message"
	"tenor/testbed/sharedtest"
)

func TestAnalyzeKeepsOrderAndGoesOnAfterABadRecord(t *testing.T) {
	t.Parallel()
	var in strings.Builder
	for i := range 200 {
		fmt.Fprintf(&in, `{"id":"%d","title":"Intel cuts its forecast","text":%q}`+"\n", i, strings.Repeat("Sales fell. ", i%17*i))
		if i == 100 {
			in.WriteString(`{"id":"empty"}` + "\n")
		}
	}
	cmd := exec.Command(program("tenor"), "analyze")
	cmd.Stdin = strings.NewReader(in.String())
	out := execute(cmd)
	out.fails(t, ":102", "1 of 201 records were refused")
	lines := strings.Split(strings.TrimSpace(out.stdout), "\n")
	for i, line := range lines {
		if s := must(message.Decode[message.StorySentiment]([]byte(line))); s.ID != fmt.Sprint(i) || s.Entities[0].Ticker != "INTC" || len(lines) != 200 {
			t.Fatalf("line %d of %d is %s", i, len(lines), line)
		}
	}
}

func TestAnalyzeTableDoesNotObeyAStory(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "news.jsonl", `{"title":"Boeing \u001b[2J\u202e halts 737 deliveries\rOK","text":"Boeing shares fell 5%."}`)
	table := tenor(nil, "analyze", "--format", "table", file).succeeds(t, "Boeing BA main negative")
	if strings.ContainsAny(table, "\x1b\r\u202e") {
		t.Errorf("control characters in %q", table)
	}
}

func TestNewsInLaterSentencesDecidesForANameInANeutralOne(t *testing.T) {
	t.Parallel()
	for want, news := range map[string]string{
		"negative": "Orders slumped 18% and two plants will close.\n\nThe dividend was suspended. The stock sank to a five-year low.",
		"positive": "Orders jumped 18% and margins widened.\n\nThe dividend was raised. The stock climbed to a five-year high.",
	} {
		story := fmt.Sprintf(`{"title":"Whirlpool holds its investor day","text":%q}`, "Whirlpool met analysts in New York on Monday.\n\n"+news)
		for _, model := range []string{"news", "fast"} {
			tenor(nil, "analyze", "--model", model, "--format", "table", writeFile(t, "news.jsonl", story)).succeeds(t, "WHR main "+want)
		}
	}
}

// spanish returns labelled sentences about invented firms.
func spanish(firms ...string) string {
	var rows strings.Builder
	for _, firm := range firms {
		for _, sentiment := range [][2]string{{"ganó mucho dinero", "positive"}, {"perdió a sus clientes", "negative"}, {"celebra su junta", "neutral"}} {
			for _, opening := range []string{"Según él, ", "Este año ", "Dicen que "} {
				start := len([]rune(opening))
				fmt.Fprintf(&rows, `{"id":"%d","text":"%s%s %s durante la semana.","entities":[{"start":%d,"end":%d,"type":"firma","sentiment":%q}]}`+"\n",
					rows.Len(), opening, firm, sentiment[0], start, start+len([]rune(firm)), sentiment[1])
			}
		}
	}
	return rows.String()
}

func TestAUserTrainsAModelForTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	labelled := writeFile(t, "es.jsonl", spanish("Ñandurel", "Aceros Quimbo", "Olivaria", "Textil Brunca", "Zarzamil", "Pescanor Sur"))
	train := func(cores string) string {
		path := filepath.Join(t.TempDir(), "es.tenor")
		tenor([]string{"GOMAXPROCS=" + cores}, "train", "-o", path, labelled).succeeds(t)
		return path
	}
	model := train("1")
	weights := must(os.ReadFile(model))
	if string(weights) != string(must(os.ReadFile(train("3")))) {
		t.Error("the number of cores changed the model")
	}
	tenor(nil, "model", model).succeeds(t, "es.jsonl 54")
	tenor(nil, "eval", "--json", "--model", model, writeFile(t, "new.jsonl", spanish("Vidrios Almonte", "Turbanor"))).succeeds(t, `"joint_f1":1,`)

	news := writeFile(t, "news.jsonl", `{"text":"Dicen que Turbanor perdió a sus clientes durante la semana."}`+"\n"+`{"text":"Boeing halted deliveries after inspectors found cracks."}`)
	use := []string{"TENOR_MODEL=" + model}
	tenor(use, "analyze", "--format", "table", news).succeeds(t, "Turbanor firma", "negative", "does not know its language")
	tenor(use, "up", "--once", "--data", t.TempDir(), labelled).succeeds(t, "Olivaria")

	weights[len(weights)/2]++
	tenor(nil, "analyze", "--model", writeFile(t, "damaged.tenor", string(weights)), news).fails(t, "damaged.tenor: damaged")
}

// The floors lie a little under the figures in docs/models.md.
func TestBundledModelsKeepTheirAccuracy(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		model, file, figure string
		floor               float64
	}{
		{"news", "open/finentity/dev.jsonl", "joint_f1", 0.8},
		{"news", "open/sentfin/dev.jsonl", "joint_f1", 0.75},
		{"news", "research/stories/labelled.jsonl", "polar_f1", 0.68},
		{"fast", "open/finentity/dev.jsonl", "joint_f1", 0.6},
		{"fast", "open/sentfin/dev.jsonl", "joint_f1", 0.71},
		{"fast", "research/stories/labelled.jsonl", "polar_f1", 0.6},
		{"medical", "open/bc5cdr/dev.jsonl", "span_f1", 0.7},
	} {
		out := tenor(nil, "eval", "--json", "--model", c.model, sharedtest.Path(t, "data/"+c.file)).succeeds(t)
		if got := must(message.Decode[map[string]any]([]byte(out)))[c.figure].(float64); got < c.floor {
			t.Errorf("%+v: got %g", c, got)
		}
	}
}

func TestVersionNamesTheModels(t *testing.T) {
	t.Parallel()
	tenor(nil, "version").succeeds(t, "tenor ", "news@", "fast@", "companies@")
}
