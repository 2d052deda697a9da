// Package e2e tests the built programs together, as users and operators meet them.
package e2e

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tenor/testbed/pgtest"
)

// examples has 24 records: 23 stories and a correction.
const examples = "../examples/news.jsonl"

// bin holds the programs. They are built without the race detector, which would make a large run take minutes.
var bin string

func TestMain(m *testing.M) {
	defer pgtest.Stop()
	// A test must never reach the pipeline of whoever runs it.
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		if family, _, _ := strings.Cut(name, "_"); strings.Contains(" KAFKA DATABASE EXPLORER INGEST TENOR ", " "+family+" ") && !strings.HasPrefix(name, "TENOR_TEST_") {
			_ = os.Unsetenv(name)
		}
	}
	var err error
	if bin, err = os.MkdirTemp("", "tenor-e2e-"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	if out, err := exec.Command("go", "build", "-o", bin, "../cmd/...", "../services/...").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	_ = os.Setenv("TENOR_MODEL", "fast")
	m.Run()
}

func program(name string) string { return filepath.Join(bin, name) }

// outcome is how a command ended.
type outcome struct {
	stdout, stderr string
	err            error
}

func execute(cmd *exec.Cmd, env ...string) outcome {
	var stdout, stderr bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), &stdout, &stderr
	err := cmd.Run()
	return outcome{stdout.String(), stderr.String(), err}
}

func tenor(env []string, args ...string) outcome {
	return execute(exec.Command(program("tenor"), args...), env...)
}

// succeeds checks the status and that the output has all the phrases. It returns standard output.
func (o outcome) succeeds(t *testing.T, phrases ...string) string {
	t.Helper()
	if o.err != nil {
		t.Fatalf("%v\n%s%s", o.err, o.stdout, o.stderr)
	}
	says(t, o.stdout+o.stderr, phrases...)
	return o.stdout
}

func (o outcome) fails(t *testing.T, phrases ...string) {
	t.Helper()
	if o.err == nil {
		t.Fatalf("the command succeeded:\n%s%s", o.stdout, o.stderr)
	}
	says(t, o.stdout+o.stderr, phrases...)
}

// says ignores how the output's columns are padded.
func says(t *testing.T, output string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), phrase) {
			t.Errorf("want %q in:\n%s", phrase, output)
		}
	}
}

func needs(t *testing.T, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skip("needs " + tool)
	}
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// must panics on an error in setting a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
