package e2e

import (
	"fmt"
	"net/url"
	"syscall"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/proxy"
)

// fault is one way to break the pipeline.
type fault struct {
	name     string
	target   string      // what it breaks
	disturbs string      // the stage that must have work in flight
	ready    func() bool // any further condition
	inject   injection
}

// injection breaks something, and says for how long and how to mend it.
type injection func() (hold time.Duration, heal func())

// outlastsSession is long enough for a consumer group to drop a silent member.
const outlastsSession = 12 * time.Second

// faults returns one fault of every kind but those of brokerFaults.
func (c *chaos) faults() (all []fault) {
	for _, name := range serviceNames {
		all = append(all, c.serviceFaults(name)...)
	}
	onPostgres := func(name string, inject injection) fault {
		return fault{name: name, target: "Postgres", disturbs: stage.Aggregate.Name, inject: inject}
	}
	anyStage := stage.Stages[c.random.IntN(len(stage.Stages))]
	return append(all,
		c.onKafka("lose Kafka's acknowledgements", c.lose(proxy.LoseReplies, time.Second, c.toKafka...)),
		c.onKafka("cut connections to Kafka", cut(c.toKafka...)),
		c.onKafka("add a partition to "+anyStage.From, c.grow(anyStage)),
		c.onKafka("write malformed records", c.poison),
		onPostgres("lose Postgres's acknowledgements", c.lose(proxy.LoseReplies, time.Second, c.toPostgres)),
		onPostgres("cut connections to Postgres", cut(c.toPostgres)),
		onPostgres("make Postgres unreachable", c.isolatePostgres),
		onPostgres("kill Postgres", c.stopPostgres(func() { c.postgres.kill() })),
		onPostgres("restart Postgres", c.stopPostgres(func() { _ = c.postgres.Stop() })),
	)
}

func (c *chaos) brokerFaults() []fault {
	anyStage := stage.Stages[c.random.IntN(len(stage.Stages))]
	return []fault{
		c.onKafka("kill and restart every broker", c.killBrokers),
		c.onKafka("kill a leader of "+anyStage.From, c.killLeader(anyStage)),
	}
}

func (c *chaos) onKafka(name string, inject injection) fault {
	return fault{name: name, target: "Kafka", disturbs: serviceNames[c.random.IntN(len(serviceNames))], inject: inject}
}

func (c *chaos) serviceFaults(name string) []fault {
	onCopy := func(verb string, signal syscall.Signal, hold time.Duration, heal func(service)) fault {
		i := c.random.IntN(len(c.copies[name]))
		s := c.copies[name][i]
		ready := func() bool {
			if !s.Running() {
				c.t.Fatalf("%s ended by itself", name)
			}
			return s.get("/readyz") == "ok\n" && (name != stage.Ingest || c.sender.open[i].Load() > 0)
		}
		return fault{verb + " " + name, name, name, ready, func() (time.Duration, func()) {
			s.Signal(signal)
			return hold, func() { heal(s) }
		}}
	}
	faults := []fault{
		onCopy("SIGKILL", syscall.SIGKILL, time.Second, func(s service) {
			s.Wait()
			s.Restart()
		}),
		onCopy("SIGTERM", syscall.SIGTERM, 2*time.Second, func(s service) {
			c.awaitCleanEnd(name, s)
			s.Restart()
		}),
		onCopy("SIGSTOP", syscall.SIGSTOP, outlastsSession, func(s service) { s.Signal(syscall.SIGCONT) }),
	}
	if name == stage.Ingest { // its copies know nothing of one another
		return faults
	}
	return append(faults, fault{name: "a third " + name + " joins and leaves", target: name, disturbs: name, inject: func() (time.Duration, func()) {
		third := c.start(name, c.viaProxies...)
		child.Await(c.t, "the copy has started", func() bool { return third.get("/healthz") == "ok\n" })
		return 3 * time.Second, func() { c.terminate(name, third) }
	}})
}

func cut(networks ...*proxy.Proxy) injection {
	return func() (time.Duration, func()) {
		for _, network := range networks {
			network.Cut()
		}
		return 0, func() {}
	}
}

func (c *chaos) lose(mode proxy.Mode, hold time.Duration, networks ...*proxy.Proxy) injection {
	lost := func() (bytes int64) {
		for _, network := range networks {
			bytes += network.Lost()
		}
		return bytes
	}
	return func() (time.Duration, func()) {
		before := lost()
		for _, network := range networks {
			network.Set(mode)
		}
		return hold, func() {
			child.Await(c.t, "bytes have been lost", func() bool { return lost() > before })
			for _, network := range networks {
				network.Set(proxy.Pass)
				network.Cut()
			}
		}
	}
}

func (c *chaos) isolatePostgres() (time.Duration, func()) {
	hold := min(*chaosOutage, 4*time.Second)
	if c.outages++; c.outages == 1 {
		hold = *chaosOutage
	}
	return c.lose(proxy.LoseAll, hold, c.toPostgres)()
}

func (c *chaos) stopPostgres(stop func()) injection {
	return func() (time.Duration, func()) {
		stop()
		return time.Second, func() {
			c.postgres.start()
			c.toPostgres.Retarget(must(url.Parse(c.postgres.URL())).Host)
		}
	}
}

func (c *chaos) grow(s stage.Stage) injection {
	return func() (time.Duration, func()) {
		kafkatest.Grow(c.t, c.admin, c.Name(s.From), len(c.leaders(s))+1)
		return 3 * time.Second, func() {} // until no client has the old count cached
	}
}

func (c *chaos) poison() (time.Duration, func()) {
	for _, s := range stage.Stages {
		value := fmt.Sprintf("malformed %d", len(c.malformed))
		if err := c.Write(kafkatest.Context(c.t), s.From, stage.Record{Key: []byte(value), Value: []byte(value)}); err != nil {
			c.t.Fatal(err)
		}
		c.malformed = append(c.malformed, value)
	}
	return 0, func() {}
}

func (c *chaos) killBrokers() (time.Duration, func()) {
	for _, node := range c.cluster {
		node.Signal(syscall.SIGKILL)
	}
	return 0, func() {
		for _, node := range c.cluster {
			node.Wait()
			node.Restart()
		}
		c.cluster.AwaitWhole(c.t)
	}
}

// killLeader leaves a broker dead until another has taken over its partition.
func (c *chaos) killLeader(s stage.Stage) injection {
	return func() (time.Duration, func()) {
		leader := c.leaders(s)[0]
		c.cluster[leader-1].Stop(syscall.SIGKILL)
		return outlastsSession, func() {
			child.Await(c.t, "another broker leads", func() bool { return c.leaders(s)[0] != leader })
			c.cluster[leader-1].Restart()
			c.cluster.AwaitWhole(c.t)
		}
	}
}

// leaders waits until each partition of a stage's input has a leader, and returns their ids.
func (c *chaos) leaders(s stage.Stage) (ids []int32) {
	request := kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: new(c.Name(s.From))}}}
	child.Await(c.t, "every partition has a leader", func() bool {
		response, err := request.RequestWith(c.t.Context(), c.admin)
		if err != nil {
			return false
		}
		ids = make([]int32, len(response.Topics[0].Partitions))
		for _, p := range response.Topics[0].Partitions {
			if ids[p.Partition] = p.Leader; p.Leader < 0 {
				return false
			}
		}
		return len(ids) > 0
	})
	return ids
}
