package experiment

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"tenor/services/relevance/assess"
	"tenor/shared/message"
)

// WriteTables prints a report as the paper lays its results out.
func (r *Report) WriteTables(out io.Writer) error {
	t := tables{new(strings.Builder)}
	for ; r != nil; r = r.Second {
		t.title(fmt.Sprintf("%q: %d stories, %d-fold cross-validation by story", r.File, r.Stories, Folds))
		t.signErrors(r)
		t.focus(r)
		t.proximity(r, "Table I. Physical proximity", []message.Focus{message.Minor, message.Main, message.Few},
			assess.PhysicalMinor, assess.PhysicalMain, assess.PhysicalFew, assess.Physical)
		t.proximity(r, "Table II. Syntactic proximity", []message.Focus{message.Main, message.Minor},
			assess.SyntacticDirect, assess.SyntacticInverse, assess.Syntactic)
		t.classifiers(r)
		t.crossDomain(r)
		t.overall(r)
		t.types(r)
	}
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	if _, err := io.WriteString(w, t.String()[1:]); err != nil {
		return err
	}
	return w.Flush()
}

type tables struct{ *strings.Builder }

func (t tables) title(title string) { t.WriteString("\n" + title + "\n") }

func (t tables) row(cells ...string) { t.WriteString("  " + strings.Join(cells, "\t") + "\n") }

func figure(x float64) string { return fmt.Sprintf("%.3f", x) }

func (m Measure) cell() string { return fmt.Sprintf("%.2f/%.2f/%.3f", m.Precision, m.Recall, m.F1) }

func (s *Scores) measure(name string, source assess.FocusSource, subset string) Measure {
	return s.Relevance[assess.Method{Name: name, Focus: source}.String()][subset]
}

func (t tables) signErrors(r *Report) {
	t.title("Section V-A. Errors in the sign of an entity's score over the corpus")
	t.row("scenario", "wrong", "opposite", "entities covered")
	for _, scenario := range scenarios {
		e := r.SignErrors[scenario.name]
		t.row(scenario.name, figure(e.Wrong), figure(e.Opposite), figure(e.Covered))
	}
}

func (t tables) focus(r *Report) {
	t.title("Section V-B. Focus")
	t.row("classifier", "trained on", "accuracy", "macro-F1")
	rows := func(s *Scores, on string) {
		t.row("Figure 4", on, figure(s.Figure4FocusAccuracy), figure(s.Figure4FocusMacroF1))
		t.row(assess.Best, on, figure(s.FocusAccuracy), figure(s.FocusMacroF1))
	}
	if rows(&r.Scores, "this file"); r.CrossDomain != nil {
		rows(r.CrossDomain, "the other")
	}
	t.title("Role accuracy, which the paper does not have: " + figure(r.RoleAccuracy))
}

func (t tables) proximity(r *Report, title string, foci []message.Focus, names ...string) {
	t.title(title + ", by the entity's focus (precision/recall/F1)")
	var subsets []string
	for _, focus := range foci {
		subsets = append(subsets, string(focus))
	}
	subsets = append(subsets, whole)
	t.row(append([]string{"method", "focus"}, subsets...)...)
	for _, name := range names {
		for _, source := range []assess.FocusSource{assess.Given, assess.Learned} {
			cells := []string{name, string(source)}
			for _, subset := range subsets {
				cells = append(cells, r.measure(name, source, subset).cell())
			}
			t.row(cells...)
		}
	}
}

func (t tables) classifiers(r *Report) {
	t.title("Table III. Classifiers")
	t.row("method", "focus", "precision/recall/F1")
	for _, name := range []string{assess.Linear, assess.Sequence} {
		for _, source := range sources {
			t.row(name, string(source), r.measure(name, source, whole).cell())
		}
	}
}

func (t tables) crossDomain(r *Report) {
	if r.CrossDomain == nil {
		t.title("Table IV. Across domains: needs a second file")
		return
	}
	t.title("Table IV. Across domains, with focus learned (F1)")
	t.row("method", "trained on this file", "on the other")
	for _, name := range []string{assess.Linear, assess.Sequence, assess.Best} {
		t.row(name, figure(r.RelevanceF1[name]), figure(r.CrossDomain.RelevanceF1[name]))
	}
}

var overall = []string{assess.Document, assess.Sentence, assess.Physical, assess.Syntactic, assess.Linear, assess.Sequence}

func (t tables) overall(r *Report) {
	t.title("Table V. All methods, by what they are told of focus (F1)")
	t.row("method", string(sources[0]), string(sources[1]), string(sources[2]))
	for _, name := range overall {
		cells := []string{name}
		for _, source := range sources {
			cells = append(cells, figure(r.measure(name, source, whole).F1))
		}
		t.row(cells...)
	}
	t.row(assess.Best, "", "", figure(r.RelevanceF1[assess.Best]))
}

func (t tables) types(r *Report) {
	subsets := slices.DeleteFunc(slices.Sorted(maps.Keys(r.Relevance[assess.Document])), func(subset string) bool {
		return subset != combinations && !strings.HasPrefix(subset, typePrefix)
	})
	if len(subsets) < 2 {
		return
	}
	t.title("Section III-B. Each type, and combinations of two entities of different types, with focus learned (F1)")
	cells := []string{"method"}
	for _, subset := range subsets {
		cells = append(cells, strings.Trim(strconv.Quote(strings.TrimPrefix(subset, typePrefix)), `"`))
	}
	t.row(cells...)
	for _, name := range append(slices.Clone(overall), assess.Best) {
		cells = append(cells[:0], name)
		for _, subset := range subsets {
			cells = append(cells, figure(r.measure(name, assess.Learned, subset).F1))
		}
		t.row(cells...)
	}
}
