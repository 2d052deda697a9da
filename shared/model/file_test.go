package model_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"tenor/shared/learn"
	"tenor/shared/model"
)

var info = model.Info{Name: "tiny", TrainedOn: []model.Source{{File: "a/b.jsonl", Rows: 3, SHA256: "00"}}}

func encoded(t *testing.T) []byte {
	t.Helper()
	w := learn.NewWeights(3, 1, []float32{0.5})
	w.Set(learn.Name("up").Key(), learn.Columns{From: 1, To: 3}, []float32{1.27, -0.5})
	data, err := model.Encode(info, model.Parts{"weights": w.Bytes(), "empty": nil})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	f, err := model.Decode(encoded(t))
	if err != nil {
		t.Fatal(err)
	}
	w, err := f.Weights("weights", 3)
	if err != nil {
		t.Fatal(err)
	}
	row := w.Scores([]learn.Input{{Feature: learn.Name("up"), Value: 2}, {Feature: learn.Name("unknown"), Value: 1}})
	got := []float64{learn.Round(row[0]), learn.Round(row[1]), learn.Round(row[2]), learn.Round(w.Jumps[0])}
	if want := []float64{0, 2.54, -1, 0.5}; !reflect.DeepEqual(got, want) || !reflect.DeepEqual(f.Info, info) {
		t.Errorf("got %v and %v, want %v and %v", got, f.Info, want, info)
	}
	if _, err := f.Weights("weights", 4); err == nil {
		t.Error("weights of the wrong width were accepted")
	}
}

func TestEveryDamageIsNoticed(t *testing.T) {
	data := encoded(t)
	for i := range data {
		flipped := bytes.Clone(data)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, data[:i]} {
			if _, err := model.Decode(damaged); err == nil {
				t.Fatalf("damage at byte %d was not noticed", i)
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	newer := encoded(t)
	newer[len("TENORMDL")] = model.Format + 1
	if _, err := model.Decode(newer); err == nil || !strings.Contains(err.Error(), "newer Tenor") {
		t.Errorf("a newer file: %v", err)
	}
	if _, err := model.Open("fsat"); err == nil || !strings.Contains(err.Error(), "fast") {
		t.Errorf("a misspelt name: %v", err)
	}
}
