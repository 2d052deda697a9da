package e2e

import (
	"testing"

	"tenor/shared/message"
	"tenor/testbed/sharedtest"
)

func TestRelevanceExperimentRanksTheMethods(t *testing.T) {
	t.Parallel()
	out := tenor(nil, "experiment", "relevance", "--json", "../training/data/medical.jsonl").succeeds(t)
	report := must(message.Decode[struct {
		Focus     float64            `json:"focus_accuracy"`
		Relevance map[string]float64 `json:"relevance_f1"`
	}]([]byte(out)))
	if f1 := report.Relevance; report.Focus < 0.6 || f1["document"] >= min(f1["sentence"], f1["sequence"]) || f1["sequence"] >= f1["best"] {
		t.Errorf("got %+v", report)
	}
}

func TestScopesExperimentIsNearThePaper(t *testing.T) {
	t.Parallel()
	tweets := sharedtest.Path(t, "data/research/tweets/en.jsonl")
	out := tenor(nil, "experiment", "scopes", "--only", "ss", "--folds", "2", "--json", tweets).succeeds(t)
	if ss := must(message.Decode[map[string]map[string]float64]([]byte(out)))["ss"]; ss["entity_f1"] < 0.55 || ss["sentiment_f1"] < 0.38 {
		t.Errorf("got %v", ss)
	}
}
