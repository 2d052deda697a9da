package mentions

import (
	"errors"
	"fmt"

	"tenor/services/ner-scope/companies"
	"tenor/services/ner-scope/encoder"
	"tenor/services/ner-scope/expression"
	"tenor/services/ner-scope/lexicon"
	"tenor/services/ner-scope/linear"
	"tenor/services/ner-scope/scope"
	"tenor/shared/message"
	"tenor/shared/model"
	"tenor/shared/text"
)

// SettingsPart is the name of the Settings, in JSON, in a model file.
const SettingsPart = "mentions"

// Settings are what a model says about its tagger's rows.
type Settings struct {
	// Types are the entity types, in the order of their columns.
	Types []message.Type `json:"types"`
	// Sharpness is the power to which sentiment probabilities are raised, to calibrate them.
	Sharpness float64 `json:"sharpness"`
}

// Scorer is a tagger. It must be safe for concurrent use.
type Scorer interface {
	// Score writes the row, laid out as package scope says, of each of a document's tokens.
	Score(rows []float32, doc *text.Document, marks []uint8)
	// Jumps returns the weights of the scope graph's jumps, then those of the expression chain's.
	Jumps() []float32
}

// Load returns the finder for a model and a company directory.
func Load(m *model.File, directory *companies.Directory) (*Finder, error) {
	f := &Finder{id: m.ID() + "+" + directory.Version(), directory: directory}
	if err := f.load(m); err != nil {
		return nil, fmt.Errorf("model %s cannot find names: %w", m.Name, err)
	}
	return f, nil
}

func (f *Finder) load(m *model.File) (err error) {
	if f.lexicon, err = lexicon.Read(m.Parts[lexicon.Part]); err != nil {
		return err
	}
	if f.settings, err = message.Decode[Settings](m.Parts[SettingsPart]); err != nil {
		return err
	}
	types := len(f.settings.Types)
	if types < 1 || types > scope.MaxTypes {
		return fmt.Errorf("it has %d entity types", types)
	}
	graph := scope.NewGraph(types)
	if f.scorer, err = f.readScorer(m, graph.Width); err != nil {
		return err
	}
	jumps := f.scorer.Jumps()
	if len(jumps) != len(graph.Jumps)+len(expression.Lattice.Jumps) {
		return errors.New("its tagger was made for another lattice")
	}
	f.scopes, f.expressionJumps = scope.Decoder{Graph: graph, JumpWeights: jumps[:len(graph.Jumps)]}, jumps[len(graph.Jumps):]
	return nil
}

// readScorer returns a model's encoder, or its linear tagger if it has none.
func (f *Finder) readScorer(m *model.File, width int) (Scorer, error) {
	if part, ok := m.Parts[encoder.Part]; ok {
		network, err := encoder.New(part)
		if err == nil && network.Width() != width {
			err = errors.New("its encoder was made for another number of entity types")
		}
		return network, err
	}
	weights, err := m.Weights(linear.Part, width)
	if err != nil {
		return nil, err
	}
	return linear.NewScorer(linear.NewFeatures(f.lexicon, len(f.settings.Types)), weights), nil
}
