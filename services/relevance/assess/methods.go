package assess

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tenor/services/relevance/binding"
)

// The names of the methods. All but Best are those of Ben-Ami et al., section IV.
const (
	Best             = "best"
	Document         = "document"
	Sentence         = "sentence"
	Physical         = "physical"
	PhysicalMinor    = "physical-minor"
	PhysicalMain     = "physical-main"
	PhysicalFew      = "physical-few"
	Syntactic        = "syntactic"
	SyntacticDirect  = "syntactic-direct"
	SyntacticInverse = "syntactic-inverse"
	Linear           = "linear"
	Sequence         = "sequence"
)

// Names lists the methods.
var Names = []string{
	Document, Sentence, PhysicalMinor, PhysicalMain, PhysicalFew, Physical,
	SyntacticDirect, SyntacticInverse, Syntactic, Linear, Sequence, Best,
}

var rules = map[string]binding.Rule{
	Document: binding.DocumentLevel, Sentence: binding.SentenceLevel,
	PhysicalMinor: binding.MinorTopicProximity, PhysicalMain: binding.MainTopicProximity,
	PhysicalFew: binding.FewTopicsProximity, Physical: binding.CombinedProximity,
	SyntacticDirect: binding.DirectSyntactic, SyntacticInverse: binding.InverseSyntactic, Syntactic: binding.CombinedSyntactic,
}

// FocusSource is what one of the paper's methods is told of focus.
type FocusSource string

// The sources. Only a labelled story can be Given its focus.
const (
	Withheld FocusSource = "withheld"
	Given    FocusSource = "given"
	Learned  FocusSource = "learned"
)

// Method is a way to bind expressions to entities.
type Method struct {
	Name  string
	Focus FocusSource
}

// ParseMethod reads a method's name, which may end in ":withheld" or ":learned". The empty one means Best.
func ParseMethod(s string) (Method, error) {
	name, source, _ := strings.Cut(s, ":")
	m := Method{cmp.Or(name, Best), cmp.Or(FocusSource(source), Learned)}
	switch {
	case !slices.Contains(Names, m.Name):
		return m, fmt.Errorf("relevance method %q is not one of %s", name, strings.Join(Names, ", "))
	case m.Focus == Given:
		return m, fmt.Errorf("relevance method %q needs labelled stories: run it with `tenor experiment relevance`", s)
	case m.Focus != Learned && (m.Focus != Withheld || m.Name == Best):
		return m, fmt.Errorf("relevance method %q: focus is %q or, for a method other than %s, %q", s, Learned, Best, Withheld)
	}
	return m, nil
}

// String is the inverse of ParseMethod.
func (m Method) String() string {
	if m.Focus == Learned {
		return m.Name
	}
	return m.Name + ":" + string(m.Focus)
}

// Part names the weights of a Linear or Sequence method in a model file.
func (m Method) Part() string { return PartPrefix + m.String() }

func (m Method) parses() bool {
	return strings.HasPrefix(m.Name, Syntactic) || m.Name == Linear || m.Name == Sequence
}
