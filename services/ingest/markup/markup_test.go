package markup

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var fragments = map[string]string{
	"<p>One\n two.</p><p>Three<br>four.</p>":                          "One two.\n\nThree\nfour.",
	"<div>Up <b>3</b>%<script>if (a<b) x()</script></div><!-- ad -->": "Up 3%",
	"<ul><li>AT&amp;T</li><li>Boeing <BA.N> fell</li></ul>":           "AT&T\n\nBoeing <BA.N> fell",
	"<table><tr><td>Sales</td><td>12</td></tr><tr><td>Net</td></tr>":  "Sales 12\n\nNet",
	"<pre>a\nb</pre>": "a\nb",
	`<a href="https://example.com">Cut off</a> in a tag <a hre`: "Cut off in a tag",
}

func TestTextKeepsParagraphs(t *testing.T) {
	for fragment, want := range fragments {
		if got := Text(fragment); got != want || !HasTags(fragment) {
			t.Errorf("%q: got %q, want %q; HasTags is %t", fragment, got, want, HasTags(fragment))
		}
	}
}

func TestPlainTextIsNotHTML(t *testing.T) {
	for _, text := range []string{"Boeing <BA.N> and Agilent <A> and <P>", "a <b and c> d", "margin <5%, growth >3%", "<press@example.com>"} {
		if HasTags(text) {
			t.Errorf("%q was taken for HTML", text)
		}
	}
}

func TestUnescape(t *testing.T) {
	if got, want := Unescape("S&P&#39;s ?a=1&copy=2 &amp; &nosuch;"), "S&P's ?a=1&copy=2 & &nosuch;"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzText(f *testing.F) {
	for fragment := range fragments {
		f.Add(fragment)
	}
	f.Fuzz(func(t *testing.T, fragment string) {
		text := Text(fragment)
		if utf8.ValidString(fragment) && !utf8.ValidString(text) || strings.Contains(text, "\n\n\n") {
			t.Errorf("%q became %q", fragment, text)
		}
	})
}
