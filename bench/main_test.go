// Package bench times the built programs beside their peers. Run it with bench/run.
package bench

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tenor/testbed/pgtest"
)

var (
	newsFile = flag.String("news", "", "the file of news to time on")
	python   = flag.String("python", "python3", "a Python that has the peers' packages")
	backlog  = flag.Int("backlog", 100_000, "stories that each stage finds waiting")
)

// work holds the programs and their inputs.
var work string

func TestMain(m *testing.M) {
	defer pgtest.Stop()
	work = must(os.MkdirTemp("", "tenor-bench-"))
	defer func() { _ = os.RemoveAll(work) }()
	m.Run()
	for _, t := range []*table{&versus, &limits, &growth, &stages} {
		t.print()
	}
}

var build = sync.OnceFunc(func() { run(nil, "go", "build", "-o", work, "../cmd/...", "../services/...") })

func program(name string) string {
	build()
	return filepath.Join(work, name)
}

// spent is the time that a program took.
type spent struct{ cpu, wall time.Duration }

// run runs a program to its end, and discards its output.
func run(env []string, args ...string) spent {
	var stderr strings.Builder
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		panic(fmt.Sprint(args, ": ", err, "\n", stderr.String()))
	}
	return spent{cpuOf(cmd.ProcessState), time.Since(start)}
}

func cpuOf(p *os.ProcessState) time.Duration { return p.UserTime() + p.SystemTime() }

func quantile(times []time.Duration, q float64) time.Duration {
	slices.Sort(times)
	return times[int(q*float64(len(times)-1))]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// table is Markdown: a header, and the rows that benchmarks add.
type table struct {
	header string
	rows   []string
}

var (
	versus = table{header: "path | Tenor, a second | peer | its rate | ratio"}
	limits = table{header: "measure | result"}
	growth = table{header: "story | model | 1× | 10× | 100×"}
	stages = table{header: "stage | CPU a story | bytes written a story | memory halfway | memory at its peak"}
)

func (t *table) add(format string, args ...any) {
	t.rows = append(t.rows, fmt.Sprintf(format, args...))
}

func (t *table) print() {
	if len(t.rows) > 0 {
		rule := strings.Repeat("--- | ", strings.Count(t.header, "|")) + "---"
		fmt.Printf("\n| %s |\n", strings.Join(slices.Concat([]string{t.header, rule}, t.rows), " |\n| "))
	}
}

func compare(path, unit string, ours float64, peer string, theirs float64) {
	versus.add("%s | %.0f %s | %s | %.*f | %.1f", path, ours, unit, peer, max(0, 3-len(fmt.Sprint(int(theirs)))), theirs, ours/theirs)
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
