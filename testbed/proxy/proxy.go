// Package proxy stands between a test's clients and its server, on loopback,
// and breaks their connections on demand.
package proxy

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Mode is what happens to the bytes.
type Mode int32

// The modes.
const (
	Pass Mode = iota
	// LoseReplies delivers requests, so the server acts on them, and drops its answers.
	LoseReplies
	// LoseAll drops everything and closes nothing, as a dead network does.
	LoseAll
)

// Proxy forwards TCP connections to one address.
type Proxy struct {
	listener net.Listener
	mode     atomic.Int32
	lost     atomic.Int64

	mu     sync.Mutex
	target string
	conns  map[net.Conn]bool
}

// New forwards to target until the test ends.
func New(t testing.TB, target string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{listener: listener, target: target, conns: map[net.Conn]bool{}}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.serve(client)
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		p.Cut()
	})
	return p
}

// Addr is where clients connect.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// Retarget sends new connections to a server that has moved.
func (p *Proxy) Retarget(target string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.target = target
}

// Set changes the mode. A connection that has lost bytes is closed when it next has some to pass.
func (p *Proxy) Set(mode Mode) { p.mode.Store(int32(mode)) }

// Lost counts the bytes dropped so far.
func (p *Proxy) Lost() int64 { return p.lost.Load() }

// Cut closes every open connection.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.conns {
		_ = conn.Close()
	}
}

func (p *Proxy) serve(client net.Conn) {
	p.mu.Lock()
	target := p.target
	p.conns[client] = true
	p.mu.Unlock()
	defer func() {
		_ = client.Close()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.conns, client)
	}()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	go p.pump(server, client, LoseAll)
	p.pump(client, server, LoseReplies)
}

// pump copies one way, dropping bytes from the mode loseAt upwards.
func (p *Proxy) pump(to, from net.Conn, loseAt Mode) {
	defer func() { _ = to.Close() }()
	buffer := make([]byte, 64<<10)
	for broken := false; ; {
		n, err := from.Read(buffer)
		switch {
		case err != nil:
			return
		case Mode(p.mode.Load()) >= loseAt:
			broken = true
			p.lost.Add(int64(n))
		case broken: // TCP never delivers a stream with a hole in it
			return
		default:
			if _, err := to.Write(buffer[:n]); err != nil {
				return
			}
		}
	}
}
