// Package words reduces text to small sets of hashes, which can be stored and
// compared after the text itself is gone.
package words

import (
	"encoding/binary"
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// Word is the hash of a run of letters and digits, in lower case.
type Word struct {
	Hash uint32
	// Figure says that it starts with a digit, and Capital that it has a capital letter.
	Figure, Capital bool
}

// Hash hashes a string as In hashes a word.
func Hash(s string) uint32 { return uint32(xxhash.Sum64String(s)) }

// In yields the words of the texts, in order. "4.7bn" is one word, and "1,200" is "1200".
func In(texts ...string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		word, capital := make([]byte, 0, 64), false
		flush := func() bool {
			w, c := word, capital
			word, capital = word[:0], false
			return len(w) == 0 || yield(Word{uint32(xxhash.Sum64(w)), isDigit(w[0]), c})
		}
		for _, text := range texts {
			for i, r := range text {
				switch {
				case unicode.IsLetter(r) || unicode.IsDigit(r):
					lower := unicode.ToLower(r)
					word, capital = utf8.AppendRune(word, lower), capital || lower != r
				case (r == '.' || r == ',') && 0 < i && i+1 < len(text) && isDigit(text[i-1]) && isDigit(text[i+1]):
					if r == '.' {
						word = append(word, '.')
					}
				case !flush():
					return
				}
			}
			if !flush() {
				return
			}
		}
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// Set holds distinct hashes in rising order.
type Set []uint32

// NewSet sorts the hashes in place.
func NewSet(hashes []uint32) Set {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// Shared counts the hashes that are in both sets.
func (a Set) Shared(b Set) (n int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, n = a[1:], b[1:], n+1
		}
	}
	return n
}

// Pack turns sets into bytes.
func Pack(sets ...*Set) (data []byte) {
	for _, set := range sets {
		data = binary.AppendUvarint(data, uint64(len(*set)))
		for _, hash := range *set {
			data = binary.LittleEndian.AppendUint32(data, hash)
		}
	}
	return data
}

// Unpack fills the sets from what Pack returned.
func Unpack(data []byte, sets ...*Set) {
	for _, set := range sets {
		size, width := binary.Uvarint(data)
		data, *set = data[width:], make(Set, size)
		for i := range *set {
			(*set)[i], data = binary.LittleEndian.Uint32(data), data[4:]
		}
	}
}
