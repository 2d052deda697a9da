// Package broker runs a Kafka-compatible broker, franz-go's kfake, inside this
// process. It listens on loopback, and what it has acknowledged survives the
// process being killed.
package broker

import (
	"cmp"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rs/zerolog"
	"github.com/twmb/franz-go/pkg/kfake"
)

// ErrInUse means that another process runs a broker in the folder.
var ErrInUse = errors.New("the broker's folder is in use")

const (
	addressName = "address"
	anyPort     = "127.0.0.1:0"
)

// Broker is a running broker.
type Broker struct {
	cluster *kfake.Cluster
	folder  *os.File // locked
}

// Start runs a broker on the data in dir, on the same port as last time if that is free.
func Start(dir string, log zerolog.Logger) (_ *Broker, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	folder, err := lock(dir, syscall.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = folder.Close() // only read
		}
	}()
	cluster, err := kfake.NewCluster(
		kfake.NumBrokers(1),
		kfake.DataDir(filepath.Join(dir, "data")),
		kfake.ListenFn(func(_, _ string) (net.Listener, error) { return listen(dir) }),
		kfake.WithLogger(errorLog{log}),
		// Stages must find their place however long the program was not run.
		kfake.BrokerConfigs(map[string]string{"offsets.retention.minutes": "52560000"}),
	)
	if err != nil {
		return nil, err
	}
	return &Broker{cluster, folder}, nil
}

// Addr returns the broker's host and port.
func (b *Broker) Addr() string { return b.cluster.ListenAddrs()[0] }

// Stop saves the broker's state and frees its folder.
func (b *Broker) Stop() error {
	b.cluster.Close()
	return b.folder.Close()
}

// Running returns the address of the broker that is running in dir, if there is one.
func Running(dir string) (addr string, ok bool) {
	folder, err := lock(dir, syscall.LOCK_SH)
	if !errors.Is(err, ErrInUse) {
		_ = folder.Close() // a nil file is harmless
		return "", false
	}
	saved, err := os.ReadFile(filepath.Join(dir, addressName))
	return string(saved), err == nil
}

// lock takes a lock that the system frees however the process ends.
func lock(dir string, how int) (*os.File, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), how|syscall.LOCK_NB); err != nil {
		_ = folder.Close() // only read
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, ErrInUse
		}
		return nil, err
	}
	return folder, nil
}

func listen(dir string) (net.Listener, error) {
	path := filepath.Join(dir, addressName)
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.Listen("tcp", cmp.Or(string(saved), anyPort))
	if err != nil {
		if listener, err = net.Listen("tcp", anyPort); err != nil {
			return nil, err
		}
	}
	if err := os.WriteFile(path, []byte(listener.Addr().String()), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

// errorLog passes on what matters to a user, such as a full disk.
type errorLog struct{ log zerolog.Logger }

func (l errorLog) Logf(level kfake.LogLevel, format string, args ...any) {
	if level == kfake.LogLevelError {
		l.log.Error().Msgf("broker: "+format, args...)
	}
}
