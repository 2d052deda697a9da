package explorer

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/cascadia"
	"github.com/go-shiori/dom"
	"github.com/rs/zerolog"
	"golang.org/x/net/html"

	"tenor/services/aggregate/store"
	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/shared/stage"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.Stop()
	m.Run()
}

var company = storetest.Company

// site is an explorer on a database of its own.
type site struct {
	t             testing.TB
	url, database string
}

func serve(t testing.TB, database string) site {
	t.Helper()
	e := Explorer{
		Addr: "127.0.0.1:0", Hosts: []string{"news.example"}, DatabaseURL: database, Log: zerolog.New(zerolog.NewTestWriter(t)),
		Analyze: func(s message.Story) message.StorySentiment {
			return *storetest.Story(s, company("Acme", -0.5, "fell"))
		},
	}
	listener, err := Listen(e.Config)
	if err != nil {
		t.Fatal(err)
	}
	kafkatest.Start(t, func(ctx context.Context) error { return e.Serve(ctx, listener) })
	return site{t, "http://" + listener.Addr().String(), database}
}

func (s site) store(stories ...*message.StorySentiment) {
	s.t.Helper()
	db, err := store.Open(s.database)
	if err != nil {
		s.t.Fatal(err)
	}
	defer db.Close()
	if err := db.Migrate(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	if refusals, err := db.Write(s.t.Context(), stories); err != nil || errors.Join(refusals...) != nil {
		s.t.Fatal(err, refusals)
	}
}

// tell is a story some days after storetest.Noon.
func tell(days int, title string, entities ...message.Entity) *message.StorySentiment {
	return storetest.Story(message.Story{ID: title, Title: title, PublishedAt: storetest.Noon.AddDate(0, 0, days)}, entities...)
}

type reply struct {
	site
	root *html.Node
}

func (s site) request(status int, method, path, body string, headers ...string) reply {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	root, err := html.Parse(response.Body)
	if err != nil || response.StatusCode != status || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		s.t.Fatalf("%s %.100s %q: got %s, %v, %v, want %d", method, path, headers, response.Status, response.Header, err, status)
	}
	return reply{s, root}
}

func (s site) get(path string) reply {
	s.t.Helper()
	return s.request(http.StatusOK, http.MethodGet, path, "")
}

func (r reply) texts(selector string) (texts []string) {
	for _, element := range cascadia.MustCompile(selector).MatchAll(r.root) {
		texts = append(texts, strings.Join(strings.Fields(dom.TextContent(element)), " "))
	}
	return texts
}

func (r reply) want(selector string, texts ...string) reply {
	r.t.Helper()
	if got := r.texts(selector); !slices.Equal(got, texts) {
		r.t.Errorf("%s: got %q, want %q", selector, got, texts)
	}
	return r
}

func (r reply) follow(selector string) reply {
	r.t.Helper()
	link := cascadia.MustCompile(selector + "[href]").MatchFirst(r.root)
	if link == nil {
		r.t.Fatalf("there is no link %s", selector)
	}
	return r.get(dom.GetAttribute(link, "href"))
}

const listed, headlines = "#list .what > bdi", "#entity .rows .what > bdi"

func TestWithNoDataThePasteBoxStillWorks(t *testing.T) {
	s := serve(t, pgtest.New(t))
	s.get("/").want("h1", "No scores yet") // not even a schema
	s.store()
	s.get("/").want("h1", "No scores yet")
	s.request(200, "POST", "/", "title=Acme+fell").want("article .expression[data-entity]", "fell").want(".verdicts .score", "−0.50")
	storetest.Connect(t, s.database).Expect("SELECT count(*) FROM tenor.stories", "0")

	down := serve(t, strings.Replace(s.database, "tenor_test_", "missing_", 1))
	down.request(503, "GET", "/", "").want("h1").want(".fault", "The database did not answer. The server's log says why.")
	down.request(503, "POST", "/", "title=Acme+fell").want(".verdicts .score", "−0.50")
}

func TestMoversFollowTheLatestNews(t *testing.T) {
	s := serve(t, pgtest.New(t))
	s.store(tell(-400, "Olden soared", company("Olden", 0.9)), tell(-400, "Acme was founded", company("Acme", 0.1)),
		tell(-3, "Acme slipped", company("Acme", -0.4)), tell(0, "Acme sank", company("Acme", -0.6)), tell(0, "Bolt rose", company("Bolt", 0.8)))
	week := s.get("/").want(listed, "Acme", "Bolt").want("#list .score", "−0.50", "+0.80").want("article h2", "Acme sank")
	s.get("/?window=day").want(listed, "Bolt", "Acme")
	old := week.follow(`[aria-label=Earlier]`).want(listed, "Olden", "Acme").want(".stepper span", "The week to 27 Jan 2025")
	old.follow("#list li:nth-child(2) a").want(headlines, "Acme was founded").want(".figures dd", "+0.10", "1", "0", "0")
	old.follow(`[aria-label=Later]`).want(listed, "Acme")
}

func TestTheChartShowsTheRollupsAndNothingForNoNews(t *testing.T) {
	s := serve(t, pgtest.New(t))
	minor, source := company("Acme", 1), company("Acme", 1)
	minor.Relevance, source.Role = 0.25, message.Source
	s.store(tell(-100, "Acme won", company("Acme", 0.5)), tell(-3, "Acme said so", source),
		tell(-1, "Acme slipped", company("Acme", -0.5)), tell(0, "Acme sank", company("Acme", -1)), tell(0, "Others and Acme rose", minor))
	month := s.get("/").want(".figures dd", "−0.56", "1", "0", "2").want(".chart title",
		"2 Mar 2026: −0.50, 0 positive, 0 neutral, 1 negative", "3 Mar 2026: −0.60, 1 positive, 0 neutral, 1 negative")
	month.follow(".chart a").want(headlines, "Acme slipped", "Acme said so", "Acme won")
	s.get("/?range=year").want(".chart title",
		"From 17 Nov 2025: +0.50, 1 positive, 0 neutral, 0 negative", "From 2 Mar 2026: −0.56, 1 positive, 0 neutral, 2 negative")
	s.get("/?range=decade").want(".figures dd", "−0.23", "2", "0", "2")
}

func TestSearch(t *testing.T) {
	s := serve(t, pgtest.New(t))
	boeing := company("Boeing", 1)
	boeing.Ticker = "BA"
	s.store(tell(0, "All rose", boeing, company("Alibaba", 1), company("Barclays", 1), company("Nestlé", 1), company("Macy's (US)", 1)))
	for words, want := range map[string][]string{
		"ba": {"Boeing", "Barclays", "Alibaba"}, "$BA": {"Boeing"}, "NESTLE": {"Nestlé"}, "macy’s (": {"Macy's (US)"},
		"%": nil, ".*": nil, `\`: nil, "***=": nil, "'; DROP VIEW tenor.entities; --": nil,
	} {
		s.get("/?q="+url.QueryEscape(words)).want(listed, want...)
	}
}

func TestPagesListEachStoryOnceThoughTheirTimesTie(t *testing.T) {
	s := serve(t, pgtest.New(t))
	var stories []*message.StorySentiment
	for i := range 2*pageLength + 1 {
		stories = append(stories, tell(0, fmt.Sprint("Acme ", i), company("Acme", 1)))
	}
	s.store(stories...)
	one := s.get("/")
	two := one.follow("#older")
	seen := slices.Concat(one.texts(headlines), two.texts(headlines), two.follow("#older").want("#older").texts(headlines))
	if slices.Sort(seen); len(seen) != len(stories) || len(slices.Compact(seen)) != len(stories) {
		t.Errorf("got %q", seen)
	}
}

func TestPurgedAndRetractedStories(t *testing.T) {
	s := serve(t, pgtest.New(t))
	purged, retracted := tell(0, "Acme fell", company("Acme", -1, "fell")), tell(0, "Bolt rose", company("Bolt", 1))
	s.store(purged, retracted, storetest.Story(message.Story{ID: retracted.ID, Retracted: true, ReceivedAt: storetest.Noon.Add(time.Hour)}))
	storetest.Connect(t, s.database).Rows("SELECT tenor.purge_text($1)", purged.Key)
	s.get("/").want(listed, "Acme").want("article .blank", "This story's text has been purged. Its numbers remain.").want(".verdicts .score", "−1.00")
	s.get("/?entity=name:bolt&story="+retracted.Key).
		want(".blank", "No current story mentions this entity.", "This story has been retracted, or was never stored.")
}

func TestTheReadersRoleIsEnough(t *testing.T) {
	s := serve(t, pgtest.New(t))
	s.store(tell(0, "Acme fell", company("Acme", -1, "fell")))
	reader, _ := url.Parse(s.database)
	reader.RawQuery = strings.TrimPrefix(reader.RawQuery+"&role=tenor_reader", "&")
	storetest.Connect(t, reader.String()).Expect("SELECT current_user", "tenor_reader")
	serve(t, reader.String()).get("/").want("article h2", "Acme fell").get("/?q=acme").want(listed, "Acme")
}

func TestRefusals(t *testing.T) {
	s := serve(t, pgtest.New(t))
	for host, status := range map[string]int{"localhost:1": 200, "[::1]:1": 200, "News.example": 200, "rebound.example:8471": 421, "localhost.example": 421} {
		s.request(status, "GET", "/", "", "Host", host)
	}
	s.request(403, "POST", "/", "title=Acme+fell", "Origin", "http://other.example")
	s.request(403, "POST", "/", "title=Acme+fell", "Sec-Fetch-Site", "same-site")
	s.request(405, "DELETE", "/", "")
	s.request(404, "GET", "/sql/story.sql", "")
	for _, query := range []string{"q=%00", "entity=%ff", "day=soon", "before=1", "range=all", "q=" + strings.Repeat("a", maxSearch+1)} {
		s.request(400, "GET", "/?"+query, "")
	}
	for body, cause := range map[string]string{"text=+": "no title or text", "text=a%00": "NUL", "text=" + strings.Repeat("a", message.MaxStoryBytes+1): "too large"} {
		if fault := s.request(422, "POST", "/", body).want("article").texts(".fault"); len(fault) != 1 || !strings.Contains(fault[0], cause) {
			t.Errorf("got %q, want %s", fault, cause)
		}
	}
	if config, err := stage.Load[Config](); err != nil || !strings.HasPrefix(config.Addr, "127.0.0.1:") {
		t.Errorf("the default is %+v, %v", config, err)
	}
}

var filled = flag.String("database", "", "a database for BenchmarkPage, such as one that the store's BenchmarkScale left")

func BenchmarkPage(b *testing.B) {
	if *filled == "" {
		b.Skip("needs -database")
	}
	s := serve(b, *filled)
	for _, query := range []string{"window=day", "window=week", "window=month", "window=day&range=year", "q=ba"} {
		b.Run(query, func(b *testing.B) {
			s.t = b
			for b.Loop() {
				if len(s.get("/?"+query).texts("article")) != 1 {
					b.Fatal("no story is shown")
				}
			}
		})
	}
}
