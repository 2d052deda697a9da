package expression

import (
	"fmt"
	"testing"
)

func TestFindReadsRunsOfTags(t *testing.T) {
	for want, tags := range map[string][]int{
		"":                           {Outside, Outside},
		"positive 1-3 ":              {Outside, BeginPositive, InsidePositive, Outside},
		"positive 0-1 negative 1-3 ": {BeginPositive, BeginNegative, InsideNegative},
		"negative 0-2 negative 2-3 ": {BeginNegative, InsideNegative, BeginNegative},
		"positive 0-2 ":              {BeginPositive, BeginPositive},
	} {
		const width = Outside + 2
		rows := make([]float32, width*len(tags))
		for i, tag := range tags {
			for column := range Outside {
				if rows[i*width+column] = -9; column == tag {
					rows[i*width+column] = 9
				}
			}
		}
		got := ""
		for _, x := range Find(rows, width, make([]float32, len(Lattice.Jumps))) {
			if got += fmt.Sprintf("%s %d-%d ", x.Sentiment, x.From, x.To); x.Confidence < 0.99 {
				t.Errorf("%v: confidence %g", tags, x.Confidence)
			}
		}
		if got != want {
			t.Errorf("%v gave %q, want %q", tags, got, want)
		}
	}
}
