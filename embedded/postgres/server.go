// Package postgres runs a real Postgres as a child process, on Linux and macOS.
//
// The server listens on loopback only and asks for a random password that only
// the owner of its folder can read. It never outlives the process that started
// it, even one that is killed, and the next Start recovers its data.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// ErrInUse says that another process is running a server in the folder.
var ErrInUse = errors.New("another process is using this folder")

// Server is a running Postgres.
type Server struct {
	url     string
	folder  *folder
	process *os.Process
	done    chan struct{}
	err     error // why the process ended; set before done is closed
}

// Start runs a server whose data lives in dir, and returns once it accepts
// connections. ctx bounds only the start. Slow first-time steps are announced on progress.
func Start(ctx context.Context, dir string, progress io.Writer) (*Server, error) {
	f, err := openFolder(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("postgres in %s: %w", dir, err)
	}
	s, err := start(ctx, f, progress)
	if err != nil {
		f.close()
		return nil, fmt.Errorf("postgres in %s: %w", dir, err)
	}
	return s, nil
}

func start(ctx context.Context, f *folder, progress io.Writer) (*Server, error) {
	version := f.version()
	bin, err := findBinaries(ctx, version, progress)
	if err != nil {
		return nil, err
	}
	address, err := f.address()
	if err != nil {
		return nil, err
	}
	if version == 0 {
		password, _ := address.User.Password()
		if err := f.initialise(bin, password); err != nil {
			return nil, err
		}
	}
	cmd := f.command(filepath.Join(bin, "postgres"), "-D", f.serverPath(dataName),
		"-h", address.Hostname(), "-p", address.Port(),
		"-c", "unix_socket_directories=", "-c", "shared_buffers=1GB", "-c", "max_wal_size=2GB",
		"-c", "jit=off", "-c", "log_error_verbosity=terse") // an error's detail can quote a story
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &Server{url: address.String(), folder: f, process: cmd.Process, done: make(chan struct{})}
	dismiss, err := watch(cmd.Process)
	go func() {
		defer close(s.done)
		if err := cmd.Wait(); err != nil {
			s.err = f.explain(err)
		}
		dismiss()
	}()
	if err == nil {
		err = s.awaitReady(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// watch starts a shell that shuts p down when this process ends, however it
// ends: only then does the shell's input close. macOS has no parent-death signal.
func watch(p *os.Process) (dismiss func(), err error) {
	cmd := exec.Command("/bin/sh", "-c", `read -r _; kill -INT "$0"`, strconv.Itoa(p.Pid))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return func() {}, err
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}, nil
}

const pollInterval = 20 * time.Millisecond

// awaitReady has no time limit of its own: crash recovery takes as long as it takes.
func (s *Server) awaitReady(ctx context.Context) error {
	for {
		conn, err := pgconn.Connect(ctx, s.url)
		if err == nil {
			return conn.Close(ctx)
		}
		const startingUp = "57P03"
		if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code != startingUp {
			return refusal
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.done:
			return errors.New("the server ended while starting")
		case <-time.After(pollInterval):
		}
	}
}

// URL connects to the server as its superuser. It holds the password, and stays
// the same from one start to the next while its port is free.
func (s *Server) URL() string { return s.url }

// Done is closed when the server has ended, asked to or not.
func (s *Server) Done() <-chan struct{} { return s.done }

// Stop ends open sessions, waits for a clean shutdown and frees the folder.
func (s *Server) Stop() error {
	_ = s.process.Signal(os.Interrupt) // fails only if it has ended already
	<-s.done
	s.folder.close()
	return s.err
}
