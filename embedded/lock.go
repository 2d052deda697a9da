package embedded

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// lockName is the file that the folder's owner locks, and in which it leaves its
// settings. The system frees the lock however the owner ends.
const lockName = "running"

func claim(dir string) (*os.File, error) {
	if _, err := os.Stat(dir); err != nil {
		// The folder holds a password, and is often made inside a repository.
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(filepath.Join(dir, lockName), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	if errors.Is(err, syscall.EAGAIN) || errors.Is(err, syscall.EACCES) {
		err = fmt.Errorf("another tenor up is using %s: give it files with tenor send, or choose another --data", dir)
	}
	if err == nil {
		err = file.Truncate(0)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Running returns the Settings of the servers that another process runs in dir,
// less any that the environment sets. Their owner must not call it: closing the
// file would free its lock.
func Running(dir string) (settings []string) {
	file, err := os.Open(filepath.Join(dir, lockName))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	if syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) != nil || lock.Type == syscall.F_UNLCK {
		return nil
	}
	saved, _ := io.ReadAll(file)
	for setting := range strings.FieldsSeq(string(saved)) {
		if name, _, _ := strings.Cut(setting, "="); os.Getenv(name) == "" {
			settings = append(settings, setting)
		}
	}
	return settings
}
