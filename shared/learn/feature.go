// Package learn is the inference core under every linear model: hashed
// features, their weights, and exact decoding on a lattice. Training is in
// tenor/training/fit.
package learn

import "github.com/cespare/xxhash/v2"

// Feature is the hash of a fact about the input.
type Feature uint64

// Name returns the feature for a string.
func Name(s string) Feature { return Feature(xxhash.Sum64String(s)) }

// And returns the conjunction of two features. Their order matters.
func (f Feature) And(g Feature) Feature {
	h := (uint64(f)*0x9e3779b97f4a7c15 + 1) ^ uint64(g)
	h *= 0xd6e8feb86659fd93
	return Feature(h ^ h>>32)
}

// Is returns the feature that says f has a value.
func (f Feature) Is(value int) Feature { return f.And(Feature(value)) }

// Columns is the scores [From, To) of a row.
type Columns struct{ From, To uint8 }

// Input is a feature as it occurs. It has one weight for each of its columns,
// which must be the same wherever it occurs.
type Input struct {
	Feature
	Value float32
	Columns
}

// On returns the input that says f holds, and that it bears on some columns.
func (f Feature) On(c Columns) Input { return Input{f, 1, c} }
