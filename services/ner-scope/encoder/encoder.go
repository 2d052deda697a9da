// Package encoder gives each token its row of scores for the decoder, by
// running a small transformer (Devlin et al., "BERT", NAACL 2019) in 8-bit
// integers. The weights come from training/encoder.
//
// A sentence's rows depend on that sentence alone, and are the same bits on
// every processor. Time is linear in a story's length, and the working memory
// of one call is fixed, at about 2 MB.
package encoder

import (
	"sync"

	"tenor/services/ner-scope/encoder/kernel"
	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/scope"
	"tenor/shared/text"
)

// Part is the name of the encoder's weights in a model file.
const Part = "encoder"

// batchPieces bounds the pieces that go through the layers together: enough to
// repay fetching the weights, and few enough to stay in the processor's cache.
const batchPieces = 144

// Encoder is a trained network. It is safe for concurrent use.
type Encoder struct {
	network
	kernels kernel.Set
	batches sync.Pool
}

// New reads an encoder file. The encoder keeps data, and uses its weights in place.
func New(data []byte) (*Encoder, error) {
	n, err := readNetwork(data)
	if err != nil {
		return nil, err
	}
	e := &Encoder{network: n, kernels: kernel.Sets()[0]}
	e.batches.New = func() any { return newBatch(&e.network, &e.kernels) }
	return e, nil
}

// Width is the length of a token's row.
func (e *Encoder) Width() int { return int(e.Columns) }

// Jumps returns the weights of the decoder's jumps. They are zero: the layers see a word's neighbours already.
func (e *Encoder) Jumps() []float32 {
	return make([]float32, len(scope.NewGraph(1).Jumps)+len(expression.Lattice.Jumps))
}

// Score writes the rows of all a document's tokens, given their directory marks.
func (e *Encoder) Score(rows []float32, doc *text.Document, marks []uint8) {
	b := e.batches.Get().(*batch)
	defer e.batches.Put(b)
	var read func(text.Range)
	read = func(words text.Range) {
		b.next = e.vocabulary.appendPassage(b.next[:0], doc, words, marks)
		if len(b.next) > int(e.Places) {
			// The network was never trained on so long a passage.
			middle := (words.From + words.To) / 2
			read(text.Range{From: words.From, To: middle})
			read(text.Range{From: middle, To: words.To})
			return
		}
		if len(b.pieces)+len(b.next) > batchPieces {
			rows = b.flush(rows)
		}
		b.add(b.next)
	}
	for _, sentence := range doc.Sentences {
		read(sentence.Range)
	}
	if len(b.pieces) > 0 {
		b.flush(rows)
	}
}
