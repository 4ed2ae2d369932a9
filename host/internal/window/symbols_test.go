//go:build !windows

package window

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// A build without cgo depends on these symbols, which a later raylib-go might strip.
func TestTheBundledLibrariesListGLFWsFunctions(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/gen2brain/raylib-go/raylib").Output()
	testkit.Must(t, err)
	for _, c := range []struct{ goos, goarch, archive, library string }{
		{"darwin", "arm64", "macos", "libraylib.6.0.0.dylib"},
		{"darwin", "amd64", "macos", "libraylib.6.0.0.dylib"},
		{"linux", "amd64", "linux_amd64", "libraylib.so.6.0.0"},
	} {
		dir := t.TempDir()
		archive := filepath.Join(strings.TrimSpace(string(module)), "libs", "raylib-6.0_"+c.archive+".tar.gz")
		testkit.Must(t, exec.Command("tar", "-xzf", archive, "-C", dir).Run())
		addresses, err := readSymbols(filepath.Join(dir, c.library), c.goos, c.goarch)
		testkit.Must(t, err)
		if _, err := bindGLFW(addresses); err != nil || addresses["InitWindow"] == 0 {
			t.Errorf("%s/%s: InitWindow is at %#x, and the error is %v", c.goos, c.goarch, addresses["InitWindow"], err)
		}
	}
}
