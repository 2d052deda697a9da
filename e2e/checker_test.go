package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
	"tenor/testbed/proxy"
)

// audit says how a drained pipeline has broken its promise, given what was sent
// to ingest and the malformed records that were put on its topics.
func (d *deployment) audit(history []*request, malformed []string) error {
	stored := map[string]bool{}
	for _, name := range d.db.Rows(sendsStored) {
		stored[name] = true
	}
	var landed []send
	var lost, phantoms []string
	outcomes := map[result]int{}
	for _, r := range history {
		outcomes[r.result] += len(r.sends)
		for _, s := range r.sends {
			switch isStored := stored[s.name()]; {
			case !isStored && r.result == acknowledged:
				lost = append(lost, s.name())
			case isStored && r.result == failed:
				phantoms = append(phantoms, s.name())
			}
			if r.result == acknowledged || r.result == unknown && stored[s.name()] {
				landed = append(landed, s)
			}
		}
	}
	d.t.Logf("sends: %d acknowledged, %d failed, %d unknown of which %d landed; %d lost",
		outcomes[acknowledged], outcomes[failed], outcomes[unknown], len(landed)-outcomes[acknowledged], len(lost))

	var problems []error
	if len(lost) > 0 {
		problems = append(problems, fmt.Errorf("%d acknowledged sends were lost, such as %s", len(lost), lost[0]))
	}
	if len(phantoms) > 0 {
		problems = append(problems, fmt.Errorf("%d failed sends were stored, such as %s", len(phantoms), phantoms[0]))
	}
	if err := differ(d.deadValues(), malformed); err != nil {
		problems = append(problems, fmt.Errorf("among the dead letters, %w", err))
	}

	clean := deployOn(d.t, append(slices.Clone(d.env), "TENOR_PREFIX="+strings.TrimSuffix(d.Name(""), ".")+"-clean"), pgtest.New(d.t))
	clean.startStages()
	tenor(clean.env, "send", writeFile(d.t, "landed.jsonl", string(jsonLines(landed)))).succeeds(d.t)
	clean.drain()
	want := views(clean.db, "received_at", "available_at")
	if err := differ(views(d.db, "received_at", "available_at"), want); err != nil {
		problems = append(problems, fmt.Errorf("against a clean run, %w", err))
	}
	d.t.Logf("compared %d rows of the views with a clean run's", len(want))
	return errors.Join(problems...)
}

// deadValues lists the bytes of the dead letters, once each.
func (d *deployment) deadValues() (values []string) {
	for _, r := range kafkatest.Read(d.t, d.Pipeline, message.TopicDeadLetters) {
		values = append(values, string(must(message.Decode[message.DeadLetter](r.Value)).Value))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func TestAuditCatchesAStageThatCommitsBeforeItWrites(t *testing.T) {
	t.Parallel()
	database := pgtest.New(t)
	d := deployOn(t, kafkatest.Env(t), database)
	network, viaProxy := proxyPostgres(t, database)
	d.start(stage.NerScope.Name)
	d.start(stage.Relevance.Name)
	hasty := d.startProgram(buildHastyAggregate(t), viaProxy)
	hasty.awaitReady(t)

	network.Set(proxy.LoseAll)
	sends := newNewsroom(1).next(100)
	tenor(d.env, "send", writeFile(t, "news.jsonl", string(jsonLines(sends)))).succeeds(t)
	child.Await(t, "an offset is committed", func() bool {
		positions, _ := d.Positions(t.Context(), stage.Aggregate)
		return slices.ContainsFunc(positions, func(p stage.Position) bool { return p.Next > 0 })
	})
	hasty.Stop(syscall.SIGKILL)
	network.Cut()
	d.start(stage.Aggregate.Name)
	d.drain()

	says(t, fmt.Sprint(d.audit([]*request{{sends, acknowledged}}, nil)), "acknowledged sends were lost", "against a clean run")
}

// buildHastyAggregate compiles the fault into the real runner, so that the product needs no switch for it.
func buildHastyAggregate(t *testing.T) string {
	const handle = "rejections, err := s.handle(draining, batch)"
	path := must(filepath.Abs("../shared/stage/shift.go"))
	before, after, found := strings.Cut(string(must(os.ReadFile(path))), handle)
	if !found {
		t.Fatalf("%s no longer has %q", path, handle)
	}
	hasty := writeFile(t, "shift.go", before+"s.finish(parcels); s.commit(); "+handle+after)
	overlay := writeFile(t, "overlay.json", string(must(json.Marshal(map[string]any{"Replace": map[string]string{path: hasty}}))))
	built := filepath.Join(t.TempDir(), "aggregate")
	execute(exec.Command("go", "build", "-overlay", overlay, "-o", built, "../services/aggregate")).succeeds(t)
	return built
}
