package e2e

import (
	"context"
	"flag"
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/proxy"
)

var (
	chaosSeed    = flag.Uint64("seed", 1, "seed of TestChaos's stories and order of faults")
	chaosFaults  = flag.Int("faults", 1, "least number of faults in TestChaos, which injects every kind at least once")
	chaosStories = flag.Int64("stories", 1000, "least number of stories that TestChaos has acknowledged")
	chaosOutage  = flag.Duration("outage", 4*time.Second, "how long TestChaos first makes Postgres unreachable")
)

// TestChaos runs two copies of each service on three Apache Kafka brokers and
// Postgres, breaks all of them while news flows, and audits the result.
func TestChaos(t *testing.T) {
	t.Parallel()
	c := newChaos(t)
	var deck []fault
	for rounds := 0; len(deck) < *chaosFaults; {
		round := c.faults()
		if rounds++; rounds%3 == 1 { // restarting brokers takes as long as all the rest
			round = append(round, c.brokerFaults()...)
		}
		c.random.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
		deck = append(deck, round...)
	}
	began := time.Now()
	c.inflict(deck)
	for c.sender.stories.Load() < *chaosStories {
		sofar := c.sender.stories.Load()
		child.Await(t, "more stories are acknowledged", func() bool { return c.sender.stories.Load() > sofar })
	}
	c.sender.stop()
	for _, s := range c.copies[stage.Ingest] {
		c.terminate(stage.Ingest, s) // so that no abandoned request lands during the audit
	}
	c.drain()
	t.Logf("%d faults and %d acknowledged stories in %s", len(deck), c.sender.stories.Load(), time.Since(began).Round(time.Second))
	for _, s := range stage.Stages {
		var records int64
		for _, at := range must(c.Positions(t.Context(), s)) {
			records += at.End
		}
		t.Logf("%d records on the %s topic", records, s.From)
	}

	c.checkDerived()
	if err := c.audit(c.sender.history, c.malformed); err != nil {
		t.Error(err)
	}
	password, _ := must(url.Parse(c.postgres.URL())).User.Password()
	for name, copies := range c.copies {
		for _, s := range copies {
			if name != stage.Ingest {
				c.terminate(name, s)
			}
			if log := s.Output(); strings.Contains(log, password) || strings.Contains(log, "after selling") {
				t.Errorf("%s logged a password or a story", name)
			}
		}
	}
}

// chaos is a deployment whose services reach their servers through proxies.
type chaos struct {
	*deployment
	random *rand.Rand
	sender *sender

	cluster    kafkatest.Cluster
	admin      *kgo.Client
	postgres   *ownPostgres
	toKafka    []*proxy.Proxy
	toPostgres *proxy.Proxy
	viaProxies []string

	copies    map[string][]service
	progress  map[string]progress
	malformed []string
	outages   int
}

func newChaos(t *testing.T) *chaos {
	c := &chaos{
		random: rand.New(rand.NewPCG(*chaosSeed, 1)),
		copies: map[string][]service{}, progress: map[string]progress{},
	}
	var listeners [][]kafkatest.Listener
	var brokers []string
	for range 3 {
		addr := child.FreeAddr()
		network := proxy.New(t, addr)
		c.toKafka, brokers = append(c.toKafka, network), append(brokers, network.Addr())
		listeners = append(listeners, []kafkatest.Listener{{Name: "PROXIED", Protocol: "PLAINTEXT", Addr: addr, Advertised: network.Addr()}})
	}
	c.cluster = kafkatest.StartCluster(t, listeners)
	c.postgres = startPostgres(t)
	c.deployment = deployOn(t, []string{"KAFKA_BROKERS=" + c.cluster.Brokers(), "TENOR_PARTITIONS=4"}, c.postgres.URL())
	c.admin = kafkatest.Admin(t, c.env)
	network, database := proxyPostgres(t, c.postgres.URL())
	c.toPostgres, c.viaProxies = network, []string{database, "KAFKA_BROKERS=" + strings.Join(brokers, ",")}
	for _, name := range serviceNames {
		c.copies[name] = []service{c.start(name, c.viaProxies...), c.start(name, c.viaProxies...)}
	}
	for _, s := range slices.Concat(slices.Collect(maps.Values(c.copies))...) {
		s.awaitReady(t)
	}
	c.sender = startSender(newNewsroom(*chaosSeed), c.copies[stage.Ingest])
	t.Cleanup(c.sender.stop)
	return c
}

// inflict injects each fault at a moment when it has work to disturb, and heals
// it later. Faults overlap unless they break the same thing.
func (c *chaos) inflict(deck []fault) {
	const gap = 500 * time.Millisecond
	type wound struct {
		until time.Time
		heal  func()
	}
	wounds := map[string]wound{}
	for last := time.Now(); len(deck)+len(wounds) > 0; time.Sleep(23 * time.Millisecond) { // out of step with the sender
		for target, w := range wounds {
			if time.Now().After(w.until) {
				w.heal()
				delete(wounds, target)
				last = time.Now()
			}
		}
		if time.Since(last) < gap {
			continue
		}
		if len(wounds) == 0 && time.Since(last) > child.Patience {
			c.t.Fatalf("no work is in flight for: %s", deck[0].name)
		}
		busy := map[string]bool{}
		i := slices.IndexFunc(deck, func(f fault) bool {
			if _, wounded := wounds[f.target]; wounded {
				return false
			}
			if _, asked := busy[f.disturbs]; !asked {
				busy[f.disturbs] = c.working(f.disturbs)
			}
			return busy[f.disturbs] && (f.ready == nil || f.ready())
		})
		if i >= 0 {
			c.t.Logf("%s %s", time.Now().Format(time.TimeOnly), deck[i].name)
			hold, heal := deck[i].inject()
			last, wounds[deck[i].target] = time.Now(), wound{time.Now().Add(hold), heal}
			deck = slices.Delete(deck, i, i+1)
		}
	}
}

// progress is a stage's count of finished records when it was last asked.
type progress struct {
	done int64
	seen time.Time
}

// working reports whether work is in flight: ingest has a request open, or a
// stage has records left to finish and has just finished others.
func (c *chaos) working(name string) bool {
	i := slices.IndexFunc(stage.Stages, func(s stage.Stage) bool { return s.Name == name })
	if i < 0 {
		return c.sender.open[0].Load()+c.sender.open[1].Load() > 0
	}
	was := c.progress[name]
	if time.Since(was.seen) < 250*time.Millisecond { // asking more often would load the brokers
		return false
	}
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Second)
	defer cancel()
	positions, err := c.Positions(ctx, stage.Stages[i])
	now := progress{seen: time.Now()}
	for _, at := range positions {
		now.done += at.Next
	}
	c.progress[name] = now
	return err == nil && positions.Behind() > 0 && now.done > was.done && was.done > 0 && now.seen.Sub(was.seen) < 2*time.Second
}

// terminate requires a copy to have lasted until now, and to stop cleanly.
func (c *chaos) terminate(name string, s service) {
	if !s.Running() {
		c.t.Fatalf("%s ended by itself", name)
	}
	s.Signal(syscall.SIGTERM)
	c.awaitCleanEnd(name, s)
}

func (c *chaos) awaitCleanEnd(name string, s service) {
	if state := s.Wait(); !state.Success() {
		c.t.Errorf("after SIGTERM, %s ended with %s", name, state)
	}
}
