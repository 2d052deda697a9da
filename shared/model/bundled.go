package model

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Default is the bundled model that is best for English financial news.
const Default = "news"

const extension = ".tenor"

//go:embed bundled
var bundled embed.FS

// Open returns the bundled model with this name, or else the model file at this
// path. The empty name means Default.
func Open(name string) (*File, error) {
	if name == "" {
		name = Default
	}
	data, err := bundled.ReadFile("bundled/" + name + extension)
	if err != nil {
		data, err = os.ReadFile(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("model %q is neither a file nor one of %s", name, strings.Join(Names(), ", "))
	}
	if err != nil {
		return nil, err
	}
	f, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	return f, nil
}

// Names lists the bundled models.
func Names() []string {
	names, _ := fs.Glob(bundled, "bundled/*"+extension) // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), extension)
	}
	return names
}
