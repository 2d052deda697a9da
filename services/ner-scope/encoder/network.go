package encoder

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"tenor/services/ner-scope/encoder/kernel"
)

// An encoder file is the magic, the sizes, sections in the order that
// readNetwork takes them, each at a multiple of 64 bytes, and the CRC-32 of all
// that. Numbers are little-endian. training/encoder/export.py writes it.
const (
	magic     = "TENORENC"
	alignment = 64
)

// headWidth is the length of one attention head's vectors.
const headWidth = 32

type sizes struct {
	Layers, Hidden, Inner uint32
	Pieces, SpellingBytes uint32
	Places                uint32 // the most pieces in a passage
	Marks, Columns        uint32
}

type network struct {
	sizes
	vocabulary vocabulary
	// A piece's input is its signed bytes times its scale, plus a vector each for its place, form and mark.
	pieceBytes                        []byte
	pieceScales, places, forms, marks []float32
	inputNorm                         layerNorm
	layers                            []layer
	head                              linear
}

type layer struct {
	// attend gives queries, keys and values. The queries are scaled for kernel.Set.Softmax.
	attend, merge, widen, narrow linear
	mergeNorm, narrowNorm        layerNorm
}

type layerNorm struct{ gain, bias []float32 }

// linear is a matrix and a bias, laid out for kernel.Set.Product.
type linear struct {
	in, out int
	weights []byte
	panels  []kernel.Panel
}

var errDamaged = errors.New("the encoder's weights are damaged")

func readNetwork(data []byte) (network, error) {
	var n network
	if !bytes.HasPrefix(data, []byte(magic)) {
		return n, errors.New("not an encoder file")
	}
	size, err := binary.Decode(data[len(magic):], binary.LittleEndian, &n.sizes)
	data, checksum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	if err != nil || crc32.ChecksumIEEE(data) != binary.LittleEndian.Uint32(checksum) {
		return n, errDamaged
	}
	if !n.supported() {
		return n, fmt.Errorf("cannot run an encoder of sizes %+v", n.sizes)
	}
	r := &sections{data: data, at: len(magic) + size}
	hidden, inner := int(n.Hidden), int(n.Inner)
	spellings := r.bytes(int(n.SpellingBytes))
	n.pieceBytes, n.pieceScales = r.bytes(int(n.Pieces)*hidden), r.floats(int(n.Pieces))
	n.places, n.forms, n.marks = r.floats(int(n.Places)*hidden), r.floats(2*shapes*hidden), r.floats(int(n.Marks)*hidden)
	n.inputNorm = r.norm(hidden)
	for range n.Layers {
		n.layers = append(n.layers, layer{
			attend: r.linear(hidden, 3*hidden), merge: r.linear(hidden, hidden), mergeNorm: r.norm(hidden),
			widen: r.linear(hidden, inner), narrow: r.linear(inner, hidden), narrowNorm: r.norm(hidden),
		})
	}
	n.head = r.linear(hidden, kernel.TileColumns)
	if r.at != len(data) || r.notFinite || bytes.Count(spellings, []byte("\n"))+1 != int(n.Pieces) {
		return n, errDamaged
	}
	n.vocabulary = newVocabulary(string(spellings))
	return n, nil
}

// supported reports whether the kernels, which check no bounds, can work with these sizes.
func (s sizes) supported() bool {
	within := func(n, least, most uint32) bool { return least <= n && n <= most }
	tiles := func(n uint32) bool { return n%kernel.TileColumns == 0 && within(n, 1, 4096) }
	return within(s.Layers, 1, 48) && tiles(s.Hidden) && tiles(s.Inner) &&
		within(s.Pieces, specialPieces, 1<<18) && s.SpellingBytes <= 1<<24 && within(s.Places, maxWordPieces+2, batchPieces) &&
		within(s.Marks, 1, 256) && within(s.Columns, 1, kernel.TileColumns)
}

// sections reads a file in order. Past the file's end, sections are empty and at keeps growing.
type sections struct {
	data      []byte
	at        int
	notFinite bool // some float was, as after a training run that diverged
}

func (r *sections) bytes(n int) []byte {
	r.at += -r.at&(alignment-1) + n
	if r.at > len(r.data) {
		return nil
	}
	return r.data[r.at-n : r.at]
}

func (r *sections) floats(n int) []float32 {
	data := r.bytes(4 * n)
	floats := make([]float32, len(data)/4)
	for i := range floats {
		floats[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		if !(math.Abs(float64(floats[i])) <= math.MaxFloat32) {
			r.notFinite = true
		}
	}
	return floats
}

func (r *sections) norm(n int) layerNorm { return layerNorm{r.floats(n), r.floats(n)} }

func (r *sections) linear(in, out int) linear {
	l := linear{in: in, out: out, weights: r.bytes(in * out), panels: make([]kernel.Panel, out/kernel.PanelColumns)}
	for i := range l.panels {
		p := &l.panels[i]
		for _, field := range [][]float32{p.Sum[:], p.Scale[:], p.Bias[:]} {
			copy(field, r.floats(kernel.PanelColumns))
		}
	}
	return l
}
