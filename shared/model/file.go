// Package model reads and writes Tenor's one model file format: a description
// and named parts, each holding the weights of one learner.
//
// A file is "TENORMDL", the format version and the header's length (32 bits
// each, little-endian), the header in JSON, the parts, each starting at a
// multiple of 64 bytes, and the XXH64 of everything before it.
package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"encoding/json/v2"
	"github.com/cespare/xxhash/v2"

	"tenor/shared/learn"
)

// Format is the version of the file format, and of the meaning of the parts in it.
const Format = 1

const (
	magic        = "TENORMDL"
	prefixSize   = len(magic) + 8
	checksumSize = 8
	alignment    = 64
)

// Info describes a model.
type Info struct {
	Name      string   `json:"name"`
	TrainedOn []Source `json:"trained_on"`
}

// Source is a file that a model was trained on.
type Source struct {
	File   string `json:"file"`
	Rows   int    `json:"rows"`
	SHA256 string `json:"sha256"`
}

// Parts maps a part's name to its bytes.
type Parts map[string][]byte

// File is a model in memory.
type File struct {
	Info
	Parts    Parts
	checksum uint64
}

type header struct {
	Info
	Sizes map[string]int `json:"parts"`
}

// ID names this version of the model, as messages give it.
func (f *File) ID() string { return fmt.Sprintf("%s@%08x", f.Name, f.checksum>>32) }

// Weights reads a part that holds a linear model whose rows have a given width.
func (f *File) Weights(part string, width int) (*learn.Weights, error) {
	data, ok := f.Parts[part]
	if !ok {
		return nil, fmt.Errorf("model %s has no %q part", f.Name, part)
	}
	w, err := learn.ReadWeights(data)
	if err == nil && w.Width != width {
		err = fmt.Errorf("has %d columns, not %d", w.Width, width)
	}
	if err != nil {
		return nil, fmt.Errorf("model %s, part %q: %w", f.Name, part, err)
	}
	return w, nil
}

// Encode returns a model file. The same arguments give the same bytes.
func Encode(info Info, parts Parts) ([]byte, error) {
	head := header{info, map[string]int{}}
	for name, data := range parts {
		head.Sizes[name] = len(data)
	}
	description, err := json.Marshal(head, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	out := le.AppendUint32(le.AppendUint32([]byte(magic), Format), uint32(len(description)))
	out = append(out, description...)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		out = append(out, make([]byte, padding(len(out)))...)
		out = append(out, parts[name]...)
	}
	return le.AppendUint64(out, xxhash.Sum64(out)), nil
}

// Decode checks a model file and returns it. Its parts share data's memory.
func Decode(data []byte) (*File, error) {
	le := binary.LittleEndian
	if len(data) < prefixSize+checksumSize || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not a Tenor model file")
	}
	if format := le.Uint32(data[len(magic):]); format > Format {
		return nil, fmt.Errorf("written in format %d by a newer Tenor; this one reads up to format %d", format, Format)
	}
	damaged := errors.New("damaged: its contents do not match its checksum")
	body := data[:len(data)-checksumSize]
	f := &File{Parts: Parts{}, checksum: le.Uint64(data[len(body):])}
	at := prefixSize + int(le.Uint32(data[len(magic)+4:]))
	if xxhash.Sum64(body) != f.checksum || at > len(body) {
		return nil, damaged
	}
	var head header
	if err := json.Unmarshal(body[prefixSize:at], &head); err != nil {
		return nil, fmt.Errorf("damaged header: %w", err)
	}
	f.Info = head.Info
	for _, name := range slices.Sorted(maps.Keys(head.Sizes)) {
		at += padding(at)
		size := head.Sizes[name]
		if size < 0 || size > len(body)-at {
			return nil, damaged
		}
		f.Parts[name] = body[at : at+size : at+size]
		at += size
	}
	return f, nil
}

func padding(length int) int { return -length & (alignment - 1) }
