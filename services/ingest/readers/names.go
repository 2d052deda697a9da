package readers

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"tenor/services/ingest/times"
)

// role is the part of a story that a field fills.
type role uint8

const (
	noRole role = iota
	idRole
	titleRole
	textRole
	publishedRole
	updatedRole
	zoneRole
	sourceRole
	urlRole
	retractedRole
	cutShortRole
	dateOnlyRole
	timeMissingRole
	roleCount
)

// usualNames lists each role's own name, and then its other names from the most
// to the least trusted. Names match in any letter case and with any punctuation.
var usualNames = [roleCount]string{
	idRole:    "id story_id article_id news_id guid uuid uid doc_id document_id item_id",
	titleRole: "title headline headlines article_title article_headline news_title news_headline story_title headline.main title.rendered web_title heading",
	textRole: "text body content full_text article article_text article_body article_content body_text body_html content_text content_html " +
		"content.rendered content:encoded encoded full_content main_text story story_text news news_text news_body raw_text html " +
		"summary description abstract snippet teaser excerpt lead lead_paragraph short_description sentence",
	publishedRole: "published_at published pub_date published_date publish_date date_published publication_date publication_time " +
		"time_published published_time publish_time pub_time published_on publish_at published_datetime publish_datetime " +
		"web_publication_date provider_publish_time first_published article_date news_date release_date release_time issued " +
		"datetime timestamp date time day first_created created_at created created_date date_created posted_at posted",
	updatedRole: "updated_at updated updated_date date_updated update_time updated_time last_updated modified_at modified " +
		"date_modified last_modified version_created",
	zoneRole:        "timezone tz",
	sourceRole:      "source source.name source.title publisher publisher.name provider provider.name provider.display_name publication outlet site source_domain domain",
	urlRole:         "url link article_url article_link story_url news_url web_url canonical_url canonical_url.url permalink",
	retractedRole:   "retracted",
	cutShortRole:    "cut_short",
	dateOnlyRole:    "date_only",
	timeMissingRole: "time_missing",
}

var (
	// wrappers are objects that hold a story's own fields, as in {"_source": {"title": ...}}.
	wrappers = strings.Fields("_source article attributes content data fields item news node payload story")
	// listNames are the usual names of a list of stories.
	listNames = strings.Fields("articles children data docs documents entries feed hits items news posts records result results rows stories value")

	usualMeanings = func() map[string]meaning {
		meanings := map[string]meaning{}
		for r, list := range usualNames {
			for rank, name := range strings.Fields(list) {
				meanings[fold(name)] = meaning{Role: role(r), Rank: rank, Strict: rank == 0 && role(r).isWords()}
			}
		}
		return meanings
	}()
)

func (r role) String() string {
	name, _, _ := strings.Cut(usualNames[r], " ")
	return name
}

func (r role) isWords() bool { return r == titleRole || r == textRole }

// meaning is what a field's name says about it.
type meaning struct {
	Role role
	Rank int // lower is more trusted
	// Strict marks Tenor's own "title" and "text", which must be strings, and are
	// plain unless they are clearly HTML.
	Strict bool
	// Verbatim marks words that have been taken out of HTML already.
	Verbatim bool
	// Zone is one that the name states, as in "published_utc" or "Time (ET)".
	Zone string
}

const (
	mappedRank  = -1
	wrappedRank = 100
)

func lastResort(r role) meaning { return meaning{Role: r, Rank: math.MaxInt32} }
func verbatim(r role) meaning   { return meaning{Role: r, Verbatim: true} }

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isListName(path string) bool {
	return slices.Contains(listNames, fold(path[strings.LastIndexByte(path, '.')+1:]))
}

// Mapping says which fields fill which parts of a story. Make one with ParseMapping.
type Mapping struct {
	roles   map[string]role // by folded name
	spelled map[string]string
	ignored [roleCount]bool
}

// ParseMapping reads pairs such as "text=Body". "published_at=Day+Hour" joins a
// date to a clock time, and "id=" takes no field as the id.
func ParseMapping(pairs []string) (Mapping, error) {
	m := Mapping{roles: map[string]role{}, spelled: map[string]string{}}
	for _, pair := range pairs {
		part, name, found := strings.Cut(pair, "=")
		usual := usualMeanings[fold(part)]
		if !found || usual.Role == noRole || usual.Rank > 0 {
			return Mapping{}, fmt.Errorf("%q is not PART=FIELD, where PART is id, title, text, published_at, updated_at, timezone, source, url or retracted", pair)
		}
		fields := []string{name}
		switch {
		case name == "":
			m.ignored[usual.Role], fields = true, nil
		case usual.Role == publishedRole, usual.Role == updatedRole:
			fields = strings.Split(name, "+")
		}
		for _, name := range fields {
			m.roles[fold(name)], m.spelled[fold(name)] = usual.Role, name
		}
	}
	return m, nil
}

// names finds the meanings of one input's field names.
type names struct {
	mapping Mapping
	known   map[string]meaning
	matched map[string]bool
}

const maxKnownNames = 4096

func (n *names) field(name, value string) field { return field{name, value, n.meaning(name)} }

func (n *names) meaning(name string) meaning {
	m, ok := n.known[name]
	if ok {
		return m
	}
	if n.known == nil {
		n.known, n.matched = map[string]meaning{}, map[string]bool{}
	}
	m = usualMeaning(name)
	if r, mapped := n.mapping.roles[fold(name)]; mapped {
		m = meaning{Role: r, Rank: mappedRank, Strict: r.isWords(), Zone: m.Zone}
		n.matched[fold(name)] = true
	} else if n.mapping.ignored[m.Role] {
		m = meaning{}
	}
	if len(n.known) < maxKnownNames {
		n.known[name] = m
	}
	return m
}

// unmatched lists the mapped names that no field has had.
func (n *names) unmatched() []string {
	var missing []string
	for _, folded := range slices.Sorted(maps.Keys(n.mapping.spelled)) {
		if !n.matched[folded] {
			missing = append(missing, n.mapping.spelled[folded])
		}
	}
	return missing
}

func usualMeaning(name string) meaning {
	if outer, inner, ok := strings.Cut(name, "."); ok && slices.Contains(wrappers, strings.ToLower(outer)) {
		if m := usualMeaning(inner); m.Role != noRole {
			m.Rank, m.Strict = m.Rank+wrappedRank, false
			return m
		}
	}
	if m, ok := usualMeanings[fold(name)]; ok {
		return m
	}
	name = strings.TrimRight(name, ")] ")
	at := strings.LastIndexAny(name, "([")
	if at < 0 {
		at = strings.LastIndexAny(name, "_ ")
	}
	if at < 0 && strings.HasSuffix(fold(name), "utc") {
		name, at = strings.TrimSuffix(fold(name), "utc")+" utc", len(fold(name))-len("utc")
	}
	if _, err := times.Zone(name[at+1:]); at < 0 || err != nil {
		return meaning{}
	}
	m := usualMeanings[fold(name[:at])]
	if m.Role != publishedRole && m.Role != updatedRole {
		m = meaning{}
	}
	m.Zone = name[at+1:]
	return m
}

func hasRole(fields []field, roles ...role) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return slices.Contains(roles, f.Meaning.Role) })
}

func hasValue(fields []field, roles ...role) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.Value != "" && slices.Contains(roles, f.Meaning.Role) })
}

func hasWords(fields []field) bool { return hasRole(fields, titleRole, textRole) }

// mapAdvice ends a message about words that were not found.
func mapAdvice(fields []field) string {
	var others []string
	for _, f := range fields {
		if f.Meaning.Role == noRole && f.Name != "" && len(others) < maxUnusedNames {
			others = append(others, fmt.Sprintf("%.40q", f.Name))
		}
	}
	if len(others) == 0 {
		return ""
	}
	return "; if one of " + strings.Join(others, ", ") + " holds it, say so with --map text=NAME"
}
