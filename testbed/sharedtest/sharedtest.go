// Package sharedtest finds the public corpora, which are not part of the
// project, in the folder "shared" beside the checkout.
package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Root returns the checkout's top folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the working folder")
	return ""
}

// Path returns the path of a file in ../shared. Without it the test is
// skipped, or fails when CI is set.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI needs ../shared/%s: %v", name, err)
		}
		t.Skipf("needs ../shared/%s", name)
	}
	return path
}
