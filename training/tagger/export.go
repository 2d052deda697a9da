package tagger

import (
	"bufio"
	"io"

	"tenor/shared/message"
)

// exported is one line of Export. Its lists have an item for each token.
type exported struct {
	File    string   `json:"file"`
	ID      string   `json:"id"`
	HeldOut bool     `json:"held_out"`
	Tokens  []string `json:"tokens"`
	Joined  []bool   `json:"joined"` // no space comes before the token
	Marks   []int    `json:"marks"`
	Allowed []uint32 `json:"allowed"` // bit 3×part + sentiment
	Types   []uint32 `json:"types"`   // a bit for each type, in alphabetical order
	Tags    []int    `json:"tags,omitempty"`
}

// Export writes sentences as JSON Lines, so that a tagger trained elsewhere needs no rules for text or labels.
func Export(w io.Writer, sentences []Sentence) error {
	out := bufio.NewWriter(w)
	for _, s := range sentences {
		row := exported{File: s.Set.File, ID: s.Story.ID, HeldOut: s.Set.HeldOut(s.Story), Tags: s.Tags}
		for i, token := range s.Tokens {
			row.Tokens = append(row.Tokens, token.Text)
			row.Joined = append(row.Joined, i > 0 && s.Tokens[i-1].End == token.Start)
			row.Marks = append(row.Marks, int(s.Marks[i]))
			row.Allowed = append(row.Allowed, uint32(s.Labels[i].Allowed))
			row.Types = append(row.Types, s.Labels[i].Types)
		}
		line, err := message.Encode(row)
		if err != nil {
			return err
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
