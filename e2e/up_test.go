package e2e

import (
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"tenor/embedded/postgres"
	"tenor/services/aggregate/storetest"
	"tenor/testbed/child"
	"tenor/testbed/sharedtest"
)

// running is a tenor up that has said how to connect.
type running struct {
	*child.Process
	database, stories, explorer string
}

func up(t *testing.T, data string, files ...string) running {
	t.Helper()
	p := child.Start(t, []string{"INGEST_ADDR=127.0.0.1:0", "EXPLORER_ADDR=127.0.0.1:0"}, append([]string{program("tenor"), "up", "--data", data}, files...)...)
	child.Await(t, "tenor up is running", func() bool { return !p.Running() || strings.Contains(p.Output(), "Ctrl-C stops") })
	if !p.Running() {
		t.Fatal("tenor up has ended")
	}
	find := func(pattern string) string { return regexp.MustCompile(pattern).FindString(p.Output()) }
	return running{p, find(`postgres://[^"]+`), find(`http://\S+/stories`), find(`http://\S+`)}
}

func (r running) postgresListens() bool {
	conn, err := net.Dial("tcp", must(url.Parse(r.database)).Host)
	return err == nil && conn.Close() == nil
}

func TestUpServesCommandsAndStopsCleanly(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "a folder")
	r := up(t, data, examples)
	says(t, r.Output(), "Boeing BA")
	if password := must(pgx.ParseConfig(must(postgres.SavedURL(filepath.Join(data, "postgres"))))).Password; strings.Contains(r.Output(), password) {
		t.Error("the password was printed")
	}
	says(t, get(r.explorer+"/?q=Boeing"), "Boeing", "BA")
	db := storetest.Connect(t, r.database)
	checkAgainstAnalyze(t, db, examples)

	tenor(nil, "up", "--data", data).fails(t, "another tenor up is using")
	tenor(nil, "send", "--data", data, writeFile(t, "late.jsonl", `{"id": "late", "title": "Nike wins an order", "published_at": "2026-03-03T12:00:00Z"}`)).succeeds(t)
	child.Await(t, "the story is stored", func() bool { return len(db.Rows("SELECT FROM tenor.stories WHERE story_id = 'late'")) == 1 })
	tenor(nil, "status", "--data", data).succeeds(t, "ner-scope 1 ", "dead letters: 0")
	tenor(nil, "status", "--data", data, "late").succeeds(t, "stored", "Nike wins an order")

	if state := r.Stop(syscall.SIGINT); !state.Success() || r.postgresListens() {
		t.Errorf("after Ctrl-C: %v, and Postgres listens: %v", state, r.postgresListens())
	}
	tenor(nil, "status", "--data", data).fails(t, "no tenor up is running")
}

func TestUpSurvivesBeingKilled(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	r := up(t, data)
	source := newNewsroom(1)
	var sent []send
	for range 4 {
		batch := source.next(500)
		if result := post(http.DefaultClient, r.stories, batch); result != acknowledged {
			t.Fatalf("the request %s", result)
		}
		sent = append(sent, batch...)
	}
	stored := len(storetest.Connect(t, r.database).Rows(sendsStored))
	r.Stop(syscall.SIGKILL)
	if stored == len(sent) {
		t.Fatal("no work was in flight")
	}
	child.Await(t, "Postgres has followed its owner", func() bool { return !r.postgresListens() })

	db := storetest.Connect(t, up(t, data).database)
	if err := differ(db.Rows(sendsStored), names(sent)); err != nil {
		t.Error(err)
	}
	db.CheckRollups()
}

func TestUpOnceUsesGivenServersAndReportsRefusals(t *testing.T) {
	t.Parallel()
	d := deploy(t)
	data := filepath.Join(t.TempDir(), "unused")
	bad := writeFile(t, "bad.jsonl", `{"title": "Nike wins an order", "published_at": "2026-03-03T12:00:00Z"}`+"\n{\"title\": \n")
	tenor(d.env, "up", "--once", "--data", data, examples, bad).fails(t, "bad.jsonl:2", "Boeing BA", "dead-lettered")
	d.db.Expect("SELECT count(*) FROM tenor.stories", "24")
	d.checkDerived()
	if made := must(filepath.Glob(data)); made != nil {
		t.Errorf("%s was made", made)
	}
	tenor(d.env, "up", "--once", "--model", "no-such-model", examples).fails(t, "no-such-model")
}

func TestInstalledFromACloneRunsWithoutIt(t *testing.T) {
	t.Parallel()
	root, checkout, installed, elsewhere := sharedtest.Root(t), t.TempDir(), t.TempDir(), t.TempDir()
	if exec.Command("git", "-C", root, "ls-files", "--error-unmatch", "go.mod").Run() != nil {
		t.Skip("needs a git checkout")
	}
	execute(exec.Command("git", "clone", "--quiet", "--depth=1", "file://"+root, checkout)).succeeds(t)
	execute(exec.Command("go", "-C", checkout, "install", "./cmd/...", "./services/..."), "GOBIN="+installed).succeeds(t)
	execute(exec.Command("rm", "-rf", checkout)).succeeds(t)

	for _, name := range serviceNames {
		execute(exec.Command(filepath.Join(installed, name), "--help")).succeeds(t, "KAFKA_BROKERS")
	}
	cmd := exec.Command(filepath.Join(installed, "tenor"), "up", "--once", must(filepath.Abs(examples)))
	cmd.Dir = elsewhere
	execute(cmd, "TENOR_MODEL=").succeeds(t, "Boeing BA")
}
