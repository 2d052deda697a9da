package postgres

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	zonky "github.com/fergusstrange/embedded-postgres"
)

const (
	downloadedVersion = 18
	downloadedRelease = "18.3.0"
)

// archiveSums are the SHA-256 sums of that release's archives. The library
// checks a download only if the server offers a sum, so these are what we trust.
var archiveSums = []string{
	"e09b13df10e9df257275d498b19b8c214a3e86d7a5d8cd263b0860e308e8b0b6", // linux/amd64
	"5e47f96951026dc460b876fa62379f7c7666eb6293d076900e2c71703e5a1de6", // linux/amd64, Alpine
	"f9695b61cff9e5c9b8e02a938158740a711c7a55304dd49ca634c8b947bf6b27", // linux/arm64
	"2c5f22fa675ee78264a2ea8c7543310c32590465a4f72fb4287ca65ec484f7dd", // darwin/amd64
	"61f9b7026404f15abd4ec7e5724f672795c08cecc58ece212f85da3bf4de2b91", // darwin/arm64
}

// downloaded returns the programs' folder in the cache, filling it on first use.
func downloaded(ctx context.Context, cache string, progress io.Writer) (string, error) {
	home := filepath.Join(cache, "postgres-"+downloadedRelease)
	bin := filepath.Join(home, "bin")
	if _, err := os.Stat(bin); err == nil {
		return bin, nil
	}
	_, _ = fmt.Fprintf(progress, "Postgres is not installed: downloading %s, once, to %s\n", downloadedRelease, home)
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(cache, "download-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()

	unpacked := filepath.Join(work, "unpacked")
	fetched := make(chan error, 1)
	go func() { fetched <- fetch(work, unpacked) }() // the library takes no context
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err = <-fetched:
	}
	if err != nil {
		return "", fmt.Errorf("downloading Postgres (or install version %d or later): %w", oldestVersion, err)
	}
	// Another process may have got there first, which is as good.
	if err := os.Rename(unpacked, home); err != nil && !os.IsExist(err) {
		return "", err
	}
	return bin, os.Chmod(cache, 0o755)
}

// fetch downloads an archive into work, unpacks it and checks it.
func fetch(work, unpacked string) error {
	// The library downloads only as the first step of starting a server. A data
	// path that it cannot clear stops it there, before it has run anything.
	err := zonky.NewDatabase(zonky.DefaultConfig().Version(downloadedRelease).Port(0).Logger(io.Discard).
		CachePath(work).BinariesPath(unpacked).DataPath(work + "/.")).Start()
	archives, _ := filepath.Glob(filepath.Join(work, "*.txz"))
	if _, notUnpacked := os.Stat(filepath.Join(work, "extracted")); notUnpacked != nil || len(archives) != 1 {
		return err // its run-time folder is made only after a complete unpacking
	}
	if err := checkArchive(archives[0]); err != nil {
		return err
	}
	return filepath.WalkDir(unpacked, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		return os.Chmod(path, 0o755) // whatever the umask, the server's account must read it
	})
}

func checkArchive(path string) error {
	archive, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(archive)); !slices.Contains(archiveSums, sum) {
		return fmt.Errorf("%s has the unknown checksum %s", filepath.Base(path), sum)
	}
	return nil
}
