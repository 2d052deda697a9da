// Package child runs a test's programs as processes that can be signalled and restarted.
package child

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Process is a program and its latest run. One goroutine controls it.
type Process struct {
	t      testing.TB
	args   []string
	env    []string
	output *os.File

	cmd   *exec.Cmd
	ended chan struct{}
}

// Start runs args with more NAME=value settings. The process is killed when
// the test ends, and the end of its output is shown if the test failed.
func Start(t testing.TB, env []string, args ...string) *Process {
	t.Helper()
	output, err := os.CreateTemp(t.TempDir(), "output")
	if err != nil {
		t.Fatal(err)
	}
	p := &Process{t: t, args: args, env: append(os.Environ(), env...), output: output}
	p.Restart()
	t.Cleanup(func() {
		p.Stop(syscall.SIGKILL)
		if all := p.Output(); t.Failed() {
			t.Logf("%s ended with:\n%s", filepath.Base(args[0]), all[max(0, len(all)-2000):])
		}
		_ = output.Close()
	})
	return p
}

// Restart runs the program again, once it has ended.
func (p *Process) Restart() {
	p.t.Helper()
	cmd, ended := exec.Command(p.args[0], p.args[1:]...), make(chan struct{})
	cmd.Env, cmd.Stdout, cmd.Stderr = p.env, p.output, p.output
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.cmd, p.ended = cmd, ended
	go func() {
		_ = cmd.Wait() // Wait reports the status
		close(ended)
	}()
}

// Pid returns the id of the latest run.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

// Stop signals the process and returns Wait's answer.
func (p *Process) Stop(signal syscall.Signal) *os.ProcessState {
	p.t.Helper()
	p.Signal(signal)
	return p.Wait()
}

// Wait returns how the process ended.
func (p *Process) Wait() *os.ProcessState {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(Patience):
		p.t.Fatalf("%s did not end", p.args[0])
	}
	return p.cmd.ProcessState
}

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Output returns what all its runs have written to standard output and error.
func (p *Process) Output() string {
	p.t.Helper()
	all, err := os.ReadFile(p.output.Name())
	if err != nil {
		p.t.Fatal(err)
	}
	return string(all)
}

// Patience bounds a wait that takes seconds on a quiet machine.
const Patience = 3 * time.Minute

// Await polls for something that another process gives no signal of.
func Await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !happened(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

var taken sync.Map

// FreeAddr returns a loopback address for a child to listen on. Its port lies
// below those that the system hands out, so it stays free across a restart.
func FreeAddr() string {
	for {
		addr := fmt.Sprintf("127.0.0.1:%d", 20000+rand.N(9000))
		if _, ours := taken.LoadOrStore(addr, true); ours {
			continue
		}
		if listener, err := net.Listen("tcp", addr); err == nil && listener.Close() == nil {
			return addr
		}
	}
}
