package readers

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"encoding/json/jsontext"
)

const maxDepth = 64

var errTooDeep = fmt.Errorf("JSON nested more than %d levels deep", maxDepth)

// lenient leaves bad strings to the record that uses them, so that one does not end a file.
var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// readJSONLines reads one value a line, and goes on after a bad line.
func (in *input) readJSONLines(text *bufio.Reader, first int) error {
	var line []byte
	for number := first; ; number++ {
		var err error
		line, err = readLine(text, line[:0])
		var stop error
		switch value := bytes.Trim(line, " \t\r\n\ufeff"); { // joined files leave byte order marks inside
		case err != nil && err != io.EOF:
			return in.abandon(number, line, err)
		case len(line) > MaxRecordBytes:
			stop = in.refuse(number, line, errRecordTooLarge)
		case len(value) > 0:
			stop = in.readValue(value, number)
		}
		if stop != nil || err != nil {
			return stop
		}
	}
}

// readLine appends the next line to line, keeping little more than MaxRecordBytes of it.
func readLine(text *bufio.Reader, line []byte) ([]byte, error) {
	for {
		piece, err := text.ReadSlice('\n')
		if len(line) <= MaxRecordBytes {
			line = append(line, piece...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// readJSON streams values of any size and layout. maybeLines says that the first
// line is too long to have shown whether this is JSON Lines after all.
func (in *input) readJSON(text *bufio.Reader, maybeLines bool) error {
	source := &tape{stream: text}
	decoder := jsontext.NewDecoder(source, lenient...)
	for {
		if decoder.PeekKind() == 0 {
			if _, err := decoder.ReadToken(); err != io.EOF {
				return in.abandon(source.line(), source.kept, jsonError(err))
			}
			return nil
		}
		source.cut(decoder.InputOffset())
		o := object{in: in, source: source, Line: source.line() + leadingLines(source.kept)}
		err := o.collect(decoder, "")
		if err == nil {
			if raw := source.cut(decoder.InputOffset()); !o.cut {
				o.Raw = bytes.TrimSpace(raw)
			}
			err = o.finish()
		} else {
			err = o.salvage(err)
		}
		if errors.Is(err, errStopped) {
			return err
		}
		if maybeLines && source.line() == o.Line {
			return in.resumeLines(source, o.Line, err)
		}
		if err != nil {
			return in.abandon(source.line()+linesBefore(source, err), source.kept, jsonError(err))
		}
		maybeLines = false
	}
}

// resumeLines reads JSON Lines after a first value, which may have failed.
func (in *input) resumeLines(source *tape, line int, failure error) error {
	rest := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(source.kept), source.stream), window)
	if failure != nil {
		raw, err := readLine(rest, nil)
		if err != nil && err != io.EOF {
			return in.abandon(line, raw, err)
		}
		if err := in.refuse(line, raw, jsonError(failure)); err != nil {
			return err
		}
		line++
	}
	return in.readJSONLines(rest, line)
}

func leadingLines(text []byte) int {
	return countLines(text[:len(text)-len(bytes.TrimLeft(text, " \t\r\n"))])
}

// linesBefore counts the lines between the last cut and a syntax error.
func linesBefore(source *tape, err error) int {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return countLines(source.kept[:max(0, min(syntax.ByteOffset-source.offset, int64(len(source.kept))))])
	}
	return 0
}

// readValue reads a value that is whole in memory: a line, or an element of a list.
func (in *input) readValue(raw []byte, line int) error {
	o, err := in.parse(raw, line)
	if err != nil {
		return in.refuse(line, raw, jsonError(err))
	}
	return o.finish()
}

func (in *input) parse(raw []byte, line int) (*object, error) {
	o := &object{in: in, Line: line, Raw: raw}
	in.decoder.Reset(bytes.NewBuffer(raw), lenient...)
	if err := o.collect(&in.decoder, ""); err != nil {
		return nil, err
	}
	if int(in.decoder.InputOffset()) < len(raw) {
		return nil, errors.New("invalid JSON: more follows the first value on the line")
	}
	return o, nil
}

// tooDeep checks a valid value, counting brackets first because that is far quicker.
func tooDeep(value []byte, depth int) bool {
	if depth+bytes.Count(value, []byte("["))+bytes.Count(value, []byte("{")) <= maxDepth {
		return false
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(value), lenient...)
	for depth+decoder.StackDepth() <= maxDepth {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// jsonError drops the library's path to the fault, which can be as long as the input.
func jsonError(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errRecordTooLarge):
		return errRecordTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("invalid JSON: it is cut off")
	case ok && strings.Count(string(syntax.JSONPointer), "/") > maxDepth:
		return errTooDeep
	case ok && strings.Contains(syntax.Err.Error(), `'\x00'`):
		return errors.New("invalid JSON: it holds a NUL byte")
	case ok:
		return fmt.Errorf("invalid JSON: %w", syntax.Err)
	}
	return err
}
