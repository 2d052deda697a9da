// Package deploy holds the alert rules, and keeps the operations page true to them and to the services.
package deploy

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"tenor/explorer"
	aggregate "tenor/services/aggregate/service"
	ingest "tenor/services/ingest/service"
	nerscope "tenor/services/ner-scope/service"
	relevance "tenor/services/relevance/service"
	"tenor/shared/stage"
)

const page = "../docs/operations.md"

var update = flag.Bool("update", false, "rewrite the table of variables in "+page)

func TestPageListsEveryVariable(t *testing.T) {
	table := "| variable | read by | default | meaning |\n| --- | --- | --- | --- |\n" +
		rows[stage.Config]("all") + rows[ingest.Config]("ingest") + rows[nerscope.Config]("ner-scope") +
		rows[relevance.Config]("relevance") + rows[aggregate.Config]("aggregate") + rows[explorer.Config]("the explorer")
	have := read(t, page)
	want := regexp.MustCompile(`(?m)^\| variable \|.*\n(\|.*\n)*`).ReplaceAllLiteralString(have, table)
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !strings.Contains(have, table+"\n") {
		t.Errorf("%s is out of date: run go test ./deploy -update", page)
	}
}

func rows[C any](service string) string {
	var b strings.Builder
	for _, v := range stage.Variables[C]() {
		byDefault := ""
		if v.Required {
			byDefault = "required"
		} else if v.Default != "" {
			byDefault = "`" + v.Default + "`"
		}
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", v.Name, service, byDefault, strings.ReplaceAll(v.Help, "|", `\|`))
	}
	return b.String()
}

func TestPageExplainsEveryAlertAndItsMetrics(t *testing.T) {
	text := read(t, page)
	names := regexp.MustCompile(`Tenor[A-Z]\w+|tenor_\w+`).FindAllString(read(t, "alerts.yml"), -1)
	if len(names) == 0 {
		t.Fatal("no alerts")
	}
	for _, name := range names {
		if !strings.Contains(text, "`"+name+"`") {
			t.Errorf("%s does not mention %s", page, name)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
