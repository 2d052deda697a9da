package explorer

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// period is a choice of how far to look back.
type period struct {
	Name string
	days int
	unit string // of a chart's bars, as date_trunc names it
}

// The first of each is the default.
var (
	windows = []period{{Name: "week", days: 7}, {Name: "day", days: 1}, {Name: "month", days: 30}}
	ranges  = []period{{"month", 30, "day"}, {"year", 364, "week"}, {"decade", 3652, "month"}}
)

const maxSearch = 200

// view is what the page's address asks for. What it leaves out is the latest, or the first of its list.
type view struct {
	query url.Values

	Search        string
	Window, Range period
	day           time.Time // the last of the movers' window
	entity, story string
	// The stories listed are those before this time and key.
	before    time.Time
	beforeKey string
}

func parseView(query url.Values) (view, error) {
	for _, values := range query {
		if !utf8.ValidString(values[0]) || strings.ContainsRune(values[0], 0) {
			return view{}, errors.New("the address holds a NUL byte or invalid UTF-8")
		}
	}
	v := view{query: query, Search: strings.TrimSpace(query.Get("q")), entity: query.Get("entity"), story: query.Get("story"), beforeKey: query.Get("key")}
	var faults [5]error
	v.Window, faults[0] = choose(windows, query.Get("window"))
	v.Range, faults[1] = choose(ranges, query.Get("range"))
	v.day, faults[2] = parseTime(time.DateOnly, query.Get("day"))
	v.before, faults[3] = parseTime(time.RFC3339, query.Get("before"))
	if utf8.RuneCountInString(v.Search) > maxSearch {
		faults[4] = fmt.Errorf("a search may have up to %d characters", maxSearch)
	}
	return v, errors.Join(faults[:]...)
}

func choose(periods []period, name string) (period, error) {
	at := slices.IndexFunc(periods, func(p period) bool { return name == "" || p.Name == name })
	if at < 0 {
		return period{}, fmt.Errorf("there is no period %.40q", name)
	}
	return periods[at], nil
}

// endOfTime stands for no limit.
var endOfTime = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)

func parseTime(layout, text string) (time.Time, error) {
	if text == "" {
		return endOfTime, nil
	}
	return time.Parse(layout, text)
}

// With returns this page's address with parameters changed, given as names and values.
func (v view) With(changes ...string) string {
	query := maps.Clone(v.query)
	for pair := range slices.Chunk(changes, 2) {
		if query.Del(pair[0]); pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	return "/?" + query.Encode()
}

// Open returns the address of an entity with its latest story, up to the movers' day.
func (v view) Open(entity string) string {
	before := ""
	if v.day != endOfTime {
		before = v.day.AddDate(0, 0, 1).Format(time.RFC3339)
	}
	return v.With("entity", entity, "story", "", "before", before, "key", "") + "#entity"
}

// Before returns the address that lists the stories before a time and key.
func (v view) Before(t time.Time, key string) string {
	return v.With("before", t.UTC().Format(time.RFC3339Nano), "key", key, "story", "")
}

// Paged reports whether later stories may be left off the list.
func (v view) Paged() bool { return v.before != endOfTime }
