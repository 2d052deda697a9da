package companies

import (
	"errors"
	"fmt"
	"strings"

	"tenor/shared/model"
)

// A directory file is a model file with one part, and so has its format version and checksum.
const (
	fileName  = "companies"
	tablePart = "companies/1" // the number rises when the table's layout or its keys change
)

func seal(table []byte) ([]byte, error) {
	return model.Encode(model.Info{Name: fileName}, model.Parts{tablePart: table})
}

// unseal returns a file's table and the start of its checksum.
func unseal(data []byte) (table []byte, version string, err error) {
	file, err := model.Decode(data)
	if err != nil {
		return nil, "", fmt.Errorf("not a company directory: %w", err)
	}
	table, ok := file.Parts[tablePart]
	if !ok {
		return nil, "", errors.New("not a company directory, or one for another version of Tenor")
	}
	return table, strings.TrimPrefix(file.ID(), fileName+"@"), nil
}
