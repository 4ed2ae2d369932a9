//go:build dist

package downloads

import (
	"debug/buildinfo"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func distDir() string { return filepath.Join(testkit.Repository(), "dist") }

func contentOf(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(content)
}

// unpack returns the folder of a target's download. Its scripts become the desktop's.
func unpack(d *desktop.Desktop, target string) (folder string) {
	archives, _ := filepath.Glob(filepath.Join(distDir(), "windfall-*-"+target+".*"))
	if len(archives) != 1 {
		d.T.Fatalf("the downloads for %s are %v", target, archives)
	}
	into := filepath.Join(d.T.TempDir(), "mes jeux d'été")
	testkit.Must(d.T, os.Mkdir(into, 0o755))
	name, isZip := strings.CutSuffix(filepath.Base(archives[0]), ".zip")
	if isZip {
		d.Run(testkit.Tool(d.T, "unzip"), archives[0], "-d", into)
	} else {
		d.Run("tar", "-xf", archives[0], "-C", into)
	}
	folder = filepath.Join(into, strings.TrimSuffix(name, ".tar.gz"))
	d.Scripts = filepath.Join(folder, "scripts")
	return folder
}

// marker is Lua that puts a square of a colour over the game.
func marker(color string) string {
	return `
		local plain_snapshot = snapshot
		function snapshot() return { plain_snapshot(), { shape = "rect", x = 200, y = 400, w = 60, h = 60, color = "` + color + `" } } end`
}

func TestDownloadsAreWhole(t *testing.T) {
	d := &desktop.Desktop{T: t, Dir: distDir(), Env: append(os.Environ(), "LC_ALL=C")}
	commit := strings.TrimSpace(d.Run("git", "rev-parse", "HEAD"))
	if checked := d.Run("sha256sum", "--check", "SHA256SUMS"); strings.Count(checked, ": OK") != 4 {
		t.Errorf("the checksums cover:\n%s", checked)
	}
	for target, c := range map[string]struct{ executable, settings string }{
		"linux-" + runtime.GOARCH: {"windfall", "GOOS=linux CGO_ENABLED=1"},
		"windows-amd64":           {"windfall.exe", "GOOS=windows GOARCH=amd64 CGO_ENABLED=0"},
		"macos-arm64":             {"windfall", "GOOS=darwin GOARCH=arm64 CGO_ENABLED=0"},
		"macos-amd64":             {"windfall", "GOOS=darwin GOARCH=amd64 CGO_ENABLED=0"},
	} {
		folder := unpack(d, target)
		info, err := buildinfo.ReadFile(filepath.Join(folder, c.executable))
		testkit.Must(t, err)
		wantParts(t, target+"'s build", info.String(), append(strings.Fields(c.settings), "vcs.revision="+commit)...)
		notices := contentOf(t, filepath.Join(folder, "NOTICES.txt"))
		wantParts(t, target+"'s notices", notices, "The Go Authors", "Ramon Santamaria", "glfw/LICENSE.md", "Bigelow & Holmes")
		for _, module := range info.Deps {
			wantParts(t, target+"'s notices", notices, module.Path+"@"+module.Version)
		}
		wantParts(t, target+"'s start notes", contentOf(t, filepath.Join(folder, "START.txt")), info.Main.Version, c.executable)
		for _, part := range []string{"scripts", "assets", "examples"} {
			d.Run("diff", "--recursive", "--exclude=generate", filepath.Join(testkit.Repository(), part), filepath.Join(folder, part))
		}
		if strings.Contains(contentOf(t, filepath.Join(folder, c.executable)), testkit.Repository()+"/host") {
			t.Errorf("%s has paths of the machine that built it", target)
		}
	}
}

func wantParts(t *testing.T, what, whole string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(whole, part) {
			t.Errorf("%s: no %q in %.500q", what, part, whole)
		}
	}
}

func TestDownloadForLinuxPlaysAndTakesEdits(t *testing.T) {
	d := desktop.New(t)
	folder := unpack(d, "linux-"+runtime.GOARCH)
	executable := filepath.Join(folder, "windfall")
	wantParts(t, "the download's name", folder, "-"+strings.Fields(d.Run(executable, "--version"))[1]+"-")

	d.Launch(executable, "--record", "played.replay")
	d.AwaitText(&d.Stderr, "using the rules in "+d.Scripts)
	d.AwaitColor(desktop.BasketColor)
	d.Xdotool("key", "Return")
	d.Save("main.lua", testkit.Read(t, "scripts/main.lua")+marker("#0f0")+`
		require("events").on("input", function(input) if input.x < 0 then print("left") end end)`)
	d.AwaitColor(desktop.Green)
	d.Xdotool("key", "Left")
	d.AwaitText(&d.Stdout, "left")
	d.Save("../assets/basket@4x.png", testkit.PNG(t, 400, 200, color.RGBA{B: 255, A: 255}))
	d.AwaitColor(desktop.Blue)
	if code := d.Close(); code != 0 {
		t.Errorf("exit code %d: %s", code, d.Stderr.String())
	}
	wantParts(t, "verify", d.Run(executable, "verify", "played.replay"), "verified")
}

func TestInstalledCommandOutlivesItsClone(t *testing.T) {
	d := desktop.New(t)
	clone := filepath.Join(t.TempDir(), "clone")
	bin := t.TempDir()
	d.Run("git", "clone", "--quiet", testkit.Repository(), clone)
	install := &desktop.Desktop{T: t, Dir: clone, Env: append(os.Environ(), "GOBIN="+bin)} // Go needs its own settings, which are in the real config folder.
	install.Run("go", "install", ".")
	testkit.Must(t, os.RemoveAll(clone))

	executable := filepath.Join(bin, "windfall")
	d.Run(executable, "new", "my mod")
	d.Launch(executable, "--start", "--bot", "--mod", "my mod")
	d.AwaitText(&d.Stderr, "using the rules in the built-in copy")
	d.AwaitColor(desktop.BasketColor)
	main := filepath.Join(d.Dir, "my mod", "main.lua")
	testkit.Write(t, main, contentOf(t, main)+marker("#0f0"))
	d.AwaitColor(desktop.Green)
	if code := d.Close(); code != 0 {
		t.Errorf("exit code %d: %s", code, d.Stderr.String())
	}
	wantParts(t, "check", d.Run(executable, "check", "--ticks", "600", "my mod"), "no findings")
}
