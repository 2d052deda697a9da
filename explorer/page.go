package explorer

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"tenor/shared/message"
)

var (
	//go:embed templates
	templates embed.FS
	//go:embed assets
	assets embed.FS
)

// page is all that the templates show.
type page struct {
	view
	Fault string // why the database's part is missing

	Days      *days
	List      []entity
	MoreFound bool

	Entity     *entity
	EntityGone bool
	Chart      *chart
	Headlines  []headline
	Oldest     *headline // set if there are older ones

	Paste     paste
	Article   *article
	StoryGone bool
}

type paste struct {
	Sent               bool
	Title, Text, Fault string
}

const (
	// A form spells a line break in six bytes.
	maxFormBytes = 6*message.MaxStoryBytes + 1<<10
	// maxPastes leaves cores to the pipeline, which may share the process.
	maxPastes = 2
)

type handler struct {
	Explorer
	pool      *pgxpool.Pool
	templates *template.Template
	pastes    chan struct{}
}

func newHandler(e Explorer, pool *pgxpool.Pool) http.Handler {
	h := &handler{e, pool, template.Must(template.New("").Funcs(formats).ParseFS(templates, "templates/*.html")), make(chan struct{}, maxPastes)}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", h.show)
	mux.HandleFunc("POST /{$}", h.show)
	mux.Handle("GET /assets/{name}", http.FileServerFS(assets))
	return mux
}

func (h *handler) show(w http.ResponseWriter, r *http.Request) {
	v, err := parseView(r.URL.Query())
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	p, status := &page{view: v}, http.StatusOK
	if r.Method == http.MethodPost {
		if err := h.analyse(w, r, p); err != nil {
			p.Paste.Fault, status = err.Error(), http.StatusUnprocessableEntity
		}
	}
	if err := p.read(r.Context(), h.pool); err != nil {
		if r.Context().Err() != nil {
			return
		}
		h.Log.Error().Err(err).Msg("the explorer cannot read the database")
		p.Fault, status = "The database did not answer. The server's log says why.", http.StatusServiceUnavailable
	}
	var body bytes.Buffer
	if err := h.templates.ExecuteTemplate(&body, "page.html", p); err != nil {
		h.Log.Error().Err(err).Msg("the explorer cannot draw its page")
		http.Error(w, "The page could not be drawn.", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "private, no-cache")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // fails only if the browser has gone
}

func (h *handler) analyse(w http.ResponseWriter, r *http.Request, p *page) error {
	p.Paste.Sent = true
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if err := r.ParseForm(); err != nil {
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			return fmt.Errorf("the story is too large: over the limit of %d bytes", message.MaxStoryBytes)
		}
		return err
	}
	sent := message.Story{Title: r.PostForm.Get("title"), Text: strings.ReplaceAll(r.PostForm.Get("text"), "\r\n", "\n")}
	p.Paste.Title, p.Paste.Text = sent.Title, sent.Text
	story, err := message.Accept(sent, time.Now())
	if err != nil {
		return err
	}
	select {
	case h.pastes <- struct{}{}:
		defer func() { <-h.pastes }()
	case <-r.Context().Done():
		return r.Context().Err()
	}
	p.Article = pastedArticle(h.Analyze(story))
	return nil
}
