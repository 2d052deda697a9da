package directory_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"tenor/testbed/sharedtest"
	"tenor/training/directory"
)

func TestTheBundledDirectoryIsWhatItsSourcesGive(t *testing.T) {
	built, err := directory.Build(sharedtest.Path(t, "data/open"))
	if err != nil {
		t.Fatal(err)
	}
	bundled, err := os.ReadFile(filepath.Join(sharedtest.Root(t), "services/ner-scope/companies/bundled.companies"))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(built, bundled) {
		t.Error("it is out of date: run `go run ./cmd/tenor companies rebuild`")
	}
}
