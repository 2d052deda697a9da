package scopes

import (
	"context"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"tenor/testbed/sharedtest"
)

// BenchmarkFold reads the English tweets, then trains and tests ss on one fold. Its peak memory is
// the process's, so run it alone: go test ./training/scopes -run '^$' -bench Fold -benchtime 1x
func BenchmarkFold(b *testing.B) {
	path := sharedtest.Path(b, "data/research/tweets/en.jsonl")
	ss := Variants[slices.IndexFunc(Variants, func(v Variant) bool { return v.Name == "ss" })]
	for b.Loop() {
		c, err := Read(path, "", "")
		if err == nil {
			_, err = c.Run(context.Background(), []Variant{ss}, []int{2}, func(string) {})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	peak := float64(usage.Maxrss) / 1e6
	if runtime.GOOS == "linux" {
		peak *= 1024 // it counts in KiB
	}
	b.ReportMetric(time.Duration(usage.Utime.Nano()+usage.Stime.Nano()).Seconds()/float64(b.N), "CPU-s/op")
	b.ReportMetric(peak, "peak-MB")
}
