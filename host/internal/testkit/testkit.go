// Package testkit holds what the tests of several packages share.
package testkit

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Files returns scripts from pairs of a path and its source.
func Files(pathsAndSources ...string) map[string][]byte {
	files := map[string][]byte{}
	for i := 0; i < len(pathsAndSources); i += 2 {
		files[pathsAndSources[i]] = []byte(pathsAndSources[i+1])
	}
	return files
}

// Main returns rules that are only source, with a do-nothing default for each
// function of the contract. The defaults add no line.
func Main(source string) map[string][]byte {
	return Files("main.lua", "function init() end function update() end function snapshot() return {} end "+source)
}

// Write writes a file, and the folders that lead to it.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o644))
}

// Tool returns the path of a program that a test needs. Without it the test is
// skipped, or in CI fails.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s: %v", name, err)
	} else if err != nil {
		t.Skipf("this test needs %s, which make test installs", name)
	}
	return path
}

// Fataler is a *testing.T or a property test's T.
type Fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must ends the test on an error.
func Must(t Fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// WantError fails the test unless err's text has each of the parts.
func WantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
			return
		}
	}
}

// RunSeeded runs a package's tests with its property tests seeded.
// Pass -rapid.seed=0 to explore other cases.
func RunSeeded(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}
