//go:build dist

package host

import (
	"debug/buildinfo"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
)

// These tests try what make dist has built, and what go install gives. make try-dist runs them.

func distDir() string { return filepath.Join(testkit.Repository(), "dist") }

// output runs a program that must succeed, where the desktop's programs run.
func (d *desktop) output(name string, args ...string) string {
	d.t.Helper()
	// A file and no pipe, which Wine's services would hold open.
	said, err := os.CreateTemp(d.t.TempDir(), "")
	testkit.Must(d.t, err)
	defer said.Close()
	command := exec.Command(name, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = d.dir, d.env, said, said
	err = command.Run()
	out := contentOf(d.t, said.Name())
	if err != nil {
		d.t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return out
}

func contentOf(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(content)
}

// unpack returns the folder of a target's download. Its scripts become the desktop's.
func (d *desktop) unpack(target string) (folder string) {
	archives, _ := filepath.Glob(filepath.Join(distDir(), "windfall-*-"+target+".*"))
	if len(archives) != 1 {
		d.t.Fatalf("the downloads for %s are %v", target, archives)
	}
	into := filepath.Join(d.t.TempDir(), "mes jeux d'été")
	testkit.Must(d.t, os.Mkdir(into, 0o755))
	name, isZip := strings.CutSuffix(filepath.Base(archives[0]), ".zip")
	if isZip {
		d.output(testkit.Tool(d.t, "unzip"), archives[0], "-d", into)
	} else {
		d.output("tar", "-xf", archives[0], "-C", into)
	}
	folder = filepath.Join(into, strings.TrimSuffix(name, ".tar.gz"))
	d.scripts = filepath.Join(folder, "scripts")
	return folder
}

// marker is Lua that puts a square of a colour over the game.
func marker(color string) string {
	return `
		local plain_snapshot = snapshot
		function snapshot() return { plain_snapshot(), { shape = "rect", x = 200, y = 400, w = 60, h = 60, color = "` + color + `" } } end`
}

func TestDownloadsAreWhole(t *testing.T) {
	d := &desktop{t: t, dir: distDir(), env: append(os.Environ(), "LC_ALL=C")}
	commit := strings.TrimSpace(d.output("git", "rev-parse", "HEAD"))
	if checked := d.output("sha256sum", "--check", "SHA256SUMS"); strings.Count(checked, ": OK") != 4 {
		t.Errorf("the checksums cover:\n%s", checked)
	}
	for target, c := range map[string]struct{ program, settings string }{
		"linux-" + runtime.GOARCH: {"windfall", "GOOS=linux CGO_ENABLED=1"},
		"windows-amd64":           {"windfall.exe", "GOOS=windows GOARCH=amd64 CGO_ENABLED=0"},
		"macos-arm64":             {"windfall", "GOOS=darwin GOARCH=arm64 CGO_ENABLED=0"},
		"macos-amd64":             {"windfall", "GOOS=darwin GOARCH=amd64 CGO_ENABLED=0"},
	} {
		folder := d.unpack(target)
		info, err := buildinfo.ReadFile(filepath.Join(folder, c.program))
		testkit.Must(t, err)
		wantParts(t, target+"'s build", info.String(), append(strings.Fields(c.settings), "vcs.revision="+commit)...)
		notices := contentOf(t, filepath.Join(folder, "NOTICES.txt"))
		wantParts(t, target+"'s notices", notices, "The Go Authors", "Ramon Santamaria", "glfw/LICENSE.md", "Bigelow & Holmes")
		for _, module := range info.Deps {
			wantParts(t, target+"'s notices", notices, module.Path+"@"+module.Version)
		}
		wantParts(t, target+"'s start notes", contentOf(t, filepath.Join(folder, "START.txt")), info.Main.Version, c.program)
		for _, part := range []string{"scripts", "assets"} {
			d.output("diff", "--recursive", "--exclude=generate", filepath.Join(testkit.Repository(), part), filepath.Join(folder, part))
		}
		if strings.Contains(contentOf(t, filepath.Join(folder, c.program)), testkit.Repository()+"/host") {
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
	d := newDesktop(t)
	folder := d.unpack("linux-" + runtime.GOARCH)
	program := filepath.Join(folder, "windfall")
	wantParts(t, "the download's name", folder, "-"+strings.Fields(d.output(program, "--version"))[1]+"-")

	d.launch(program, "--record", "played.replay")
	d.awaitText(&d.stderr, "using the rules in "+d.scripts)
	d.awaitColor(rgb(wicker), true)
	d.xdotool("key", "Return")
	d.save("main.lua", testkit.Read(t, "scripts/main.lua")+marker("#0f0")+`
		require("events").on("input", function(input) if input.x < 0 then print("left") end end)`)
	d.awaitColor(rgb(green), true)
	d.xdotool("key", "Left")
	d.awaitText(&d.stdout, "left")
	d.save("../assets/basket@4x.png", testkit.PNG(t, 400, 200, color.RGBA{B: 255, A: 255}))
	d.awaitColor(rgb(blue), true)
	if code := d.close(); code != 0 {
		t.Errorf("exit code %d: %s", code, d.stderr.String())
	}
	wantParts(t, "verify", d.output(program, "verify", "played.replay"), "verified")
}

func TestInstalledCommandOutlivesItsClone(t *testing.T) {
	d, clone, bin := newDesktop(t), filepath.Join(t.TempDir(), "clone"), t.TempDir()
	d.output("git", "clone", "--quiet", testkit.Repository(), clone)
	install := &desktop{t: t, dir: clone, env: append(os.Environ(), "GOBIN="+bin)} // Go's own settings are in the real config folder
	install.output("go", "install", ".")
	testkit.Must(t, os.RemoveAll(clone))

	program := filepath.Join(bin, "windfall")
	d.output(program, "new", "my mod")
	d.launch(program, "--start", "--bot", "--mod", "my mod")
	d.awaitText(&d.stderr, "using the rules in the built-in copy")
	d.awaitColor(rgb(wicker), true)
	main := filepath.Join(d.dir, "my mod", "main.lua")
	testkit.Write(t, main, contentOf(t, main)+marker("#0f0"))
	d.awaitColor(rgb(green), true)
	if code := d.close(); code != 0 {
		t.Errorf("exit code %d: %s", code, d.stderr.String())
	}
	wantParts(t, "check", d.output(program, "check", "--ticks", "600", "my mod"), "no findings")
}
