package explorer

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"tenor/services/aggregate/storetest"
	"tenor/shared/message"
	"tenor/testbed/child"
	"tenor/testbed/kafkatest"
	"tenor/testbed/pgtest"
)

type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on the PATH")
	}
	ctx, stop := chromedp.NewExecAllocator(kafkatest.Context(t), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.NoSandbox, chromedp.WindowSize(1440, 900), chromedp.WSURLReadTimeout(child.Patience))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// load does something that opens a page, and waits for that page.
func (b browser) load(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if _, err := chromedp.RunResponse(b.ctx, action); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) want(script string, want ...string) {
	b.t.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](script)); err != nil || !slices.Equal(got, want) {
		b.t.Errorf("%s: got %q, %v, want %q", script, got, err, want)
	}
}

func textsOf(selector string) string {
	return "[...document.querySelectorAll(`" + selector + "`)].map(e => e.textContent)"
}

func TestInChromiumWithHostileNews(t *testing.T) {
	b := openBrowser(t)
	outside := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the page asked for %s", r.URL) }))
	defer outside.Close()
	hostile := `"'></title></textarea></svg><script>window.hacked=1</script><img src=` + outside.URL + ` onerror=window.hacked=1>{{.}}&lt;`
	const odd = "📉 e\u0301 " // code points, UTF-16 units and bytes all count this differently
	name, title, text := "Evil"+hostile, odd+"Acme fell "+hostile, odd+"Evil"+hostile+" rose\n\n\u202e"+strings.Repeat("W", 500)

	story := storetest.Story(message.Story{ID: "1", Source: hostile, URL: "javascript:window.hacked=1", Title: title, Text: text},
		company("Acme", -0.9, "fell"), company(name, 0.5, "rose"))
	story.Entities[0].Mentions[0].Scope = message.Scope{Start: 5, End: 14}
	s := serve(t, pgtest.New(t))
	s.store(story)
	harmless := func() {
		t.Helper()
		b.want(`[typeof hacked, document.scripts.length + " script", document.images.length + " image"]`, "undefined", "1 script", "1 image")
		b.want(`[...document.links].map(a => String(a.getAttribute("href"))).filter(href => !href.startsWith("/"))`)
		b.want(`performance.getEntriesByType("resource").filter(r => !r.name.startsWith(origin) || r.responseStatus != 200).map(r => r.name)`)
		b.want(`[...document.querySelectorAll("html, .pane")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.id + " overflows")`)
	}

	b.load(chromedp.Navigate(s.url))
	harmless()
	b.want(textsOf(listed), "Acme", name)
	b.want(textsOf(".words"), title, text)
	b.want(textsOf(".words .name"), "Acme", name)
	b.want(textsOf(".words .scope"), "Acme", " ", "fell")
	const tinted = `[...document.querySelectorAll(".words .expression")].filter(e => getComputedStyle(e).backgroundColor != "rgba(0, 0, 0, 0)").map(e => e.textContent)`
	b.want(tinted, "fell", "rose")
	b.do(chromedp.Click(chromedp.CSS(`.verdicts button[value="1"]`)))
	b.want(tinted, "rose")

	b.load(chromedp.Click(chromedp.CSS("#list li:nth-child(2) a")))
	harmless()
	b.want(`[document.title]`, name+" · Tenor")

	b.load(chromedp.SendKeys(chromedp.CSS("[name=q]"), "</svg><script>\r"))
	harmless()
	b.want(textsOf(listed), name)

	b.do(chromedp.Click(chromedp.CSS("#paste summary")), chromedp.SetValue(chromedp.CSS("[name=title]"), title),
		chromedp.SetValue(chromedp.CSS("[name=text]"), "\n"+text))
	b.load(chromedp.Click(chromedp.CSS("#paste button")))
	b.want(textsOf(".words"), title, "\n"+text)
	b.want(`[document.querySelector("textarea").value]`, "\n"+text)
	b.want(tinted, "fell")
	harmless()
	b.do(chromedp.EmulateViewport(390, 800))
	harmless()
}
