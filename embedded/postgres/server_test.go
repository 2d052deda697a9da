package postgres

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

const ownerVariable = "TENOR_TEST_OWN_POSTGRES"

// TestMain lets the test binary play a server's owner, to be killed.
func TestMain(m *testing.M) {
	dir := os.Getenv(ownerVariable)
	if dir == "" {
		m.Run()
		return
	}
	server, err := Start(context.Background(), dir, os.Stderr)
	if err != nil {
		panic(err)
	}
	fmt.Println(server.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func startOwner(t *testing.T, dir string) (kill func(), address string) {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), ownerVariable+"="+dir), os.Stderr
	_, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	t.Cleanup(kill)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return kill, strings.TrimSpace(line)
}

func query(t *testing.T, address, sql string) (string, error) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), address)
	if err != nil {
		return "", err
	}
	defer func() { _ = conn.Close(t.Context()) }()
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[len(results)-1].Rows[0][0]), nil
}

func expect(t *testing.T, address, sql, want string) {
	t.Helper()
	if got, err := query(t, address, sql); err != nil || got != want {
		t.Fatalf("%s: got %q, %v; want %q", sql, got, err, want)
	}
}

// awaitNoServer returns when no server process is left in dir.
func awaitNoServer(t *testing.T, dir string) {
	t.Helper()
	cluster, err := os.Open(filepath.Join(dir, clusterName))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(syscall.Flock(int(cluster.Fd()), syscall.LOCK_EX), cluster.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestLifeCycle(t *testing.T) {
	closed := filepath.Join(t.TempDir(), "a closed home")
	if err := os.Mkdir(closed, 0o700); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(closed, "postgres")
	kill, address := startOwner(t, dir)
	expect(t, address, "CREATE TABLE kept AS SELECT 'first' AS word; TABLE kept", "first")

	t.Log("the server is closed to others")
	expect(t, address, "SELECT current_setting('listen_addresses') || current_setting('unix_socket_directories')", "127.0.0.1")
	stranger, _ := url.Parse(address)
	stranger.User = url.UserPassword(superuser, "guess")
	if _, err := query(t, stranger.String(), "SELECT 1"); err == nil {
		t.Fatal("a wrong password was accepted")
	}
	if info, err := os.Stat(filepath.Join(dir, urlName)); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the password's file: %v, %v", info, err)
	}
	if _, err := Start(t.Context(), dir, io.Discard); !errors.Is(err, ErrInUse) {
		t.Fatalf("a second server in the folder: %v", err)
	}

	t.Log("it does not outlive a killed owner")
	kill()
	awaitNoServer(t, dir)

	t.Log("it recovers when it was killed too")
	kill, address = startOwner(t, dir)
	expect(t, address, "UPDATE kept SET word = 'second' RETURNING word", "second")
	if err := syscall.Kill(leadingNumber(filepath.Join(dir, clusterName, dataName, "postmaster.pid")), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	kill()
	server, err := Start(t.Context(), dir, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Stop() }()
	expect(t, server.URL(), "TABLE kept", "second")
	if err := server.Stop(); err != nil {
		t.Fatal(err)
	}
	awaitNoServer(t, dir)
}

func TestDataOfAMissingVersionIsNamed(t *testing.T) {
	if _, err := findBinaries(t.Context(), 9, io.Discard); err == nil || !strings.Contains(err.Error(), "Postgres 9") {
		t.Fatal(err)
	}
}

func TestAnUnknownArchiveIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "postgres.txz")
	if err := os.WriteFile(path, []byte("something else"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := checkArchive(path); err == nil || !strings.Contains(err.Error(), "unknown checksum") {
		t.Fatal(err)
	}
}

func TestDownloadedServer(t *testing.T) {
	if os.Getenv("TENOR_TEST_DOWNLOAD") == "" {
		t.Skip("set TENOR_TEST_DOWNLOAD=1 to download Postgres and run it")
	}
	defer func(patterns []string) { installPatterns = patterns }(installPatterns)
	installPatterns = nil
	t.Setenv("PATH", "")
	server, err := Start(t.Context(), t.TempDir(), t.Output())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Stop() }()
	expect(t, server.URL(), "SELECT current_setting('server_version_num')::int / 10000", fmt.Sprint(downloadedVersion))
}
