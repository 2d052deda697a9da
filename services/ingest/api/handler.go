// Package api takes stories over HTTP, and answers only when Kafka has them.
package api

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"tenor/services/ingest/publish"
	"tenor/services/ingest/readers"
)

const (
	maxBodyBytes = 32 << 20 // as sent, and unpacked
	maxRecords   = 10_000

	// Requests share a budget of bytes. Each is charged at least minCharge, which bounds their number.
	budgetBytes = 4 * maxBodyBytes
	minCharge   = 256 << 10
)

// Handler serves POST /stories.
type Handler struct {
	publisher *publish.Publisher
	options   readers.Options
	token     string
	budget    *semaphore.Weighted

	// How long a request may wait for its share of the budget, and then for Kafka.
	queueFor, writeFor time.Duration
}

// New returns a Handler. With a token, every request must bear it.
func New(publisher *publish.Publisher, options readers.Options, token string) *Handler {
	options.MaxUnpacked = maxBodyBytes
	return &Handler{
		publisher: publisher, options: options, token: token, budget: semaphore.NewWeighted(budgetBytes),
		queueFor: 2 * time.Second, writeFor: 8 * time.Second,
	}
}

var (
	errBodyTooLarge   = &failure{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is too large: over the limit of %d bytes; nothing was taken", maxBodyBytes)}
	errTooManyRecords = &failure{http.StatusRequestEntityTooLarge, fmt.Sprintf("over the limit of %d records a request; nothing was taken", maxRecords)}
	errBusy           = &failure{http.StatusServiceUnavailable, "too many requests at once; nothing was taken"}
	errNoKafka        = &failure{http.StatusServiceUnavailable, "Kafka did not confirm in time; send the request again, which is harmless"}
)

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	fault := h.guard(r)
	if fault == nil {
		fault = h.take(w, r)
	}
	if fault != nil {
		fault.write(w)
	}
}

func (h *Handler) take(w http.ResponseWriter, r *http.Request) *failure {
	options, err := h.optionsOf(r)
	if err != nil {
		return &failure{http.StatusBadRequest, err.Error()}
	}
	if r.ContentLength > maxBodyBytes {
		return errBodyTooLarge
	}
	body := bufio.NewReader(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	charge := max(r.ContentLength, minCharge)
	if start, _ := body.Peek(2); r.ContentLength < 0 || readers.IsGzip(start) {
		charge = maxBodyBytes
	}
	queue, cancel := context.WithTimeout(r.Context(), h.queueFor)
	defer cancel()
	if h.budget.Acquire(queue, charge) != nil {
		return errBusy
	}
	defer h.budget.Release(charge)

	data, err := io.ReadAll(body)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errBodyTooLarge
	} else if err != nil {
		return &failure{http.StatusBadRequest, "the body was cut off; nothing was taken"}
	}
	reader := readers.New(options)
	var results []publish.Result
	for story, err := range reader.Stream(r.Context(), "request", r.Header.Get("Content-Type"), bytes.NewReader(data)) {
		if results = append(results, publish.NewResult(story, err)); len(results) > maxRecords {
			return errTooManyRecords
		}
	}
	if len(results) == 0 && len(bytes.TrimSpace(data)) == 0 {
		return &failure{http.StatusBadRequest, "the body is empty"}
	}
	write, cancel := context.WithTimeout(r.Context(), h.writeFor)
	defer cancel()
	if h.publisher.Write(write, results) != nil || r.Context().Err() != nil {
		return errNoKafka
	}
	writeReceipt(w, results, reader.Summary())
	return nil
}

// optionsOf lets a request's query do what the command line's flags do.
func (h *Handler) optionsOf(r *http.Request) (readers.Options, error) {
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	settings := readers.Settings{Encoding: parameters["charset"]}
	for name, values := range r.URL.Query() {
		switch name {
		case "map":
			settings.Map = strings.Split(strings.Join(values, ","), ",")
		case "timezone":
			settings.Timezone = values[0]
		case "date-order":
			settings.DateOrder = values[0]
		case "encoding":
			settings.Encoding = values[0]
		default:
			return readers.Options{}, fmt.Errorf("unknown parameter %.40q: there are map, timezone, date-order and encoding", name)
		}
	}
	return settings.Apply(h.options)
}
