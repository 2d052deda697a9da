package store_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tenor/shared/message"
	"tenor/testbed/sharedtest"
)

type question struct{ heading, sql string }

// questions returns the documented queries, as if asked on Tuesday 10 March 2026 at 10:00 in New York.
func questions(t testing.TB) (found []question) {
	page, err := os.ReadFile(filepath.Join(sharedtest.Root(t), "docs", "sql.md"))
	if err != nil {
		t.Fatal(err)
	}
	clock := strings.NewReplacer("now()", "timestamptz '2026-03-10 14:00+00'", "current_date", "date '2026-03-10'")
	for _, match := range regexp.MustCompile("(?s)\n### ([^\n]+).*?```sql\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		found = append(found, question{match[1], clock.Replace(match[2])})
	}
	equal(t, len(found), strings.Count(string(page), "```sql"))
	return found
}

func TestTheDocumentedQuestions(t *testing.T) {
	f := newFixture(t)
	listed := func(name, ticker, sector string) func(float64, ...string) message.Entity {
		return func(score float64, words ...string) message.Entity {
			e := company(name, score, words...)
			e.Ticker, e.Sector = ticker, sector
			return e
		}
	}
	boeing, apple := listed("Boeing", "BA", "Industrials"), listed("Apple", "AAPL", "Technology")
	const day = 24
	f.write(tell(story{ID: "order", Title: "Boeing wins big order", PublishedAt: at(-1)}, boeing(0.75)))
	f.Rows("UPDATE tenor.versions SET available_at = '2026-03-03 12:59+00'")
	f.write(
		tell(story{ID: "order", Title: "Boeing wins small order", PublishedAt: at(-1), UpdatedAt: at(2)}, boeing(0.25)),
		tell(story{ID: "friday", Title: "Boeing hires", PublishedAt: at(3*day + 8.5)}, boeing(0.25)),                  // 15:30 in New York
		tell(story{ID: "sunday", Title: "Boeing expands", PublishedAt: at(5 * day)}, boeing(0.25)),                    // the clocks have changed
		tell(story{ID: "halt", Title: "Boeing halts jets", PublishedAt: at(6*day + 8.5)}, boeing(-0.5, "halts jets")), // 16:30
		tell(story{ID: "probe", Title: "Boeing faces a probe", PublishedAt: at(7 * day)}, boeing(-1, "faces a probe")),
		tell(story{ID: "copy", Title: "Boeing faces a probe", PublishedAt: at(7*day + 1)}, boeing(-1, "faces a probe")),
		tell(story{ID: "dated", Title: "Apple opens a shop", PublishedAt: at(2*day - 12), DateOnly: true}, apple(0.5)),
		tell(story{ID: "phone", Title: "Apple sells phones", PublishedAt: at(7 * day)}, apple(0.25)),
		trial(),
	)
	answers := map[string][]string{
		"What hit my holdings since the last close?":                          {"BA|negative|-1|Boeing faces a probe", "BA|negative|-0.5|Boeing halts jets", "AAPL|positive|0.25|Apple sells phones"},
		"Why is this company negative?":                                       {"faces a probe|-1|probe", "halts jets|-0.5|halt"},
		"Who moved today?":                                                    {"Boeing|1|0|1|-1", "Apple|1|1|0|0.25"},
		"How did this company's year go?":                                     {"2026-03-05|1|0.5", "2026-03-10|1|0.25"},
		"Who is unusual against their last 30 days?":                          {"Boeing|1|-1.00|0.06|-2.8"},
		"What was the sentiment by trading day?":                              {"2026-03-03|1|0.25", "2026-03-06|1|0.25", "2026-03-09|1|0.25", "2026-03-10|2|-0.75"},
		"And by sector and week?":                                             {"Industrials|2026-03-02|3|0.25", "Industrials|2026-03-09|2|-0.75", "Technology|2026-03-02|1|0.50", "Technology|2026-03-09|1|0.25"},
		"What did we know last Tuesday at 08:00?":                             {"order|positive|0.75"},
		"When could a backtest have acted on it?":                             {"dated|0.5|2026-03-06 05:05:00+00", "phone|0.25|2026-03-10 12:05:00+00"},
		"What is said of this drug for this disease, and by which physician?": {"Dr Okoro|positive|eased the pain|trial"},
	}
	asked := questions(t)
	equal(t, len(asked), len(answers))
	for _, q := range asked {
		f.Expect(q.sql, answers[q.heading]...)
	}
}
