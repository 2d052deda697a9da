package kafkatest

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/segmentio/kafka-go"

	"tenor/testbed/child"
)

//go:embed kafka.sh
var script []byte

// Listener is a way into a broker besides its plain one.
type Listener struct {
	Name, Protocol   string
	Addr, Advertised string
}

// Node is one Apache Kafka process, both broker and controller.
type Node struct {
	*child.Process
	// Addr is its plain listener, which the brokers also use among themselves.
	Addr string
}

// Cluster is Apache Kafka for a test that breaks or reconfigures it. Node i has the id i+1.
type Cluster []Node

// StartCluster starts a node for each list of listeners, with more server properties.
// It needs Java and Maven, so it skips the test unless TENOR_TEST_KAFKA is set.
func StartCluster(t testing.TB, listeners [][]Listener, properties ...string) Cluster {
	t.Helper()
	if os.Getenv("TENOR_TEST_KAFKA") == "" {
		t.Skip("needs Apache Kafka: run .ci/test")
	}
	path := filepath.Join(t.TempDir(), "kafka.sh")
	if err := os.WriteFile(path, script, 0o600); err != nil {
		t.Fatal(err)
	}
	cluster := make(Cluster, len(listeners))
	controllers, voters := make([]string, len(cluster)), make([]string, len(cluster))
	for i := range cluster {
		controllers[i] = child.FreeAddr()
		voters[i] = fmt.Sprintf("%d@%s", i+1, controllers[i])
	}
	for i := range cluster {
		addr := child.FreeAddr()
		args := []string{
			"sh", path, t.TempDir(), "0",
			fmt.Sprintf("node.id=%d", i+1),
			"controller.quorum.voters=" + strings.Join(voters, ","),
			fmt.Sprintf("offsets.topic.replication.factor=%d", len(cluster)),
		}
		args = append(args, listenerProperties(append([]Listener{
			{"PLAINTEXT", "PLAINTEXT", addr, addr},
			{"CONTROLLER", "PLAINTEXT", controllers[i], controllers[i]},
		}, listeners[i]...))...)
		cluster[i] = Node{child.Start(t, nil, append(args, properties...)...), addr}
	}
	cluster.AwaitWhole(t)
	return cluster
}

func listenerProperties(listeners []Listener) []string {
	var bound, advertised, protocols []string
	for _, l := range listeners {
		bound = append(bound, l.Name+"://"+l.Addr)
		advertised = append(advertised, l.Name+"://"+l.Advertised)
		protocols = append(protocols, l.Name+":"+l.Protocol)
	}
	return []string{
		"listeners=" + strings.Join(bound, ","),
		"advertised.listeners=" + strings.Join(advertised, ","),
		"listener.security.protocol.map=" + strings.Join(protocols, ","),
	}
}

// Brokers is the value of KAFKA_BROKERS for the plain listeners.
func (c Cluster) Brokers() string {
	addrs := make([]string, len(c))
	for i, node := range c {
		addrs[i] = node.Addr
	}
	return strings.Join(addrs, ",")
}

// AwaitWhole waits until every node sees all the others, and every replica is in sync.
func (c Cluster) AwaitWhole(t testing.TB) {
	t.Helper()
	for i, node := range c {
		child.Await(t, fmt.Sprintf("broker %d is in sync", i+1), func() bool {
			if !node.Running() {
				t.Fatalf("broker %d has ended", i+1)
			}
			return node.sees(len(c))
		})
	}
}

func (n Node) sees(brokers int) bool {
	conn, err := kafka.Dial("tcp", n.Addr)
	if err != nil {
		return false
	}
	defer func() { _ = conn.Close() }()
	if seen, err := conn.Brokers(); err != nil || len(seen) != brokers {
		return false
	}
	partitions, err := conn.ReadPartitions()
	for _, p := range partitions {
		if len(p.Isr) < len(p.Replicas) {
			return false
		}
	}
	return err == nil
}
