package stage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// health is the reasons why a service is not ready.
type health struct {
	mu      sync.Mutex
	started bool
	reasons map[string]int
}

// trouble records a reason until the returned function is called.
func (h *health) trouble(reason string) (over func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.reasons == nil {
		h.reasons = map[string]int{}
	}
	h.reasons[reason]++
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if h.reasons[reason]--; h.reasons[reason] == 0 {
			delete(h.reasons, reason)
		}
	}
}

func (h *health) troubles() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.reasons) == 0 && !h.started {
		return []string{"starting"}
	}
	return slices.Sorted(maps.Keys(h.reasons))
}

// Ready says that start-up is over. Transform and Sink call it themselves.
func (p *Pipeline) Ready() {
	p.health.mu.Lock()
	defer p.health.mu.Unlock()
	p.health.started = true
}

// ServeOps serves /healthz, /readyz and /metrics until stop is called.
func (p *Pipeline) ServeOps() (addr string, stop func(), err error) {
	listener, err := net.Listen("tcp", p.config.OpsAddr)
	if err != nil {
		return "", nil, fmt.Errorf("TENOR_OPS_ADDR: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(p.Metrics, promhttp.HandlerOpts{}))
	// An outage elsewhere leaves a service healthy: restarting it would not help.
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if troubles := p.health.troubles(); len(troubles) > 0 {
			http.Error(w, strings.Join(troubles, "\n"), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 5 * time.Minute}
	go func() { _ = server.Serve(listener) }() // returns only when closed
	return listener.Addr().String(), func() { _ = server.Close() }, nil
}

// probe asks the service at an ops address whether it is ready.
func probe(ctx context.Context, addr string) error {
	if strings.HasSuffix(addr, ":0") {
		return errors.New("TENOR_OPS_ADDR: --health needs a fixed port")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr+"/readyz", nil)
	if err != nil {
		return err
	}
	// A transport of its own ignores any proxy in the environment.
	response, err := (&http.Client{Transport: &http.Transport{}, Timeout: 3 * time.Second}).Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		reasons, _ := io.ReadAll(response.Body) // the status is answer enough
		return fmt.Errorf("not ready: %s", strings.TrimSpace(string(reasons)))
	}
	return nil
}
