package feeds

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	fetchTimeout = 30 * time.Second
	maxFeedBytes = 16 << 20 // unpacked
	maxRedirects = 5
)

// List is the addresses of feeds.
type List []*url.URL

// An address may hold commas of its own, as in ?symbols=BA,GE.
var separator = regexp.MustCompile(`,(https?://)|,(\s|$)`)

// UnmarshalText reads addresses separated by commas or spaces.
func (l *List) UnmarshalText(text []byte) error {
	given := map[string]bool{}
	for i, address := range strings.Fields(separator.ReplaceAllString(string(text), " $1")) {
		u, err := url.Parse(address)
		if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return fmt.Errorf("feed %d is not an http or https address", i+1) // it may hold a key
		}
		if !given[nameOf(u)] {
			given[nameOf(u)], *l = true, append(*l, u)
		}
	}
	return nil
}

// nameOf leaves out the password and the query, where keys go, but tells queries apart.
func nameOf(address *url.URL) string {
	name := address.Host + address.EscapedPath()
	if address.RawQuery != "" {
		sum := sha256.Sum256([]byte(address.RawQuery))
		name += fmt.Sprintf("?%x", sum[:4])
	}
	return name
}

func newClient() *http.Client { return &http.Client{Timeout: fetchTimeout, CheckRedirect: stayOnSite} }

// stayOnSite keeps a feed's server from sending us to an address that nobody gave us.
func stayOnSite(next *http.Request, via []*http.Request) error {
	site := func(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Host), "www.") }
	switch first := via[0].URL; {
	case len(via) > maxRedirects:
		return errors.New("too many redirects")
	case site(next.URL) != site(first), first.Scheme == "https" && next.URL.Scheme != "https":
		return fmt.Errorf("redirected to %q; if that is the feed's new home, give its address instead", next.URL.Scheme+"://"+next.URL.Host)
	}
	return nil
}

type response struct {
	unchanged          bool
	body               []byte
	etag, lastModified string
	retryAfter         time.Duration // set even with an error
}

func (f *feed) fetch(ctx context.Context) (response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.address.String(), nil)
	if err != nil {
		return response{}, withoutAddress(err)
	}
	request.Header.Set("User-Agent", "Tenor feed reader")
	request.Header.Set("Accept", "application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.1")
	if f.state.ETag != "" {
		request.Header.Set("If-None-Match", f.state.ETag)
	}
	if f.state.LastModified != "" {
		request.Header.Set("If-Modified-Since", f.state.LastModified)
	}
	reply, err := f.client.Do(request)
	if err != nil {
		return response{}, withoutAddress(err)
	}
	defer func() { _ = reply.Body.Close() }()
	switch reply.StatusCode {
	case http.StatusOK:
	case http.StatusNotModified:
		return response{unchanged: true}, nil
	default:
		return response{retryAfter: retryAfter(reply.Header.Get("Retry-After"))}, fmt.Errorf("HTTP %d %s", reply.StatusCode, http.StatusText(reply.StatusCode))
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxFeedBytes+1))
	if len(body) > maxFeedBytes {
		err = fmt.Errorf("the feed is too large: over the limit of %d bytes", maxFeedBytes)
	}
	return response{body: body, etag: validator(reply, "ETag"), lastModified: validator(reply, "Last-Modified")}, err
}

// validator drops a header that the state could not hold.
func validator(reply *http.Response, name string) string {
	if value := reply.Header.Get(name); len(value) <= 1<<10 && utf8.ValidString(value) {
		return value
	}
	return ""
}

func withoutAddress(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func retryAfter(header string) time.Duration {
	if at, err := http.ParseTime(header); err == nil {
		return time.Until(at)
	}
	seconds, _ := strconv.ParseUint(header, 10, 31)
	return time.Duration(seconds) * time.Second
}
