package e2e

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	sendsPerRequest = 15
	requestEvery    = 100 * time.Millisecond
	// maxOpen slows the sender to what a copy can take.
	maxOpen = 3
)

// sender posts a steady stream to the copies of ingest in turn. It never tries
// again, which would hide a loss, and records what it learns of each request.
type sender struct {
	open []atomic.Int32 // requests awaiting an answer, by copy
	// stop waits for the open requests, after which history may be read.
	stop    func()
	stories atomic.Int64
	history []*request
}

type request struct {
	sends  []send
	result result
}

func startSender(source *newsroom, copies []service) *sender {
	s := &sender{open: make([]atomic.Int32, len(copies))}
	client := &http.Client{Timeout: 10 * time.Second, Transport: &http.Transport{}}
	stopped := make(chan struct{})
	var requests sync.WaitGroup
	s.stop = sync.OnceFunc(func() {
		close(stopped)
		requests.Wait()
	})
	requests.Go(func() {
		for turn := 0; ; turn = (turn + 1) % len(copies) {
			select {
			case <-stopped:
				return
			case <-time.After(requestEvery):
			}
			if s.open[turn].Load() >= maxOpen {
				continue
			}
			r, i := &request{sends: source.next(sendsPerRequest)}, turn
			s.history = append(s.history, r)
			requests.Go(func() {
				s.open[i].Add(1)
				defer s.open[i].Add(-1)
				if r.result = post(client, "http://"+copies[i].ingest+"/stories", r.sends); r.result == acknowledged {
					s.stories.Add(r.newStories())
				}
			})
		}
	})
	return s
}

func (r *request) newStories() (n int64) {
	for _, s := range r.sends {
		if s.Updated.Equal(s.Published) {
			n++
		}
	}
	return n
}
