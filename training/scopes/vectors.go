package scopes

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// vectors are word embeddings.
type vectors map[string][]float32

// readVectors reads GloVe's text format: on each line a word, then its numbers.
func readVectors(path string) (vectors, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	v, number, size := vectors{}, 0, 0
	for line := range strings.Lines(string(data)) {
		fields := strings.Fields(line)
		if number++; len(fields) < 3 {
			continue // blank, or the counts that head word2vec's form of the file
		}
		vector := make([]float32, len(fields)-1)
		for i, field := range fields[1:] {
			x, err := strconv.ParseFloat(field, 32)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, number, err)
			}
			vector[i] = float32(x)
		}
		if size != 0 && size != len(vector) {
			return nil, fmt.Errorf("%s:%d: %d numbers, where earlier lines have %d", path, number, len(vector), size)
		}
		v[fields[0]], size = vector, len(vector)
	}
	if len(v) == 0 {
		return nil, fmt.Errorf("%s has no vectors", path)
	}
	return v, nil
}

func (v vectors) of(word string) []float32 {
	if vector, ok := v[word]; ok {
		return vector
	}
	return v[strings.ToLower(word)]
}
