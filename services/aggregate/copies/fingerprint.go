package copies

import (
	"cmp"
	"math"
	"slices"

	"tenor/services/aggregate/words"
	"tenor/shared/message"
)

const (
	// openingWords bounds the words read. Syndication trims a story's end and appends
	// boilerplate, and one company's different releases all end alike.
	openingWords = 200
	sketchSize   = 48
	// shortText is the length in bytes under which a text says too little without its title.
	shortText = 120
)

// Fingerprint is what is kept of an analysed story to recognise its copies.
type Fingerprint struct {
	shingles words.Set // the smallest hashes of the opening's runs of three words (Broder's sketch)
	figures  words.Set // the numbers in the opening
	capitals words.Set // its words with a capital letter
	headed   words.Set // those that the title has too: names, even of entities not recognised
	leads    words.Set // the first two subjects
	named    words.Set // all entities
	topics   words.Set // the first subject, and any that the story is mainly about
	positive words.Set // topics with good news
	negative words.Set
}

// NewFingerprint reads a story's opening and its entities.
func NewFingerprint(s *message.StorySentiment) Fingerprint {
	var f Fingerprint
	var subjects []*message.Entity
	for i := range s.Entities {
		e := &s.Entities[i]
		f.named = append(f.named, words.Hash(e.ID))
		if e.Role == message.Subject {
			subjects = append(subjects, e)
		}
	}
	slices.SortStableFunc(subjects, func(a, b *message.Entity) int { return cmp.Compare(firstInText(a), firstInText(b)) })
	for i, e := range subjects {
		id := words.Hash(e.ID)
		if i < 2 {
			f.leads = append(f.leads, id)
		}
		if i > 0 && (e.Type != message.Company || e.Focus != message.Main && e.Focus != message.Related) {
			continue
		}
		f.topics = append(f.topics, id)
		switch e.Sentiment {
		case message.Positive:
			f.positive = append(f.positive, id)
		case message.Negative:
			f.negative = append(f.negative, id)
		}
	}
	if len(subjects) == 0 { // with no company to tell notices apart, only the title can
		f.leads = words.Set{words.Hash(s.Title)}
	}

	// Outlets write their own titles, so the text decides, unless it is a stub, a
	// paywall's notice, or the other articles that a scraper found on the page.
	title, text := "", s.Text
	if len(text) < shortText || len(subjects) == 0 || firstInText(subjects[0]) == math.MaxInt {
		title = s.Title
	} else if isOtherNews(s, subjects[0]) {
		title, text = s.Title, ""
	}
	var before [2]uint32
	for word := range words.In(title, text) {
		if word.Figure {
			f.figures = append(f.figures, word.Hash)
		}
		if word.Capital {
			f.capitals = append(f.capitals, word.Hash)
		}
		if f.shingles = append(f.shingles, mix(mix(before[0], before[1]), word.Hash)); len(f.shingles) == openingWords {
			break
		}
		before = [2]uint32{before[1], word.Hash}
	}
	for word := range words.In(s.Title) {
		if slices.Contains(f.capitals, word.Hash) {
			f.headed = append(f.headed, word.Hash)
		}
	}
	for _, set := range f.sets() {
		*set = words.NewSet(*set)
	}
	f.shingles = f.shingles[:min(sketchSize, len(f.shingles))]
	return f
}

// isOtherNews says whether a long text opens on something that the title is not about.
func isOtherNews(s *message.StorySentiment, lead *message.Entity) bool {
	const longText, fullTitle, openingTelling = 1000, 4, 120
	if len(s.Text) < longText || slices.ContainsFunc(lead.Mentions, func(m message.Mention) bool { return m.Field == message.Title }) {
		return false
	}
	title := words.Telling(openingTelling, s.Title)
	return len(title) >= fullTitle && 4*title.Shared(words.Telling(openingTelling, s.Text)) <= len(title)
}

func firstInText(e *message.Entity) int {
	for _, m := range e.Mentions {
		if m.Field == message.Text {
			return m.Start
		}
	}
	return math.MaxInt
}

func mix(a, b uint32) uint32 { return uint32(mix64(a, b) >> 32) }

func mix64(a, b uint32) uint64 {
	h := (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}

func mixAll(sets ...words.Set) (all uint64) {
	for _, hash := range slices.Concat(sets...) {
		all = mix64(uint32(all>>32), hash)
	}
	return all
}

// Bytes returns the fingerprint as it is stored.
func (f Fingerprint) Bytes() []byte { return words.Pack(f.sets()...) }

// ReadFingerprint is the inverse of Bytes.
func ReadFingerprint(data []byte) (f Fingerprint) {
	words.Unpack(data, f.sets()...)
	return f
}

func (f *Fingerprint) sets() []*words.Set {
	return []*words.Set{&f.shingles, &f.figures, &f.capitals, &f.headed, &f.leads, &f.named, &f.topics, &f.positive, &f.negative}
}

// places returns hashes of which two stories that are alike very probably share one.
// One stands for the whole opening and one for all its figures, which a template's other
// stories do not share. So no crowd hides a copy that keeps either.
func (f *Fingerprint) places() []uint64 {
	places := []uint64{mixAll(f.shingles, f.figures, f.leads)}
	for _, lead := range f.leads {
		if len(f.figures) > 0 {
			places = append(places, mixAll(f.figures, words.Set{lead}))
		}
		for _, shingle := range f.shingles[:min(bucketShingles, len(f.shingles))] {
			places = append(places, mix64(lead, shingle))
		}
	}
	return places
}

// resembles says whether two stories tell the same news in nearly the same words.
// Templates make unlike news look alike, so companies, signs and figures must agree too.
func (f *Fingerprint) resembles(g *Fingerprint) bool {
	return f.topics.Shared(g.named) == len(f.topics) && g.topics.Shared(f.named) == len(g.topics) &&
		(f.headed.Shared(g.capitals) == len(f.headed) || g.headed.Shared(f.capitals) == len(g.headed)) &&
		f.positive.Shared(g.negative) == 0 && g.positive.Shared(f.negative) == 0 &&
		4*f.figures.Shared(g.figures) >= 3*min(len(f.figures), len(g.figures)) &&
		overlap(f.shingles, g.shingles)
}

// overlap says whether most of the shorter opening is in the longer, and is a fair part of it.
func overlap(a, b words.Set) bool {
	a, b = below(a, b), below(b, a)
	shared := float64(a.Shared(b))
	return shared >= 0.7*float64(min(len(a), len(b))) && shared >= 0.35*float64(max(len(a), len(b)))
}

// below drops the hashes that the other sketch had no room for.
func below(sketch, other words.Set) words.Set {
	if len(other) < sketchSize {
		return sketch
	}
	n, found := slices.BinarySearch(sketch, other[sketchSize-1])
	if found {
		n++
	}
	return sketch[:n]
}
