package readers

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
)

// backlog keeps records on disk from the first date like 01/02/2024 until the
// input ends, since any later date may settle the order or contradict it, and a
// pipe cannot be read twice.
type backlog struct {
	file    *os.File
	buffer  *bufio.Writer
	encoder *gob.Encoder
}

func newBacklog() (*backlog, error) {
	file, err := os.CreateTemp("", "tenor-backlog-")
	if err != nil {
		return nil, fmt.Errorf("cannot look ahead for the order of day and month, so set --date-order: %w", err)
	}
	_ = os.Remove(file.Name()) // where an open file can go, not even a crash leaves it behind
	buffer := bufio.NewWriter(file)
	return &backlog{file, buffer, gob.NewEncoder(buffer)}, nil
}

func (b *backlog) add(r record) error { return b.encoder.Encode(r) }

func (b *backlog) replay(deliver func(record) error) error {
	if err := b.buffer.Flush(); err != nil {
		return err
	}
	if _, err := b.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for decoder := gob.NewDecoder(b.file); ; {
		var r record
		err := decoder.Decode(&r)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = deliver(r)
		}
		if err != nil {
			return err
		}
	}
}

func (b *backlog) close() {
	_ = b.file.Close()
	_ = os.Remove(b.file.Name())
}
