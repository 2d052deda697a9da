package service

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"tenor/services/ingest/publish"
	"tenor/services/ingest/readers"
	"tenor/shared/message"
	"tenor/shared/stage"
)

// maxShown keeps a file of bad records from flooding the screen.
const maxShown = 100

// SendFiles sends files, folders or "-", and writes progress, refusals and a
// summary to report. The error is for a failure to send: see also Summary.Err.
func SendFiles(ctx context.Context, p *stage.Pipeline, paths []string, options readers.Options, report io.Writer) (readers.Summary, error) {
	reader := readers.New(options)
	screen := newScreen(report)
	stopProgress := screen.showProgress(reader)
	shown := 0
	err := publish.New(p).Stream(ctx, reader.Files(ctx, paths), func(refusal *readers.Refusal) {
		if shown++; shown <= maxShown || refusal.Final {
			screen.println(refusal.Error())
		} else if shown == maxShown+1 {
			screen.println("further refusals are only in " + p.Name(message.TopicDeadLetters))
		}
	})
	stopProgress()
	screen.println(reader.Summary().String())
	return reader.Summary(), err
}

// screen prints lines above one line of progress.
type screen struct {
	mu       sync.Mutex
	out      io.Writer
	terminal bool
}

func newScreen(out io.Writer) *screen {
	file, ok := out.(*os.File)
	return &screen{out: out, terminal: ok && term.IsTerminal(int(file.Fd()))}
}

func (s *screen) println(line string) { s.print(line + "\n") }

func (s *screen) print(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.terminal {
		text = "\r\x1b[K" + text
	}
	_, _ = io.WriteString(s.out, text)
}

// showProgress redraws a line on a terminal, and adds one now and then to a log.
func (s *screen) showProgress(reader *readers.Reader) (stop func()) {
	every, show := 5*time.Second, s.println
	if s.terminal {
		every, show = 100*time.Millisecond, s.print
	}
	ticker, stopped := time.NewTicker(every), make(chan struct{})
	go func() {
		for last := int64(0); ; {
			select {
			case <-stopped:
				return
			case <-ticker.C:
			}
			done, total := reader.Progress()
			switch {
			case done == last:
			case done <= total:
				show(fmt.Sprintf("sending: %.1f of %.1f MB (%d%%)", float64(done)/1e6, float64(total)/1e6, 100*done/total))
			default:
				show(fmt.Sprintf("sending: %.1f MB", float64(done)/1e6))
			}
			last = done
		}
	}()
	return func() {
		ticker.Stop()
		stopped <- struct{}{}
	}
}
