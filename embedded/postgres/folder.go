package postgres

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

const (
	superuser   = "tenor"
	urlName     = "url"
	logName     = "log"
	clusterName = "cluster" // the only part that the server's account owns
	dataName    = "data"    // inside the cluster folder
)

// folder is a server's private folder, locked for this process.
type folder struct {
	path    string
	account *syscall.Credential // nil unless we are root, which Postgres refuses to be
	owner   *os.File            // locked by this process alone
	cluster *os.File            // its lock is inherited by every server process
	log     *os.File
}

func openFolder(ctx context.Context, path string) (_ *folder, err error) {
	f := &folder{}
	defer func() {
		if err != nil {
			f.close()
		}
	}()
	if f.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if f.account, err = serverAccount(); err != nil {
		return nil, err
	}
	if err = os.MkdirAll(f.clusterPath(), 0o700); err != nil {
		return nil, err
	}
	if f.account != nil && runtime.GOOS != "linux" { // see serverPath
		if err = os.Chmod(f.path, 0o711); err != nil {
			return nil, err
		}
	}
	if f.owner, err = os.Open(f.path); err != nil {
		return nil, err
	}
	if err = tryLock(f.owner); err != nil {
		return nil, err
	}
	if f.cluster, err = os.Open(f.clusterPath()); err != nil {
		return nil, err
	}
	if err = errors.Join(f.handOver(f.clusterPath()), f.awaitFormerServer(ctx)); err != nil {
		return nil, err
	}
	f.log, err = os.OpenFile(filepath.Join(f.path, logName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	return f, err
}

func (f *folder) close() {
	for _, file := range []*os.File{f.log, f.cluster, f.owner} {
		_ = file.Close() // nothing is buffered, and a nil file is harmless
	}
}

func tryLock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return ErrInUse
	}
	return err
}

// awaitFormerServer ends any server left by a killed owner. The lock, unlike a
// process id, says for certain when the last of its processes has gone.
func (f *folder) awaitFormerServer(ctx context.Context) error {
	pidFile := f.clusterPath(dataName, "postmaster.pid")
	err := tryLock(f.cluster)
	if pid := leadingNumber(pidFile); errors.Is(err, ErrInUse) && pid > 0 {
		_ = syscall.Kill(pid, syscall.SIGINT) // it may have just ended
	}
	for ; errors.Is(err, ErrInUse) && ctx.Err() == nil; err = tryLock(f.cluster) {
		time.Sleep(pollInterval)
	}
	if err != nil {
		return err
	}
	// Postgres would refuse to start if some other process now has the old id.
	return os.RemoveAll(pidFile)
}

// leadingNumber returns the number on a file's first line, or 0.
func leadingNumber(path string) int {
	data, _ := os.ReadFile(path)
	line, _, _ := bytes.Cut(data, []byte("\n"))
	n, _ := strconv.Atoi(string(line))
	return n
}

// version returns the major version that wrote the data, or 0 if there is none.
func (f *folder) version() int { return leadingNumber(f.clusterPath(dataName, "PG_VERSION")) }

func (f *folder) clusterPath(names ...string) string {
	return filepath.Join(f.path, clusterName, filepath.Join(names...))
}

// serverPath is clusterPath as the server sees it. Root's folders are closed to
// the server's account, so on Linux it goes in by the descriptor that it inherits.
func (f *folder) serverPath(name string) string {
	if f.account != nil && runtime.GOOS == "linux" {
		return filepath.Join("/proc/self/fd/3", name)
	}
	return f.clusterPath(name)
}

func serverAccount() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return nil, fmt.Errorf("no account to run the server as, in place of root: %w", err)
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}

// handOver gives a file to the server's account.
func (f *folder) handOver(path string) error {
	if f.account == nil {
		return nil
	}
	return os.Lchown(path, int(f.account.Uid), int(f.account.Gid))
}

// command prepares a Postgres program. It gets its own process group, so that
// Ctrl-C reaches its clients first, and none of the user's PG variables.
func (f *folder) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin"}
	cmd.Stdout, cmd.Stderr = f.log, f.log
	cmd.ExtraFiles = []*os.File{f.cluster}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: f.account}
	return cmd
}

// explain adds the end of the log to a program's failure.
func (f *folder) explain(err error) error {
	log, _ := os.ReadFile(f.log.Name())
	return fmt.Errorf("%w; %s ends:\n%s", err, f.log.Name(), log[max(0, len(log)-1000):])
}

// initialise makes the data folder under another name first, so that an
// interrupted attempt is never mistaken for data.
func (f *folder) initialise(bin, password string) error {
	const draft, secret = "draft", "password"
	if err := os.RemoveAll(f.clusterPath(draft)); err != nil {
		return err
	}
	if err := os.WriteFile(f.clusterPath(secret), []byte(password), 0o600); err != nil {
		return err
	}
	if err := f.handOver(f.clusterPath(secret)); err != nil {
		return err
	}
	err := f.command(filepath.Join(bin, "initdb"), "--pgdata", f.serverPath(draft), "--username", superuser,
		"--pwfile", f.serverPath(secret), "--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C").Run()
	if err != nil {
		return f.explain(fmt.Errorf("initdb: %w", err))
	}
	return errors.Join(os.Remove(f.clusterPath(secret)), os.Rename(f.clusterPath(draft), f.clusterPath(dataName)))
}

// SavedURL returns the URL of the server that runs in dir, or that last did.
func SavedURL(dir string) (string, error) {
	saved, err := os.ReadFile(filepath.Join(dir, urlName))
	return string(saved), err
}

// address returns the saved URL, with a new port if its own is taken.
func (f *folder) address() (*url.URL, error) {
	saved, err := SavedURL(f.path)
	if errors.Is(err, fs.ErrNotExist) && f.version() == 0 {
		saved = fmt.Sprintf("postgres://%s:%s@127.0.0.1:0/postgres?sslmode=disable", superuser, rand.Text())
	} else if err != nil {
		return nil, err
	}
	address, err := url.Parse(saved)
	if err != nil {
		return nil, fmt.Errorf("the file %q holds no URL", urlName)
	}
	listener, err := net.Listen("tcp", address.Host)
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, err
	}
	address.Host = listener.Addr().String()
	if err := listener.Close(); err != nil || address.String() == saved {
		return address, err
	}
	path := filepath.Join(f.path, urlName)
	if err := os.WriteFile(path+".new", []byte(address.String()), 0o600); err != nil {
		return nil, err
	}
	return address, os.Rename(path+".new", path)
}
