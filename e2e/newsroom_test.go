package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"syscall"
	"time"
)

// send is a story, a correction or a retraction. Its id and time of update name it.
type send struct {
	ID        string    `json:"id"`
	Source    string    `json:"source"`
	Title     string    `json:"title,omitempty"`
	Text      string    `json:"text,omitempty"`
	Published time.Time `json:"published_at"`
	Updated   time.Time `json:"updated_at"`
	Retracted bool      `json:"retracted,omitempty"`
}

// sendsStored lists the sends in Postgres as names does.
const sendsStored = "SELECT story_id, extract(epoch FROM updated_at)::bigint FROM tenor.story_revisions"

func (s send) name() string { return fmt.Sprintf("%s|%d", s.ID, s.Updated.Unix()) }

func names(sends []send) (all []string) {
	for _, s := range sends {
		all = append(all, s.name())
	}
	return all
}

func jsonLines(sends []send) []byte {
	var lines []byte
	for _, s := range sends {
		lines = append(append(lines, must(json.Marshal(s))...), '\n')
	}
	return lines
}

// newsroom invents short stories, and copies, corrects and retracts some of them.
type newsroom struct {
	random  *rand.Rand
	stories []send
}

func newNewsroom(seed uint64) *newsroom { return &newsroom{random: rand.New(rand.NewPCG(seed, 0))} }

var (
	companies = strings.Fields("Boeing Nike Microsoft Intel Pfizer Walmart Chevron Netflix Tesla Oracle Starbucks FedEx Qualcomm Nvidia Caterpillar Merck")
	events    = []string{"beat estimates", "cut its forecast", "won an order", "missed estimates", "raised its dividend", "recalled products", "named a director", "reported a loss"}
	goods     = strings.Fields("engines chips shoes vaccines servers trucks coffee software batteries sensors pumps cables turbines screens routers valves")
	places    = strings.Fields("Ohio Texas Japan Brazil Canada France India Mexico Spain Chile Kenya Norway Poland Peru Egypt Italy")
)

func (n *newsroom) next(count int) []send {
	sends := make([]send, count)
	for i := range sends {
		sends[i] = n.one()
	}
	return sends
}

func (n *newsroom) one() send {
	pick := func(from []string) string { return from[n.random.IntN(len(from))] }
	published := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(len(n.stories)) * 30 * time.Second)
	s := send{ID: fmt.Sprintf("story-%d", len(n.stories)), Source: "invented", Published: published, Updated: published}
	s.Title = fmt.Sprintf("%s %s on %s in %s", pick(companies), pick(events), pick(goods), pick(places))
	s.Text = fmt.Sprintf("%s after selling %d %s for $%d million. In %s, %s %s as orders for %s reached %d.",
		s.Title, n.random.IntN(9000), pick(goods), n.random.IntN(900), pick(places), pick(companies), pick(events), pick(goods), n.random.IntN(9000))

	if chance := n.random.IntN(100); chance < 20 && len(n.stories) > 0 {
		earlier := &n.stories[len(n.stories)-1-n.random.IntN(min(len(n.stories), 1000))]
		switch earlier.Updated = earlier.Updated.Add(time.Second); {
		case chance < 10:
			earlier.Text += fmt.Sprintf(" %s %s.", pick(companies), pick(events))
			return *earlier
		case chance < 15:
			return send{ID: earlier.ID, Source: earlier.Source, Published: earlier.Published, Updated: earlier.Updated, Retracted: true}
		}
		s.Source, s.Title, s.Text = "reprint", earlier.Title, earlier.Text
	}
	n.stories = append(n.stories, s)
	return s
}

// result is what a sender can know of a request.
type result string

const (
	acknowledged result = "was acknowledged"
	failed       result = "failed"
	unknown      result = "has an unknown outcome"
)

func post(client *http.Client, url string, sends []send) result {
	response, err := client.Post(url, "application/x-ndjson", bytes.NewReader(jsonLines(sends)))
	if errors.Is(err, syscall.ECONNREFUSED) {
		return failed
	} else if err != nil {
		return unknown
	}
	defer func() { _ = response.Body.Close() }()
	_, _ = io.Copy(io.Discard, response.Body)
	if response.StatusCode == http.StatusOK {
		return acknowledged
	}
	return unknown
}
