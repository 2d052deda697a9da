package api

import (
	"net/http"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"tenor/services/ingest/publish"
	"tenor/services/ingest/readers"
)

// receipt has a result for each record, in the order sent.
type receipt struct {
	Accepted int      `json:"accepted"`
	Refused  int      `json:"refused"`
	Results  []result `json:"results"`
	Details  []string `json:"details,omitempty"`
}

type result struct {
	Record   int    `json:"record"`
	Status   string `json:"status"`
	ID       string `json:"id,omitempty"`
	Key      string `json:"key,omitempty"`
	Revision string `json:"revision,omitempty"`
	Line     int    `json:"line,omitzero"`
	Error    string `json:"error,omitempty"`
}

func writeReceipt(w http.ResponseWriter, results []publish.Result, summary readers.Summary) {
	reply := receipt{Accepted: summary.Accepted, Refused: summary.Refused, Details: summary.Details()}
	for i, r := range results {
		entry := result{Record: i + 1, Status: "accepted", ID: r.Story.ID, Key: r.Story.Key, Revision: r.Story.Revision}
		if r.Refusal != nil {
			entry.Status, entry.Line, entry.Error = "refused", r.Refusal.Line, r.Refusal.Cause.Error()
		}
		reply.Results = append(reply.Results, entry)
	}
	status := http.StatusMultiStatus
	switch {
	case reply.Refused == 0:
		status = http.StatusOK
	case reply.Accepted == 0:
		status = http.StatusUnprocessableEntity
	}
	writeJSON(w, status, reply)
}

// failure answers a request as a whole.
type failure struct {
	status int
	cause  string
}

func (f *failure) write(w http.ResponseWriter) {
	switch f.status {
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "2")
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusMethodNotAllowed:
		w.Header().Set("Allow", http.MethodPost)
	}
	writeJSON(w, f.status, map[string]string{"error": f.cause})
}

func writeJSON(w http.ResponseWriter, status int, reply any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), reply) // fails only if the client has gone
}
