package encoder

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"tenor/services/ner-scope/encoder/kernel"
	"tenor/services/ner-scope/scope"
	"tenor/shared/text"
)

const testSpellings = "[UNK] [CLS] [SEP] . , ' - a acme rose fell share ##s ##a cafe 4 ##2 %"

// randomFile returns a small network with seeded weights, and without its checksum.
func randomFile() []byte {
	const hidden, inner = 64, 128
	spellings := strings.Fields(testSpellings)
	s := sizes{
		Layers: 2, Hidden: hidden, Inner: inner, Pieces: uint32(len(spellings)), SpellingBytes: uint32(len(testSpellings)),
		Places: 32, Marks: 25, Columns: 21,
	}
	r := rand.New(rand.NewPCG(1, 2))
	file, _ := binary.Append([]byte(magic), binary.LittleEndian, s) // sizes has a fixed size
	align := func() { file = append(file, make([]byte, -len(file)&(alignment-1))...) }
	integers := func(n int) {
		align()
		for range n {
			file = append(file, byte(r.IntN(2*kernel.MaxWeight+1)-kernel.MaxWeight))
		}
	}
	floats := func(n int, spread float64) {
		align()
		for range n {
			file = binary.LittleEndian.AppendUint32(file, math.Float32bits(float32(r.NormFloat64()*spread)))
		}
	}
	norm := func() { floats(2*hidden, 1) }
	linear := func(in, out int) {
		start := len(file) + -len(file)&(alignment-1)
		integers(in * out)
		for panel := range slices.Chunk(file[start:], in*kernel.PanelColumns) {
			var sums [kernel.PanelColumns]float32
			for i, w := range panel {
				sums[i/4%kernel.PanelColumns] += float32(int8(w))
			}
			file, _ = binary.Append(file, binary.LittleEndian, sums)
			floats(2*kernel.PanelColumns, 0.003)
		}
	}
	align()
	file = append(file, strings.Join(spellings, "\n")...)
	integers(len(spellings) * hidden)
	floats(len(spellings), 0.03)
	floats(int(s.Places+2*shapes+s.Marks)*hidden, 1)
	norm()
	for range s.Layers {
		linear(hidden, 3*hidden)
		linear(hidden, hidden)
		norm()
		linear(hidden, inner)
		linear(inner, hidden)
		norm()
	}
	linear(hidden, kernel.TileColumns)
	return file
}

func seal(file []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(file), crc32.ChecksumIEEE(file))
}

func randomEncoder(t *testing.T) *Encoder {
	t.Helper()
	e, err := New(seal(randomFile()))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// score returns a text's rows. One that is not written stays NaN, which equals nothing.
func score(e *Encoder, story string) []float32 {
	doc := text.Split("", story)
	rows := slices.Repeat([]float32{float32(math.NaN())}, len(doc.Tokens)*e.Width())
	e.Score(rows, doc, make([]uint8, len(doc.Tokens)))
	return rows
}

// randomSentences returns some of every length, up to more than a passage can hold.
func randomSentences() []string {
	r := rand.New(rand.NewPCG(3, 4))
	words := strings.Fields("Acme rose fell shares 42% Café aaaaaaaaaaaa 東京 , ACME's")
	sentences := make([]string, 60)
	for i, length := range r.Perm(len(sentences)) {
		for range length {
			sentences[i] += words[r.IntN(len(words))] + " "
		}
		sentences[i] += "fell.\n\n"
	}
	return sentences
}

func TestASentenceScoresTheSameInAnyStory(t *testing.T) {
	e := randomEncoder(t)
	var alone []float32
	for _, sentence := range randomSentences() {
		alone = append(alone, score(e, sentence)...)
	}
	if !slices.Equal(score(e, strings.Join(randomSentences(), "")), alone) {
		t.Error("a story's rows differ from those of its sentences")
	}
}

func TestEveryProcessorGivesTheSameRowsAtOnce(t *testing.T) {
	story := strings.Join(randomSentences(), "")
	want := score(randomEncoder(t), story)
	var wg sync.WaitGroup
	for _, set := range kernel.Sets() {
		e := randomEncoder(t)
		e.kernels = set
		for range 3 {
			wg.Go(func() {
				if !slices.Equal(score(e, story), want) {
					t.Errorf("%s gives other rows", set.Name)
				}
			})
		}
	}
	wg.Wait()
}

func TestEveryTokenGetsARow(t *testing.T) {
	e := randomEncoder(t)
	for _, story := range []string{"", "\u0301", "\xff\xfe", strings.Repeat("a", 10_000), strings.Repeat("aaaaaaaaaa ", 1000)} {
		for i, v := range score(e, story) {
			if math.IsNaN(float64(v)) {
				t.Fatalf("%.20q: token %d has no row", story, i/e.Width())
			}
		}
	}
}

func TestRowsDependOnContextCapitalsAndMarks(t *testing.T) {
	e := randomEncoder(t)
	if want := scope.NewGraph(4).Width; e.Width() != want {
		t.Fatalf("rows have %d columns, and the lattice reads %d", e.Width(), want)
	}
	plain, marked := score(e, "Acme rose"), make([]float32, 2*e.Width())
	e.Score(marked, text.Split("", "Acme rose"), []uint8{1, 0})
	for change, rows := range map[string][]float32{"context": score(e, "Acme fell"), "capitals": score(e, "ACME rose"), "marks": marked} {
		if slices.Equal(rows[:e.Width()], plain[:e.Width()]) {
			t.Errorf("the first row ignores %s", change)
		}
	}
}

func TestDamagedWeightsAreRefused(t *testing.T) {
	file := randomFile()
	with := func(at int, value uint32) []byte {
		changed := slices.Clone(file)
		binary.LittleEndian.PutUint32(changed[at:], value)
		return seal(changed)
	}
	flipped := seal(file)
	flipped[len(file)/2] ^= 1
	cases := map[string][]byte{
		"empty": nil, "only the magic": []byte(magic), "one bit changed": flipped, "no checksum": file,
		"short": seal(file[:len(file)-1]), "long": seal(append(slices.Clone(file), 0)),
		"NaN":      with(len(file)-4, math.Float32bits(float32(math.NaN()))),
		"infinite": with(len(file)-4, math.Float32bits(float32(math.Inf(-1)))),
	}
	for name, data := range cases {
		if _, err := New(data); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
	for at := len(magic); at < len(magic)+binary.Size(sizes{}); at += 4 {
		for _, size := range []uint32{0, 1000, math.MaxUint32} {
			if _, err := New(with(at, size)); err == nil {
				t.Errorf("size %d at byte %d: accepted", size, at)
			}
		}
	}
}

func TestWordsAreCutIntoTheLongestPieces(t *testing.T) {
	spellings, v := strings.Fields(testSpellings), randomEncoder(t).vocabulary
	for word, want := range map[string]string{
		"Shares": "share ##s", "CAFÉ’s": "cafe ' [UNK]", "42%": "4 ##2 %", "acme-a": "acme - a", "acmexyz": "acme [UNK]",
		"東京": "[UNK] [UNK]", "\u0301": "[UNK]", "aaaaaaaaaaaa": "a" + strings.Repeat(" ##a", maxWordPieces-1),
	} {
		var got []string
		for _, id := range v.split(nil, word) {
			got = append(got, spellings[id])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is cut into %q, want %q", word, got, want)
		}
	}
}

func TestShapes(t *testing.T) {
	for word, want := range map[string]uint8{
		"4.2": noLetters, "rose": lower, "Émile": capitalised, "3M": upper, "U.S.": upper, "eBay": mixed, "McDonald": mixed, "IPOs": mixed,
	} {
		if got := shapeOf(word); got != want {
			t.Errorf("%q has shape %d, want %d", word, got, want)
		}
	}
}
