package companies

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// A table is laid out to be searched as it lies in its file:
//
//	uint32       the number of entries
//	entries      16 bytes each, in order of key: key, value, first day, day after the last
//	records      one a company, each ended by a line break
//
// A value is the offset of a record, or a word's senses, with flags in its low byte.
type table struct {
	entries []byte
	records string
	buckets []uint32 // where the entries with each first few bits of key start
}

const (
	entrySize  = 16
	bucketBits = 16
	recordUnit = 4 // records start at multiples of this, so that 24 bits reach 64 MB

	kindMask        = 0b111
	prominenceShift = 3
	ambiguousFlag   = 1 << 5
	capitalsFlag    = 1 << 6
	possessiveFlag  = 1 << 7
	payloadShift    = 8
)

type entry struct {
	key   Key
	value uint32
	Period
}

func (e entry) kind() Kind      { return Kind(e.value & kindMask) }
func (e entry) payload() uint32 { return e.value >> payloadShift }

// scattered spreads keys evenly over buckets, which FNV's own high bits do not for short words.
func scattered(key Key) Key { return key * 0x9e3779b97f4a7c15 }

var errDamaged = errors.New("the directory's table is damaged")

func openTable(data []byte) (*table, error) {
	if len(data) < 4 {
		return nil, errDamaged
	}
	count := int(binary.LittleEndian.Uint32(data))
	if count > (len(data)-4)/entrySize {
		return nil, errDamaged
	}
	end := 4 + count*entrySize
	t := &table{entries: data[4:end], records: string(data[end:]), buckets: make([]uint32, 1<<bucketBits+1)}
	for i := range count {
		e := t.entry(i)
		if e.kind() != plainWord && int(e.payload())*recordUnit >= len(t.records) {
			return nil, errDamaged
		}
		t.buckets[e.key>>(64-bucketBits)+1]++
	}
	for i := 1; i < len(t.buckets); i++ {
		t.buckets[i] += t.buckets[i-1]
	}
	return t, nil
}

func (t *table) entry(i int) entry {
	b := t.entries[i*entrySize:][:entrySize]
	le := binary.LittleEndian
	return entry{Key(le.Uint64(b)), le.Uint32(b[8:]), Period{Day(le.Uint16(b[12:])), Day(le.Uint16(b[14:]))}}
}

// find returns the range of the entries that have a key.
func (t *table) find(key Key) (from, to int) {
	key = scattered(key)
	bucket := key >> (64 - bucketBits)
	from, end := int(t.buckets[bucket]), int(t.buckets[bucket+1])
	for from < end && t.entry(from).key != key {
		from++
	}
	for to = from; to < end && t.entry(to).key == key; {
		to++
	}
	return from, to
}

func encodeTable(entries []entry, records []byte) []byte {
	for i := range entries {
		entries[i].key = scattered(entries[i].key)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.value, b.value), cmp.Compare(a.From, b.From), cmp.Compare(a.Until, b.Until))
	})
	entries = slices.Compact(entries)
	le := binary.LittleEndian
	data := le.AppendUint32(nil, uint32(len(entries)))
	for _, e := range entries {
		data = le.AppendUint32(le.AppendUint64(data, uint64(e.key)), e.value)
		data = le.AppendUint16(le.AppendUint16(data, uint16(e.From)), uint16(e.Until))
	}
	return append(data, records...)
}
