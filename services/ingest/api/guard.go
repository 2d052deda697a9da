package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"
)

// guard turns a request away before its body is read.
func (h *Handler) guard(r *http.Request) *failure {
	switch {
	// A browser puts Origin on every POST, and no script can remove it. Refusing even
	// our own origin also stops a page whose name has been pointed at this address.
	case r.Header.Values("Origin") != nil, r.Header.Values("Sec-Fetch-Site") != nil:
		return &failure{http.StatusForbidden, "web pages may not post here: send no Origin or Sec-Fetch-Site header"}
	case h.token != "" && !bears(r, h.token):
		return &failure{http.StatusUnauthorized, "send the token as Authorization: Bearer TOKEN"}
	case r.URL.Path != "/stories":
		return &failure{http.StatusNotFound, "post stories to /stories"}
	case r.Method != http.MethodPost:
		return &failure{http.StatusMethodNotAllowed, "post stories to /stories"}
	case strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/"):
		return &failure{http.StatusUnsupportedMediaType, "send the file itself as the body, as curl --data-binary does"}
	}
	return nil
}

// bears compares hashes, so that timing shows neither the token nor its length.
func bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(got[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}
