package readers

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxRecordBytes limits a record as written: its markup, escapes and other fields included.
const MaxRecordBytes = 8 << 20

const (
	// window is how much of an input is buffered, and is looked at to tell its format.
	window = 64 << 10

	// News shrinks about fourfold, and deflate can manage 1,032.
	maxExpansion  = 500
	freeExpansion = 2 << 20
)

var errRecordTooLarge = fmt.Errorf("the record is too large: over the limit of %d bytes", MaxRecordBytes)

// IsGzip reports whether an input that starts so will be unpacked.
func IsGzip(start []byte) bool { return bytes.HasPrefix(start, []byte{0x1f, 0x8b}) }

// open returns the stream's text, unpacked and in UTF-8. Invalid bytes are
// passed on, for the record that holds them to be refused.
func (in *input) open(stream io.Reader) (*bufio.Reader, error) {
	counted := &counter{stream: stream, shared: &in.done}
	packed := bufio.NewReaderSize(counted, window)
	stream = packed
	if magic, _ := packed.Peek(2); IsGzip(magic) {
		unzipped, err := gzip.NewReader(packed)
		if err != nil {
			return nil, gzipError(err)
		}
		stream = &unpacker{stream: unzipped, limit: in.options.MaxUnpacked, consumed: func() int64 { return counted.n - int64(packed.Buffered()) }}
	}
	var decoder transform.Transformer = transform.Nop
	if in.options.Encoding != nil {
		decoder = in.options.Encoding.NewDecoder()
	}
	return bufio.NewReaderSize(transform.NewReader(stream, unicode.BOMOverride(decoder)), window), nil
}

// counter counts bytes, and repeats an error that a look ahead would otherwise swallow.
type counter struct {
	stream io.Reader
	shared *atomic.Int64
	n      int64
	err    error
}

func (c *counter) Read(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.stream.Read(p)
		c.n += int64(n)
		c.shared.Add(int64(n))
	}
	return n, c.err
}

// unpacker stops a gzip bomb, and keeps a cut-off stream from passing for a whole one.
type unpacker struct {
	stream          io.Reader
	consumed        func() int64
	limit, produced int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	if u.produced > max(freeExpansion, maxExpansion*u.consumed()) {
		return 0, fmt.Errorf("a gzip bomb: it expands more than %d times", maxExpansion)
	}
	if u.limit > 0 && u.produced > u.limit {
		return 0, fmt.Errorf("too large: it unpacks to more than %d bytes", u.limit)
	}
	n, err := u.stream.Read(p)
	u.produced += int64(n)
	if err != nil && err != io.EOF {
		err = gzipError(err)
	}
	return n, err
}

func gzipError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the gzip stream is truncated")
	}
	return fmt.Errorf("unreadable gzip stream: %w", err)
}

// tape feeds a parser that would buffer a record of any size. It keeps what was
// read since the last cut, up to MaxRecordBytes, and counts lines.
type tape struct {
	stream io.Reader
	kept   []byte
	offset int64 // of kept[0]
	lines  int   // newlines before kept[0]
}

func (t *tape) Read(p []byte) (int, error) {
	if len(t.kept) > MaxRecordBytes {
		return 0, errRecordTooLarge
	}
	n, err := t.stream.Read(p[:min(len(p), window)])
	t.kept = append(t.kept, p[:n]...)
	return n, err
}

// cut returns, and forgets, the bytes before a parser's offset.
func (t *tape) cut(offset int64) []byte {
	n := min(offset-t.offset, int64(len(t.kept)))
	piece := t.kept[:n]
	t.kept, t.offset = t.kept[n:], t.offset+n
	t.lines += countLines(piece)
	return piece
}

// line is the number of the line on which the last cut fell.
func (t *tape) line() int { return t.lines + 1 }

func countLines(text []byte) int { return bytes.Count(text, []byte{'\n'}) }

// readWhole reads an input that is one record.
func readWhole(text io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(text, MaxRecordBytes+1))
	if len(data) > MaxRecordBytes {
		err = errRecordTooLarge
	}
	return data, err
}
