package main

import (
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	"encoding/json/v2"
	"golang.org/x/term"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// printable makes a user's text one line that a terminal shows and does not obey.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// shorten returns printable text of at most n characters, ending in an ellipsis if it was longer.
func shorten(s string, n int) string {
	letters := []rune(printable(s))
	if len(letters) <= n {
		return string(letters)
	}
	return string(letters[:n-1]) + "…"
}

// progress reports on standard error: on a terminal in one line that
// it rewrites, and otherwise in a line every few seconds.
type progress struct {
	terminal bool
	last     time.Time
}

func newProgress() *progress { return &progress{terminal: isTerminal(os.Stderr)} }

func (p *progress) show(state string) {
	switch since := time.Since(p.last); {
	case p.terminal && since > 100*time.Millisecond:
		fmt.Fprint(os.Stderr, "\r\x1b[K", shorten(state, 79))
	case !p.terminal && since > 5*time.Second:
		fmt.Fprintln(os.Stderr, printable(state))
	default:
		return
	}
	p.last = time.Now()
}

func (p *progress) clear() {
	if p.terminal {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}

// printJSON writes one line to standard output, with keys in order.
func printJSON(value any) error {
	line, err := json.Marshal(value, json.Deterministic(true))
	if err == nil {
		_, err = fmt.Printf("%s\n", line)
	}
	return err
}
