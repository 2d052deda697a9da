package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/mentions"
	"tenor/services/ner-scope/scope"
	"tenor/shared/learn"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/shared/text"
)

var models = []string{"fast", model.Default}

// enough is how many stories keep a model busy for some seconds.
func enough(name string) int {
	if name == "fast" {
		return 4000
	}
	return 200
}

func analyze(name string, cores int, in input) spent {
	return run([]string{fmt.Sprint("GOMAXPROCS=", cores)}, program("tenor"), "analyze", "--model", name, in.path)
}

func BenchmarkAnalyze(b *testing.B) {
	for _, name := range models {
		b.Run(name, func(*testing.B) {
			in := sample(enough(name))
			one, two := analyze(name, 1, in), analyze(name, 2, in)
			path, rate := "`tenor analyze --model "+name+"`, per core", in.stories/one.cpu.Seconds()
			compare(path, "stories", rate, spacyName, spacy())
			if name != "fast" {
				few := sample(12)
				compare(path, "stories", rate, "BERT-base, ONNX Runtime", few.stories/peer("bert", few).CPU)
			}
			limits.add("`%s` on two cores against one, in one process | %.2f times", name, one.wall.Seconds()/two.wall.Seconds())
		})
	}
}

func BenchmarkScopes(*testing.B) {
	m := must(model.Open("fast"))
	graph := scope.NewGraph(len(must(message.Decode[mentions.Settings](m.Parts[mentions.SettingsPart])).Types))
	scorer := linear.NewScorer(linear.NewFeatures(must(lexicon.Read(m.Parts[lexicon.Part])), graph.Types), must(m.Weights(linear.Part, graph.Width)))
	decoder := scope.Decoder{Graph: graph, JumpWeights: scorer.Jumps()}
	stories, directory, tokens := news(), companies.Bundled(), 0
	var rows []float32
	start := time.Now()
	for _, s := range stories {
		doc := text.Split(s.Title, s.Text)
		rows = learn.Resize(rows, len(doc.Tokens)*graph.Width)
		scorer.Score(rows, doc, mentions.Marks(doc, directory.Scan(doc)))
		for _, sentence := range doc.Sentences {
			decoder.Names(rows[sentence.From*graph.Width : sentence.To*graph.Width])
		}
		tokens += len(doc.Tokens)
	}
	ours, theirs := float64(tokens)/time.Since(start).Seconds(), peer("crfsuite", sample(1000))
	compare("scope decoding with tokenising, per core", "tokens", ours, "CRFsuite", theirs.Tokens/theirs.CPU)
}

func BenchmarkColdStart(*testing.B) {
	headline := write(1, func(int) message.Story { return message.Story{Title: "Boeing halts 737 deliveries"} })
	for _, name := range models {
		times := make([]time.Duration, 21)
		for i := range times {
			times[i] = analyze(name, 2, headline).wall
		}
		limits.add("one headline from a cold start, `%s` | %.0f ms", name, milliseconds(quantile(times, 0.5)))
	}
}

// BenchmarkGrowth gives the milliseconds of CPU for each 3 KB of stories that are 1, 10 and 100 times that long.
func BenchmarkGrowth(*testing.B) {
	const usual, most = 3000, 3_000_000
	var all, roundup strings.Builder
	for i := 0; all.Len() < most; i++ {
		all.WriteString(nth(i).Text + "\n\n")
	}
	for i := 0; roundup.Len() < most; i++ {
		fmt.Fprintf(&roundup, "%c%c%cvex Holdings Inc %s. ", 'A'+i%20, 'a'+i/20%5, 'a'+i/100%5, []string{"rose 2% on strong sales", "cut its forecast", "reports on Monday"}[i%3])
	}
	endless := strings.NewReplacer(".", ",", "!", ",", "?", ",", "\n", " ").Replace(all.String())
	for _, kind := range [][2]string{{"ordinary text", all.String()}, {"500 companies, in turn", roundup.String()}, {"one endless sentence", endless}} {
		for _, name := range models {
			row, total := kind[0]+" | `"+name+"`", min(most, 1500*enough(name))
			for length := usual; length <= 100*usual; length *= 10 {
				in := write(total/length, func(i int) message.Story {
					return message.Story{Text: strings.ToValidUTF8(kind[1][i*length:][:length], "")}
				})
				row += fmt.Sprintf(" | %.1f ms", milliseconds(analyze(name, 1, in).cpu)*usual/float64(total))
			}
			growth.add("%s", row)
		}
	}
}
