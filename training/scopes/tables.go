package scopes

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"

	"tenor/training/score"
)

const neural = "Zhang et al. (quoted)"

// published has the paper's precision, recall and F1 for each task, by corpus and variant.
var published = map[string]map[string][tasks][3]float64{
	"en": {
		"pipeline":                {{65.74, 47.59, 55.18}, {46.80, 33.87, 39.27}},
		"collapsed":               {{54.00, 42.69, 47.66}, {38.40, 30.38, 33.90}},
		"joint":                   {{59.45, 43.78, 50.32}, {41.77, 30.80, 35.38}},
		neural:                    {{60.69, 51.63, 55.67}, {43.71, 37.12, 40.06}},
		"ss":                      {{63.18, 51.67, 56.83}, {44.57, 36.48, 40.11}},
		"ss-embeddings":           {{66.35, 56.59, 61.08}, {47.30, 40.36, 43.55}},
		"ss-pos":                  {{65.14, 55.32, 59.83}, {45.96, 39.04, 42.21}},
		"ss-semi":                 {{63.93, 54.53, 58.85}, {44.49, 37.93, 40.94}},
		"ss-no-propagation":       {{63.39, 51.40, 56.76}, {44.37, 36.00, 39.74}},
		"ss-fixed":                {{62.11, 49.93, 55.34}, {43.69, 35.15, 38.94}},
		"ss-fixed-no-propagation": {{61.66, 49.32, 54.79}, {43.98, 35.18, 39.08}},
		"ss-semi-fixed":           {{65.49, 54.06, 59.21}, {45.11, 37.24, 40.79}},
	},
	"es": {
		"pipeline":                {{71.29, 58.26, 64.11}, {43.80, 35.80, 39.40}},
		"collapsed":               {{62.20, 52.08, 56.66}, {39.39, 32.96, 35.87}},
		"joint":                   {{66.05, 52.55, 58.51}, {41.54, 33.05, 36.79}},
		neural:                    {{70.23, 62.00, 65.76}, {45.99, 40.57, 43.04}, {49.2, 42.1, 45.3}, {40.9, 21.6, 27.9}},
		"ss":                      {{71.49, 61.92, 66.36}, {46.06, 39.89, 42.75}, {49.0, 42.4, 45.4}, {37.2, 24.7, 29.6}},
		"ss-embeddings":           {{73.13, 64.34, 68.45}, {47.14, 41.48, 44.13}, {50.0, 44.0, 46.8}, {37.6, 25.4, 30.2}},
		"ss-pos":                  {{71.55, 62.72, 66.84}, {45.92, 40.25, 42.89}},
		"ss-semi":                 {{70.17, 64.15, 67.02}, {44.12, 40.34, 42.14}},
		"ss-no-propagation":       {{71.97, 61.18, 66.13}, {44.19, 37.55, 40.60}},
		"ss-fixed":                {{69.70, 58.64, 63.69}, {44.84, 37.73, 40.97}},
		"ss-fixed-no-propagation": {{69.85, 57.87, 63.29}, {43.33, 35.89, 39.26}},
		"ss-semi-fixed":           {{69.64, 62.69, 65.97}, {42.94, 38.67, 40.69}},
	},
}

var tables = []struct {
	title, variants string
	tasks           [2]int
}{
	{"Table 2: main results", "pipeline,collapsed,joint," + neural + ",ss,ss-embeddings,ss-pos,ss-semi,best", [2]int{entity, sentiment}},
	{"Table 3: ablations", "ss,ss-no-propagation,ss-fixed,ss-fixed-no-propagation,ss-semi,ss-semi-fixed", [2]int{entity, sentiment}},
	{"Table 4: subjectivity and non-neutral polarity", neural + ",ss,ss-embeddings,best", [2]int{subjectivity, polarity}},
}

// means returns precision, recall and F1, each averaged over the folds.
func (r Results) means(variant string, task int) (means [3]float64) {
	for i, figure := range []func(score.Counts) float64{score.Counts.Precision, score.Counts.Recall, score.Counts.F1} {
		means[i] = stat.Mean(r.measure(variant, task, figure), nil)
	}
	return means
}

// Figures returns every figure of each variant, under names such as entity_f1 and sentiment_p_value.
func (r Results) Figures() map[string]map[string]float64 {
	all := map[string]map[string]float64{}
	for variant := range r {
		all[variant] = map[string]float64{}
		for task, name := range taskNames {
			for i, mean := range r.means(variant, task) {
				all[variant][name+"_"+[]string{"precision", "recall", "f1"}[i]] = math.Round(mean*1e4) / 1e4
			}
			if p, ok := r.pValue(variant, task); ok {
				all[variant][name+"_p_value"] = p
			}
		}
	}
	return all
}

// Print writes the paper's Tables 2 to 4, in per cent, with its figures beside ours.
func (c *Corpus) Print(w io.Writer, r Results) error {
	var out strings.Builder
	for _, table := range tables {
		fmt.Fprintf(&out, "%s\nmodel", table.title)
		for _, task := range table.tasks {
			fmt.Fprintf(&out, "\t%s P / R / F1\tp against ss\tpaper", taskNames[task])
		}
		for variant := range strings.SplitSeq(table.variants, ",") {
			paper := published[c.name][variant]
			if r[variant] == nil && (variant != neural || paper[table.tasks[0]][0] == 0) {
				continue
			}
			fmt.Fprintf(&out, "\n%s", variant)
			for _, task := range table.tasks {
				ours, test := "-", "-"
				if r[variant] != nil {
					ours = triple(r.means(variant, task), 100)
					if p, ok := r.pValue(variant, task); ok {
						test = fmt.Sprintf("%.2g", p)
					}
				}
				fmt.Fprintf(&out, "\t%s\t%s\t%s", ours, test, triple(paper[task], 1))
			}
		}
		out.WriteString("\n\n")
	}
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(aligned, out.String()); err != nil {
		return err
	}
	return aligned.Flush()
}

func triple(figures [3]float64, scale float64) string {
	if figures == [3]float64{} && scale == 1 {
		return "-"
	}
	return fmt.Sprintf("%.1f / %.1f / %.1f", scale*figures[0], scale*figures[1], scale*figures[2])
}
