package stage

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/segmentio/kafka-go"
)

const (
	// sessionTimeout is how long a dead copy keeps its partitions.
	sessionTimeout = 10 * time.Second
	heartbeatEvery = 500 * time.Millisecond
	// drainTimeout bounds work after a generation ends: heartbeats have stopped by then.
	drainTimeout = sessionTimeout / 2
	leaveTimeout = 2 * time.Second
)

// handler finishes a batch. It fails only when ctx ends or the stage must stop.
type handler func(ctx context.Context, batch []Record) ([]Rejection, error)

// consume takes part in the stage's consumer group, one generation after another.
func (p *Pipeline) consume(ctx context.Context, s Stage, lanes int, handle handler) error {
	balancer := new(countingBalancer)
	group, err := kafka.NewConsumerGroup(kafka.ConsumerGroupConfig{
		ID: p.Name(s.Name), Topics: []string{p.Name(s.From)}, Brokers: p.config.brokers(), Dialer: p.dialer,
		GroupBalancers: []kafka.GroupBalancer{balancer}, StartOffset: kafka.FirstOffset,
		SessionTimeout: sessionTimeout, RebalanceTimeout: sessionTimeout,
		HeartbeatInterval: heartbeatEvery, JoinGroupBackoff: heartbeatEvery,
	})
	if err != nil {
		return err
	}
	defer leave(group)

	ctx, stop := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stop()
	p.meters.start(s)
	watcher.Go(func() { p.watch(ctx, s) })

	for {
		var generation *kafka.Generation
		err := p.Retry(ctx, "join "+p.Name(s.Name), func(ctx context.Context) (err error) {
			generation, err = group.Next(ctx)
			return err
		})
		if err != nil {
			return nil // ctx has ended
		}
		p.Ready()
		// A generation lasts until this function returns, and so do its partitions.
		result := make(chan error)
		generation.Start(func(generationCtx context.Context) {
			ctx, end := context.WithCancel(ctx)
			defer end()
			defer context.AfterFunc(generationCtx, end)()
			go p.onNewPartitions(ctx, s, int(balancer.assigned.Load()), end)
			result <- newShift(p, s, generation, handle).run(ctx, lanes)
		})
		if err := <-result; err != nil {
			return err
		}
	}
}

// Copies counts the members of a stage's group. A killed copy stays one until its session times out.
func (p *Pipeline) Copies(ctx context.Context, s Stage) (int, error) {
	response, err := p.client.DescribeGroups(ctx, &kafka.DescribeGroupsRequest{GroupIDs: []string{p.Name(s.Name)}})
	if err != nil {
		return 0, err
	}
	group := response.Groups[0]
	if errors.Is(group.Error, kafka.GroupIdNotFound) {
		return 0, nil
	}
	return len(group.Members), group.Error
}

// leave does not wait for a join in progress, which cannot be cancelled.
func leave(group *kafka.ConsumerGroup) {
	left := make(chan struct{})
	go func() {
		_ = group.Close() // always nil
		close(left)
	}()
	select {
	case <-left:
	case <-time.After(leaveTimeout):
	}
}

// countingBalancer remembers how many partitions the group's leader handed out.
// kafka-go's own watcher counts them a moment later, and never notices one that
// was added in between.
type countingBalancer struct {
	kafka.RoundRobinGroupBalancer
	assigned atomic.Int64 // -1 unless this copy is the leader
}

// UserData is called as each join begins.
func (b *countingBalancer) UserData() ([]byte, error) {
	b.assigned.Store(-1)
	return nil, nil
}

func (b *countingBalancer) AssignGroups(members []kafka.GroupMember, partitions []kafka.Partition) kafka.GroupMemberAssignments {
	b.assigned.Store(int64(len(partitions)))
	return b.RoundRobinGroupBalancer.AssignGroups(members, partitions)
}

// onNewPartitions has the leader rejoin, which rebalances the whole group.
func (p *Pipeline) onNewPartitions(ctx context.Context, s Stage, assigned int, rejoin func()) {
	for assigned >= 0 && pause(ctx, metadataTTL/2) {
		if partitions, err := p.partitions(ctx, s.From); err == nil && len(partitions) != assigned {
			rejoin()
		}
	}
}
