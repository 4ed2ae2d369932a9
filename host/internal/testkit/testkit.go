// Package testkit holds what the tests of several packages share.
package testkit

import (
	"archive/zip"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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
	return Files("main.lua", MainLua(source))
}

// MainLua returns the one file of Main.
func MainLua(source string) string {
	return "function init() end function update() end function snapshot() return {} end " + source
}

// Write writes a file, and the folders that lead to it.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o644))
}

// WriteAll writes pairs of a path under dir and its content, and returns dir.
func WriteAll(t testing.TB, dir string, pathsAndContents ...string) string {
	t.Helper()
	for path, content := range Files(pathsAndContents...) {
		Write(t, filepath.Join(dir, path), string(content))
	}
	return dir
}

// Zip returns an archive of pairs of a name and its content.
func Zip(t testing.TB, namesAndContents ...string) string {
	var archive strings.Builder
	w := zip.NewWriter(&archive)
	for i := 0; i < len(namesAndContents); i += 2 {
		entry, err := w.Create(namesAndContents[i])
		Must(t, err)
		_, err = io.WriteString(entry, namesAndContents[i+1])
		Must(t, err)
	}
	Must(t, w.Close())
	return archive.String()
}

// PNG returns a picture of one colour.
func PNG(t testing.TB, w, h int, c color.Color) string {
	var file strings.Builder
	picture := image.NewNRGBA(image.Rect(0, 0, w, h))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	Must(t, png.Encode(&file, picture))
	return file.String()
}

// Repository returns the project's top folder.
func Repository() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..", "..")
}

// Read returns a file of the project.
func Read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(Repository(), path))
	Must(t, err)
	return string(content)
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
