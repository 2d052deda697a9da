package boost

import (
	"encoding/binary"
	"fmt"
	"math"

	"tenor/shared/model"
)

// wordScale is the steps of a stored word weight in one unit of log odds.
const wordScale = 64

// Bytes returns the model as a part of a model file: its width and numbers of
// classes and rounds, then for each class its trees and a signed byte for each word.
func (m *Model) Bytes() []byte {
	le := binary.LittleEndian
	data := le.AppendUint16([]byte{uint8(m.Width), uint8(len(m.Classes))}, uint16(len(m.Classes[0].Trees)))
	for c := range m.Classes {
		for _, tree := range m.Classes[c].Trees {
			for _, q := range tree.Questions {
				data = append(data, q.Measure, q.Level)
			}
			for _, v := range tree.Values {
				data = le.AppendUint32(data, math.Float32bits(v))
			}
		}
		for _, w := range &m.Classes[c].Words {
			data = append(data, byte(int8(min(max(math.Round(float64(w)*wordScale), math.MinInt8), math.MaxInt8))))
		}
	}
	return data
}

// Read returns the model in a part of a file, which must have the given shape.
func Read(file *model.File, part string, shape Shape) (*Model, error) {
	classes := shape.Classes
	const headSize, treeSize = 4, 2*Depth + 4*Leaves
	le, data := binary.LittleEndian, file.Parts[part]
	if len(data) < headSize {
		return nil, fmt.Errorf("model %s has no %q part", file.Name, part)
	}
	m, rounds := &Model{Width: int(data[0]), Classes: make([]Class, classes-1)}, int(le.Uint16(data[2:]))
	if int(data[1]) != classes-1 || len(data) != headSize+(classes-1)*(rounds*treeSize+WordSlots) {
		return nil, fmt.Errorf("model %s: part %q is damaged", file.Name, part)
	}
	if m.Width != shape.Width {
		return nil, fmt.Errorf("model %s: part %q is for another version of Tenor, and must be trained again", file.Name, part)
	}
	data = data[headSize:]
	for c := range m.Classes {
		class := &m.Classes[c]
		class.Trees = make([]Tree, rounds)
		for i := range class.Trees {
			tree := &class.Trees[i]
			for j := range tree.Questions {
				tree.Questions[j], data = Question{data[0], data[1]}, data[2:]
			}
			for j := range tree.Values {
				tree.Values[j], data = math.Float32frombits(le.Uint32(data)), data[4:]
			}
		}
		for slot := range class.Words {
			class.Words[slot] = float32(int8(data[slot])) / wordScale
		}
		data = data[WordSlots:]
	}
	return m, nil
}
