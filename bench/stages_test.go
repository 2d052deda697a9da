package bench

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"tenor/shared/stage"
	"tenor/testbed/child"
)

// BenchmarkBacklog lets each stage in turn find the whole backlog waiting.
func BenchmarkBacklog(b *testing.B) {
	kafka := startKafka(b)
	p := newPipeline(b, kafka, "fast")
	in := p.next(*backlog)
	logged := func(topic string) float64 { return kafka.bytes(p.Name(topic)) / in.stories }
	perStory := func(cpu time.Duration) float64 { return milliseconds(cpu) / in.stories }
	brokerBefore := cpuSoFar(kafka.Pid())

	ingest := child.Start(b, p.env, program(stage.Ingest), in.path)
	var halfway, peak float64
	for ; ingest.Running(); time.Sleep(20 * time.Millisecond) {
		if peak = max(peak, peakMemory(ingest.Pid())); p.waiting(stage.NerScope) < *backlog/2 {
			halfway = peak
		}
	}
	const row = "%s | %.2f ms | %.0f | %.0f MB | %.0f MB"
	stages.add(row, "`ingest`", perStory(cpuOf(ingest.Wait())), logged(stage.NerScope.From), halfway, peak)

	for _, s := range stage.Stages {
		machineBefore, kafkaBefore, ownBefore := machineCPU(), cpuSoFar(kafka.Pid()), cpuSoFar(os.Getpid())
		process := p.start(s.Name)
		halfway, peak := p.watchMemory(s, process, *backlog)
		cpu := cpuOf(process.Stop(syscall.SIGTERM))
		stages.add(row, "`"+s.Name+"`", perStory(cpu), logged(s.To), halfway, peak)
		if s == stage.Aggregate {
			rest := machineCPU() - machineBefore - cpu - (cpuSoFar(kafka.Pid()) - kafkaBefore) - (cpuSoFar(os.Getpid()) - ownBefore)
			disk := must(strconv.ParseFloat(p.db.Rows("SELECT pg_database_size(current_database())")[0], 64))
			stages.add("Postgres | %.2f ms | %.0f | | ", perStory(rest), disk/in.stories)
		}
	}
	stages.add("Kafka | %.2f ms | | | ", perStory(cpuSoFar(kafka.Pid())-brokerBefore))

	// The default model is watched for a part of the same backlog.
	p = newPipeline(b, kafka, models[1])
	run(p.env, program(stage.Ingest), in.path)
	process := p.start(stage.NerScope.Name)
	halfway, peak = p.watchMemory(stage.NerScope, process, min(*backlog, 4*enough(models[1])))
	cpu := cpuOf(process.Stop(syscall.SIGTERM))
	done := float64(p.waiting(stage.Relevance))
	stages.add(row, "`ner-scope` with `"+models[1]+"`", milliseconds(cpu)/done, kafka.bytes(p.Name(stage.NerScope.To))/done, halfway, peak)
}

func (p *pipeline) waiting(s stage.Stage) int {
	return int(must(p.AwaitPositions(p.b.Context(), s)).Behind())
}

// watchMemory returns a stage's peak memory after half of some stories, and after all.
func (p *pipeline) watchMemory(s stage.Stage, process *child.Process, stories int) (halfway, peak float64) {
	for done := 0; done < stories; time.Sleep(200 * time.Millisecond) {
		if peak = peakMemory(process.Pid()); done < stories/2 {
			halfway = peak
		}
		if done = *backlog - p.waiting(s); !process.Running() {
			p.b.Fatalf("%s ended", s.Name)
		}
	}
	return halfway, peak
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory is in megabytes, and 0 once the process has ended.
func peakMemory(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if found := highWaterMark.FindSubmatch(status); found != nil {
		return must(strconv.ParseFloat(string(found[1]), 64)) * 1024 / 1e6
	}
	return 0
}

func cpuSoFar(pid int) time.Duration { return ticks(fmt.Sprintf("/proc/%d/stat", pid), 13, 14) }

// machineCPU is the time of all processes, which is how Postgres's many are counted.
func machineCPU() time.Duration { return ticks("/proc/stat", 1, 2, 3) }

func ticks(path string, fields ...int) (sum time.Duration) {
	all := strings.Fields(string(must(os.ReadFile(path))))
	for _, field := range fields {
		sum += time.Duration(must(strconv.Atoi(all[field]))) * 10 * time.Millisecond
	}
	return sum
}
