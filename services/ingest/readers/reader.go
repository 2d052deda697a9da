// Package readers turns news as users have it into checked stories: JSON, CSV,
// feeds, web pages and plain text, from files, folders and streams.
//
// Every record read becomes a story or a Refusal, in the input's order, and
// memory is bounded by MaxRecordBytes, not by the input. Each format's reader only
// splits its input into records of named fields; one set of rules then finds the
// story in them.
package readers

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/text/encoding"

	"tenor/services/ingest/times"
	"tenor/shared/message"
)

// Options settle what an input leaves open. The zero value guesses nothing.
type Options struct {
	// Map names the fields that the usual names do not find.
	Map Mapping
	// Timezone is the zone of clock times that state none.
	Timezone *time.Location
	// DateOrder says how to read 01/02/2024.
	DateOrder times.Order
	// Encoding replaces UTF-8 for input with no byte order mark.
	Encoding encoding.Encoding
	// TimeOptional lets a story whose time would be refused go on without one.
	TimeOptional bool
	// MaxUnpacked, unless zero, limits what a gzipped input may expand to.
	MaxUnpacked int64
}

// Stories yields stories, and a *Refusal for each record that is not one.
type Stories = iter.Seq2[message.Story, error]

// Reader reads one input after another and keeps count. Only Progress may be
// called while another goroutine is reading.
type Reader struct {
	options     Options
	summary     Summary
	received    time.Time // of the latest story
	done, total atomic.Int64
}

// New returns a Reader.
func New(options Options) *Reader { return &Reader{options: options} }

// Summary describes everything read so far.
func (r *Reader) Summary() Summary { return r.summary }

// Progress returns the bytes read, and the size of the files, which is zero for a pipe.
func (r *Reader) Progress() (done, total int64) { return r.done.Load(), r.total.Load() }

// Files reads files and folders. "-", or no path at all, is standard input. When
// ctx ends the stories end early, so check it afterwards.
func (r *Reader) Files(ctx context.Context, paths []string) Stories {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	return func(yield func(message.Story, error) bool) {
		for path, unread := range walk(paths) {
			if info, err := os.Stat(path); unread == nil && err == nil && info.Mode().IsRegular() {
				r.total.Add(info.Size())
			}
		}
		for path, err := range walk(paths) {
			in := r.newInput(ctx, path, yield)
			if err == nil {
				err = in.readFile()
			}
			if !in.finish(err) {
				return
			}
		}
	}
}

// Stream reads one input that is not a file. name is for messages, and
// mediaType, which may be empty, tells formats apart as a file's extension does.
func (r *Reader) Stream(ctx context.Context, name, mediaType string, stream io.Reader) Stories {
	return r.stream(ctx, name, formatOfMediaType(mediaType), stream)
}

// Feed is Stream for RSS or Atom alone, so that a server's error page cannot pass for a story.
func (r *Reader) Feed(ctx context.Context, name string, stream io.Reader) Stories {
	return r.stream(ctx, name, onlyFeedFormat, stream)
}

func (r *Reader) stream(ctx context.Context, name string, hint format, stream io.Reader) Stories {
	return func(yield func(message.Story, error) bool) {
		in := r.newInput(ctx, name, yield)
		in.finish(in.read(stream, hint))
	}
}

// now never repeats itself, since the time received orders a story's revisions.
func (r *Reader) now() time.Time {
	now := time.Now().Truncate(time.Microsecond)
	if !now.After(r.received) {
		now = r.received.Add(time.Microsecond)
	}
	r.received = now
	return now
}

func (in *input) readFile() error {
	if in.name == "-" {
		in.name = "stdin"
		// A read of standard input cannot be interrupted, but one of a pipe from it can.
		stream, sink := io.Pipe()
		defer func() { _ = stream.Close() }()
		defer context.AfterFunc(in.ctx, func() { _ = stream.Close() })()
		go func(stdin io.Reader) {
			_, err := io.Copy(sink, stdin)
			_ = sink.CloseWithError(err)
		}(os.Stdin)
		return in.read(stream, unknownFormat)
	}
	file, err := os.Open(in.name)
	if err != nil {
		return errors.Unwrap(err) // the refusal names the path
	}
	defer func() { _ = file.Close() }()
	defer context.AfterFunc(in.ctx, func() { _ = file.Close() })() // it may be a named pipe
	return in.read(file, formatOfName(in.name))
}

// walk replaces each folder by the files under it that are not hidden, in order of name.
func walk(paths []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		more := true
		for _, root := range paths {
			if info, err := os.Stat(root); root == "-" || err != nil || !info.IsDir() {
				more = yield(root, nil)
			} else {
				_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
					path := filepath.Join(root, name)
					switch hidden := name != "." && strings.HasPrefix(entry.Name(), "."); {
					case hidden && entry.IsDir():
						return fs.SkipDir
					case hidden, err == nil && entry.IsDir():
						return nil
					case err == nil:
						err = checkRegular(path)
					}
					if more = yield(path, err); !more {
						return fs.SkipAll
					}
					return nil
				})
			}
			if !more {
				return
			}
		}
	}
}

// checkRegular keeps a stray pipe or device in a folder from blocking the read.
func checkRegular(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	return errors.Unwrap(err)
}
