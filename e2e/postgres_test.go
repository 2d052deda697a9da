package e2e

import (
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tenor/embedded/postgres"
	"tenor/shared/stage"
	"tenor/testbed/certs"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/proxy"
)

// ownPostgres is a server for a test that breaks or reconfigures it.
type ownPostgres struct {
	*postgres.Server
	t   *testing.T
	dir string
}

func startPostgres(t *testing.T) *ownPostgres {
	p := &ownPostgres{t: t, dir: t.TempDir()}
	p.start()
	t.Cleanup(func() { _ = p.Stop() })
	return p
}

func (p *ownPostgres) start() { p.Server = must(postgres.Start(p.t.Context(), p.dir, io.Discard)) }

func (p *ownPostgres) file(name string) string { return filepath.Join(p.dir, "cluster", "data", name) }

func (p *ownPostgres) kill() {
	pid, _, _ := strings.Cut(string(must(os.ReadFile(p.file("postmaster.pid")))), "\n")
	if err := syscall.Kill(must(strconv.Atoi(pid)), syscall.SIGKILL); err != nil {
		p.t.Fatal(err)
	}
	_ = p.Stop() // reports the signal
}

// configure writes a file of the data folder, for the server's account alone.
func (p *ownPostgres) configure(name string, content []byte) {
	owner := must(os.Stat(p.file("."))).Sys().(*syscall.Stat_t)
	if err := os.WriteFile(p.file(name), content, 0o600); err != nil {
		p.t.Fatal(err)
	}
	if err := os.Chown(p.file(name), int(owner.Uid), int(owner.Gid)); err != nil {
		p.t.Fatal(err)
	}
}

func TestPostgresOverTLS(t *testing.T) {
	t.Parallel()
	server, identity, stranger := startPostgres(t), certs.New(t, "postgres"), certs.New(t, "stranger")
	server.configure("server.crt", must(os.ReadFile(identity.Cert)))
	server.configure("server.key", must(os.ReadFile(identity.Key)))
	server.configure("postgresql.auto.conf", []byte("ssl = on\n"))
	if err := server.Stop(); err != nil {
		t.Fatal(err)
	}
	server.start()
	trusting := func(authority certs.Identity) string {
		address := must(url.Parse(server.URL()))
		address.RawQuery = url.Values{"sslmode": {"verify-full"}, "sslrootcert": {authority.Cert}}.Encode()
		return address.String()
	}
	d := deployOn(t, kafkatest.Env(t), trusting(identity))

	wary := d.start(stage.Aggregate.Name, "DATABASE_URL="+trusting(stranger))
	child.Await(t, "the certificate is refused", func() bool { return strings.Contains(wary.Output(), "unknown authority") })
	if password, _ := must(url.Parse(server.URL())).User.Password(); strings.Contains(wary.Output(), password) {
		t.Error("the password was logged")
	}

	d.startStages()
	tenor(d.env, "send", examples).succeeds(t)
	d.drain()
	d.db.Expect("SELECT count(*) FROM tenor.stories", "23")
	d.db.Expect("SELECT bool_and(ssl), count(*) > 1 FROM pg_stat_ssl", "t|t")
}

// proxyPostgres returns a proxy to a database's server, and the setting that sends a service through it.
func proxyPostgres(t *testing.T, database string) (*proxy.Proxy, string) {
	address := must(url.Parse(database))
	network := proxy.New(t, address.Host)
	address.Host = network.Addr()
	return network, "DATABASE_URL=" + address.String()
}
