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

	"github.com/rs/zerolog"
	"github.com/twmb/franz-go/pkg/kfake"
)

const anyPort = "127.0.0.1:0"

// Broker is a running broker.
type Broker struct{ cluster *kfake.Cluster }

// Start runs a broker on the data in dir, on the same port as last time if
// that is free. The caller sees to it that no other broker uses dir.
func Start(dir string, log zerolog.Logger) (*Broker, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	cluster, err := kfake.NewCluster(
		kfake.NumBrokers(1),
		kfake.DataDir(filepath.Join(dir, "data")),
		kfake.ListenFn(func(_, _ string) (net.Listener, error) { return listen(filepath.Join(dir, "address")) }),
		kfake.WithLogger(errorLog{log}),
		// Stages must find their place however long the program was not run.
		kfake.BrokerConfigs(map[string]string{"offsets.retention.minutes": "52560000"}),
	)
	if err != nil {
		return nil, err
	}
	return &Broker{cluster}, nil
}

// Addr returns the broker's host and port.
func (b *Broker) Addr() string { return b.cluster.ListenAddrs()[0] }

// Stop saves the broker's state.
func (b *Broker) Stop() { b.cluster.Close() }

// listen keeps its address in the file at path.
func listen(path string) (net.Listener, error) {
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
