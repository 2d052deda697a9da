package postgres

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
)

// oldestVersion is the oldest major version that the schema is tested on.
const oldestVersion = 15

// installPatterns are where packages put the server, which is seldom on PATH.
var installPatterns = []string{
	"/usr/lib/postgresql/*/bin/postgres",
	"/usr/pgsql-*/bin/postgres",
	"/usr/libexec/postgresql*/postgres",
	"/opt/homebrew/opt/postgresql*/bin/postgres",
	"/usr/local/opt/postgresql*/bin/postgres",
	"/Applications/Postgres.app/Contents/Versions/*/bin/postgres",
}

// findBinaries returns a folder with initdb and postgres of the given major
// version. For version 0 any will do, and the newest installed one is chosen.
func findBinaries(ctx context.Context, version int, progress io.Writer) (string, error) {
	found := installed(ctx)
	if version == 0 {
		for v := range found {
			version = max(version, v)
		}
	}
	if bin, ok := found[version]; ok {
		return bin, nil
	}
	if version != 0 && version != downloadedVersion {
		return "", fmt.Errorf("the data was written by Postgres %d, which is no longer installed", version)
	}
	cache, err := cacheFolder()
	if err != nil {
		return "", err
	}
	return downloaded(ctx, cache, progress)
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// installed returns the folders of usable installations, by major version.
func installed(ctx context.Context) map[int]string {
	var programs []string
	for _, pattern := range installPatterns {
		matches, _ := filepath.Glob(pattern)
		programs = append(programs, matches...)
	}
	if program, err := exec.LookPath("postgres"); err == nil {
		programs = append(programs, program)
	}
	account, _ := serverAccount() // checked when the folder was opened
	found := map[int]string{}
	for _, program := range programs {
		bin := filepath.Dir(program)
		cmd := exec.CommandContext(ctx, filepath.Join(bin, "initdb"), "--version")
		cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: account}
		out, _ := cmd.Output() // one that the server's account cannot run is no use
		if match := versionPattern.FindSubmatch(out); match != nil {
			if version, _ := strconv.Atoi(string(match[1])); version >= oldestVersion {
				found[version] = bin
			}
		}
	}
	return found
}

// cacheFolder is where downloads are kept. Root's must be one that the server's account can read.
func cacheFolder() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/cache/tenor", nil
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "tenor"), err
}
