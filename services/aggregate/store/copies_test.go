package store_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"tenor/services/aggregate/copies"
)

const links = `SELECT s.story_id, first.story_id FROM tenor.stories s LEFT JOIN tenor.stories first ON first.story_key = s.copy_of ORDER BY 1`

func TestCopiesCountOnceAndFollowTheFirstReport(t *testing.T) {
	f := newFixture(t)
	text := report("Acme", "412")
	f.write(tell(story{ID: "c", Title: "Fastener sales hold", Text: "LONDON (Wire) - " + text + " Sign up for our newsletter.", PublishedAt: at(2)}, company("Acme", 0.5)))
	f.write(tell(story{ID: "b", Title: "Acme keeps forecast", Text: strings.Replace(text, "held up", "stayed firm", 1), PublishedAt: at(1)}, company("Acme", 0.5)))
	f.Expect(links, "b|", "c|b")
	f.write(tell(story{ID: "a", Title: "Acme reports", Text: text}, company("Acme", 0.5)))
	f.Expect(links, "a|", "b|a", "c|a")
	f.Expect("SELECT story_id, is_copy FROM tenor.story_sentiment ORDER BY 1", "a|f", "b|t", "c|t")
	f.Expect("SELECT hour, stories FROM tenor.sentiment_hourly", "2026-03-03 12:00:00+00|1")
	f.check()

	f.write(tell(story{ID: "a", Retracted: true, ReceivedAt: at(3)}))
	f.Expect(links, "b|", "c|b")
	f.Expect("SELECT hour, stories FROM tenor.sentiment_hourly", "2026-03-03 13:00:00+00|1")
}

func TestLookalikesAreNotCopies(t *testing.T) {
	f := newFixture(t)
	text := report("Acme", "412")
	f.write(tell(story{ID: "first", Text: text}, company("Acme", 0.5)),
		tell(story{ID: "revised", Text: text, PublishedAt: at(1)}, company("Acme", 0.5)))
	f.Expect(links, "first|", "revised|first")
	f.write(
		tell(story{ID: "another company", Text: report("Bolt", "412"), PublishedAt: at(1)}, company("Bolt", 0.5)),
		tell(story{ID: "unrecognised", Title: "Trading halt - QXA", Text: "Symbol: QXA. " + report("Exchange", "7")}, company("Exchange", 0)),
		tell(story{ID: "unrecognised too", Title: "Trading halt - ZMB", Text: "Symbol: ZMB. " + report("Exchange", "7")}, company("Exchange", 0)),
		tell(story{ID: "other figures", Text: report("Acme", "97"), PublishedAt: at(1)}, company("Acme", 0.5)),
		tell(story{ID: "the other sign", Text: strings.Replace(text, "held up", "collapsed", 1), PublishedAt: at(1)}, company("Acme", -0.5)),
		tell(story{ID: "next week", Text: text, PublishedAt: at(7 * 24)}, company("Acme", 0.5)),
		tell(story{ID: "notice", Title: "CORRECTED - Acme reports", Text: text, PublishedAt: at(1)}, company("Acme", 0.5)),
	)
	f.Expect("SELECT story_id FROM tenor.stories WHERE is_copy", "revised")
	f.write(tell(story{ID: "revised", Text: strings.Replace(text, "May", "June", 1), PublishedAt: at(1), ReceivedAt: at(2)}, company("Acme", 0.5)))
	f.Expect("SELECT story_id FROM tenor.stories WHERE is_copy")
}

func TestStoriesScrapedWithTheSameOtherArticleAreNotCopies(t *testing.T) {
	f := newFixture(t)
	page := strings.Repeat(report("Acme", "412"), 5)
	for i, title := range []string{"Acme holds its outlook", "Fastener demand in Asia lifts revenue",
		"Ferry pulled off Baltic seabed", "Regulator opens probe into outage", "Ferry pulled off Baltic seabed"} {
		f.write(tell(story{ID: fmt.Sprint(i), Title: title, Text: page, PublishedAt: at(float64(i))}, company("Acme", 0.5)))
	}
	f.Expect(links, "0|", "1|0", "2|", "3|", "4|2")
}

func TestACrowdHidesNoExactCopyAndLeavesNoLinkDangling(t *testing.T) {
	f := newFixture(t)
	var templated, syndicated []analysed
	for i := range 2 * copies.Crowd {
		templated = append(templated, tell(story{ID: fmt.Sprint("t", i), Text: report("Acme", fmt.Sprint(i))}, company("Acme", 0.5)))
		syndicated = append(syndicated, tell(story{ID: fmt.Sprint("s", i), Text: report("Acme", "0"), PublishedAt: at(1)}, company("Acme", 0.5)))
	}
	f.write(templated...)
	f.write(syndicated...)
	const counts = "SELECT count(*) FILTER (WHERE NOT is_copy), count(DISTINCT copy_of), bool_and(copy_of IN (SELECT story_key FROM tenor.stories)) FROM tenor.stories"
	f.Expect(counts, fmt.Sprint(len(templated), "|1|t"))
	f.write(tell(story{ID: "t0", Retracted: true, ReceivedAt: at(2)}))
	f.Expect(counts, fmt.Sprint(len(templated), "|1|t"))
}

func TestACrowdHidesNoRewordedCopyWithTheSameFigures(t *testing.T) {
	f := newFixture(t)
	for i := range 3 {
		var templated []analysed
		for j := i * copies.Crowd; j < (i+1)*copies.Crowd; j++ {
			templated = append(templated, tell(story{ID: fmt.Sprint("t", j), Text: report("Acme", fmt.Sprint(j))}, company("Acme", 0.5)))
		}
		f.write(templated...)
	}
	f.write(tell(story{ID: "copy", Text: report("Acme", "7") + " Sign up for our newsletter and never miss a story.", PublishedAt: at(1)}, company("Acme", 0.5)))
	f.Expect("SELECT story_id FROM tenor.stories WHERE story_key IN (SELECT copy_of FROM tenor.stories)", "t7")
}

// newsroom returns stories, copies, corrections and retractions that keep running into each other.
func newsroom(random *rand.Rand, n int) (sent []analysed) {
	names := []string{"Acme", "Bolt", "Crane"}
	for i := range n {
		name, other := names[random.IntN(3)], company("Dyno", random.Float64()-0.5)
		s := story{ID: fmt.Sprint(random.IntN(n / 2)), Text: report(name, fmt.Sprint(random.IntN(2))),
			PublishedAt: at(float64(random.IntN(12) * 30)), ReceivedAt: at(float64(400 + i))}
		if random.IntN(4) == 0 {
			s.UpdatedAt = at(float64(400 + random.IntN(3)))
		}
		switch random.IntN(8) {
		case 0:
			sent = append(sent, tell(story{ID: s.ID, Retracted: true, UpdatedAt: s.UpdatedAt, ReceivedAt: s.ReceivedAt}))
		case 1:
			sent = append(sent, tell(story{ID: s.ID, Title: fmt.Sprint("Dyno item", i), ReceivedAt: s.ReceivedAt}, other))
		default:
			e := company(name, random.Float64()-0.2, "held up")
			e.Relevance, e.Sector = random.Float64(), fmt.Sprint("sector ", random.IntN(2))
			sent = append(sent, tell(s, e))
		}
	}
	return sent
}

func TestTheViewsDependOnlyOnWhatWasSent(t *testing.T) {
	for seed := range uint64(2) {
		random := rand.New(rand.NewPCG(seed, 0))
		sent := newsroom(random, 160)
		orderly, chaotic := newFixture(t), newFixture(t)
		orderly.write(sent...)
		orderly.Expect("SELECT count(*) FILTER (WHERE is_copy) > 5 AND count(*) FILTER (WHERE is_correction) > 5 FROM tenor.stories", "t")

		var writers sync.WaitGroup
		for range 3 {
			order, writer := random.Perm(len(sent)), fixture{t: t, store: open(t, chaotic.url)}
			writers.Go(func() {
				for i := 0; i < len(order); i += 2 {
					writer.write(sent[order[i]], sent[order[i+1]])
				}
			})
		}
		writers.Wait()
		if orderly.snapshot() != chaotic.snapshot() {
			t.Errorf("seed %d: one batch and three shuffled writers leave different views", seed)
		}
	}
}
